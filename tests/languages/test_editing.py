"""Translations under the checks, and through edits and merges."""

import pytest

from scenarist.dialog.checks.structure import check_structure
from scenarist.dialog.editing import delete, parts, rename
from scenarist.dialog.editing.labels import Describer
from scenarist.dialog.editing.merge import merge
from scenarist.dialog.editing.places import place_of
from scenarist.dialog.format.files import from_json, to_json
from tests.languages.shop import ENGLISH, SHOP, shop

BASE = from_json(SHOP)


def found(document):
    document = from_json(document) if isinstance(document, dict) else document
    problems = (each for each in check_structure(document, "en") if each.path[:1] == ("translations",))
    return [(each.code, *each.path[2:]) for each in problems if each.code != "untranslated"]


def changed(document, path, **values):
    return parts.change(document, path.split("."), values, (), "en")


def english(document):
    return document.translations["en"]


@pytest.mark.parametrize(
    ("key", "text", "code"),
    [
        ("nodes.terms.message", "{{ slots.size }}, {{ slots.day | date }}, {{ labels['budget'] }}", None),
        ("nodes.terms.message", "{{ labels.size }} on {{ labels.day }}", "translation_blanks"),
        ("nodes.terms.message", "{{ labels.size }} {{ labels.day }} { labels.budget }", "translation_blanks"),
        ("nodes.terms.message", ENGLISH["nodes.terms.message"] + "{# or #}Fine.", "translation_blanks"),
        ("nodes.done.message", "Thanks, {{ slots.phone }}.", "translation_blanks"),
        ("nodes.done.message", "Thanks, {{ context.line }}.", "translation_blanks"),
        ("nodes.done.message", "{{ 'Thanks' | josa('을') }}", "translation_blanks"),
        ("nodes.done.message", "Thanks {{", "bad_template"),
        ("nodes.done.message", ["Thanks"], "bad_translation"),
        ("nodes.done.mesage", "Thanks", "bad_translation"),
        ("nodes.done.terminal", "no", "bad_translation"),
        ("nodes.terms.links.0.url", "javascript:alert(1)", "bad_address"),
        ("slots.size.label", "x" * 1001, "too_many"),
        ("phrases.ask", "Your {{ label }}?", None),
        ("phrases.ask", "Your {{ nothing }}?", "bad_template"),
        ("slots.agreed.question", " ", "untranslated_consent"),
    ],
)
def test_what_is_wrong_with_a_translation(key, text, code):
    assert found(shop({key: text})) == ([(code, key)] if code else [])


def test_a_field_of_a_value_is_a_blank_of_its_own_whatever_the_loop_calls_it():
    document = shop({"nodes.done.message": "{% for x in context.cart %}{{ x.name }} {{ x.price }}{% endfor %}"})
    document["nodes"]["done"]["message"] = "{% for 품목 in context.cart %}{{ 품목.price }} {{ 품목.name }}{% endfor %}"
    assert found(document) == []
    document["translations"]["en"]["nodes.done.message"] = "{% for x in context.cart %}{{ x.name }}{% endfor %}"
    assert found(document) == [("translation_blanks", "nodes.done.message")]


def test_renames_move_paths_and_rewrite_blanks():
    document = rename.rename_node(rename.rename_slot(BASE, "day", "when"), "terms", "consent")
    document = rename.rename_choice(rename.rename_intent(document, "parking", "cars"), "size", "large", "xl")
    assert (
        english(document)["nodes.consent.message"] == "{{ labels.size }} on {{ labels.when }}, for {{ labels.budget }}."
    )
    assert english(document)["intents.cars.answer"] == "Parking is free."
    assert (len(english(document)), found(document)) == (len(ENGLISH), [])


def test_reordered_inserted_and_removed_items_keep_their_own():
    document = changed(BASE, "nodes.hello", buttons=["새 버튼", "회원 가입", "주문하기"])
    buttons = {key[-1]: text for key, text in english(document).items() if "buttons" in key}
    assert buttons == {"1": "Cake club", "2": "Order"}
    document = changed(document, "slots.size", values=["중형", {"value": "large", "label": "대형"}, "초소형"])
    assert {key: text for key, text in english(document).items() if "values" in key} == {
        "slots.size.values.1.label": "Large",
        "slots.size.values.1.synonyms": ["big"],
    }
    assert found(document) == []


def test_deleting_and_duplicating():
    gone = set(ENGLISH) - set(english(delete.delete_node(BASE, "club", None, "en")))
    assert gone == {"nodes.club.message", "nodes.hello.next_nodes.1.name"}
    assert found(delete.delete_intent(delete.delete_slot(BASE, "postal", "en"), "parking", "en")) == []
    document, name = parts.duplicate(BASE, "nodes", "done", "en")
    assert english(document)[f"nodes.{name}.message"] == english(document)["nodes.done.message"]


def test_a_changed_source_outdates_its_translation_until_either_is_put_right():
    document = changed(BASE, "nodes.hello", buttons=["주문할래요", "회원 가입"])
    assert english(document)["nodes.hello.buttons.0"] == "Order"
    assert found(document) == found(rename.rename_node(document, "hello", "hi")) == [("outdated_translation",)]
    assert found(changed(document, "nodes.hello", buttons=["주문하기", "회원 가입"])) == []
    in_file = to_json(document)
    in_file["translations"]["en"]["nodes.hello.buttons.0"] = "I'll order"
    assert found(in_file) == []
    consent = changed(BASE, "slots.agreed", question="마케팅에도 동의하시나요?")
    assert found(consent) == [("untranslated_consent", "slots.agreed.question")]


@pytest.mark.parametrize(
    ("now", "severity"),
    [("배송비는 4,000원입니다.", "error"), ("배송은 무료입니다.", "error"), ("배송비 3000원!", "warning")],
)
def test_an_older_translation_with_other_figures_is_an_error(now, severity):
    document = to_json(changed(BASE, "nodes.done", message="배송비는 3,000원입니다."))
    document["translations"]["en"]["nodes.done.message"] = "Delivery is 3,000 won."
    problems = check_structure(changed(from_json(document), "nodes.done", message=now), "en")
    assert [each.severity for each in problems if each.code == "outdated_translation"] == [severity]


def test_a_translator_and_an_author_merge():
    translator = from_json(shop({"nodes.hello.buttons.0": "Order now", "nodes.done.message": "Thanks!"}))
    author = changed(changed(BASE, "nodes.hello", buttons=["회원 가입", "주문하기"]), "nodes.done", message="끝.")
    author = rename.rename_node(author, "hello", "hi")
    for mine, theirs in ((translator, author), (author, translator)):
        document, conflicts, _ = merge(BASE, mine, theirs, "en")
        assert [english(document)[f"nodes.hi.buttons.{index}"] for index in (0, 1)] == ["Cake club", "Order now"]
        assert (english(document)["nodes.done.message"], conflicts) == ("Thanks!", [])
        assert found(document) == [("outdated_translation",)]


def test_two_translations_of_one_text_conflict():
    mine, theirs = (from_json(shop({"nodes.done.message": text})) for text in ("Cheers.", "Thanks!"))
    (conflict,) = merge(BASE, mine, theirs, "en").conflicts
    assert (conflict.before, conflict.after) == ("Thanks!", "Cheers.")


def test_a_cards_text_is_not_called_what_a_user_says():
    paths = ("nodes", "hello", "cards", 0, "text"), ("slots", "size", "card", "text")
    assert [place_of(each, Describer(BASE, "en"))[1].split(" › ")[-1] for each in paths] == ["Text", "Text"]

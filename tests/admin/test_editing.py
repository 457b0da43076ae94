import pytest
from hypothesis import given, settings

from scenarist.dialog.checks.structure import check_structure
from scenarist.dialog.editing.difference import difference
from scenarist.dialog.editing.labels import KEYS
from scenarist.dialog.editing.rename import rename_choice, rename_intent, rename_node, rename_slot
from scenarist.dialog.format.files import from_json, write_document
from scenarist.dialog.format.problems import RefusedDocument
from scenarist.dialog.format.scenario import BUILT_IN_INTENTS, Scenario
from tests.admin.documents import edited, helper, loans
from tests.strategies import scenarios


def renames(scenario):
    yield from ((rename_node, (), name) for name in scenario.nodes)
    yield from ((rename_slot, (), name) for name in scenario.slots)
    yield from ((rename_intent, (), name) for name in scenario.intents if name not in BUILT_IN_INTENTS)
    for name, slot in scenario.slots.items():
        yield from ((rename_choice, (name,), choice.value) for choice in slot.choices({}))


def codes(scenario):
    return [problem.code for problem in check_structure(scenario)]


def test_every_name_in_the_card_scenario_can_change_and_change_back(card):
    for rename, within, old in renames(card):
        renamed = rename(card, *within, old, "새이름")
        assert codes(renamed) == codes(card)
        assert write_document(rename(renamed, *within, "새이름", old)) == write_document(card)
        if rename is not rename_choice:
            assert [(each.before, each.after) for each in difference(card, renamed, "en")] == [(old, "새이름")]


@settings(max_examples=15)
@given(scenarios())
def test_a_rename_leaves_no_use_behind(scenario):
    for rename, within, old in renames(scenario):
        assert codes(rename(scenario, *within, old, "fresh")) == codes(scenario)


def saying(message, **node):
    slots = {"card": {"value_type": "enum", "values": ["gold", "basic"]}, "cards": {}}
    return from_json({"slug": "s", "entry_node": "a", "slots": slots, "nodes": {"a": {"message": message, **node}}})


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{{slots.card}} {{ labels . card | josa('을') }}\n", "{{slots.plan}} {{ labels.plan | josa('을') }}\n"),
        ("{%- if slots['card'] -%} x {% endif %}", "{%- if slots.plan -%} x {% endif %}"),
        ("{{ '}}' ~ slots.card", "{{ '}}' ~ slots.plan"),
        ("slots.card {{ 'slots.card' }} {{ slots.cards }} {{ context.slots.card }} {# {{ slots.card }} #}", None),
        ("{% raw %}{{ slots.card }}{% endraw %}", None),
    ],
)
def test_renaming_a_slot_touches_only_its_uses(before, after):
    assert rename_slot(saying(before), "card", "plan").nodes["a"].message == (after or before)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{% if slots.card == 'gold' %}gold{% endif %}", "{% if slots.card == 'prime' %}gold{% endif %}"),
        ("{{ 'gold' if \"gold\" != slots.card }}", "{{ 'gold' if \"prime\" != slots.card }}"),
        ("{{ slots.card not in ['basic', 'gold'] }}", "{{ slots.card not in ['basic', 'prime'] }}"),
        ("{{ slots.cards == 'gold' }}", None),
    ],
)
def test_renaming_a_choice_touches_only_comparisons_with_its_slot(before, after):
    assert rename_choice(saying(before), "card", "gold", "prime").nodes["a"].message == (after or before)


def test_renames_reach_what_actions_store_and_send():
    scenario = saying(
        "",
        actions=[
            {"type": "set", "field": "slots.card", "expression": "'gold' if slots.cards == 'gold' else 'basic'"},
            {"type": "webhook", "endpoint": "e", "send": {"k": "slots.card"}, "save": {"slots.card": "card"}},
        ],
    )
    store, call = rename_slot(rename_choice(scenario, "card", "gold", "it's"), "card", "plan").nodes["a"].actions
    assert (store.field, store.expression) == ("slots.plan", "\"it's\" if slots.cards == 'gold' else 'basic'")
    assert (call.send, call.save) == ({"k": "slots.plan"}, {"slots.plan": "card"})


@pytest.mark.parametrize(
    ("old", "new", "code"), [("gold", "basic", "name_taken"), ("gold", "1st", "name"), ("x", "y", "not_found")]
)
def test_a_rename_that_cannot_be_made_says_why(old, new, code):
    with pytest.raises(RefusedDocument) as refused:
        rename_node(loans(), old, new)
    assert refused.value.problems[0].code == code


def test_a_threshold_reads_as_two_numbers():
    [english], [korean] = (difference(loans(), loans(4000), language) for language in ("en", "ko"))
    assert (english.section, str(english), english.detail) == (
        "Node “Screening”",
        "Gold card rule: 3,500 → 4,000",
        "Annual income ≥",
    )
    assert (korean.section, str(korean)) == ("노드 “Screening”", "Gold card 규칙: 3,500 → 4,000")


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda data: data["nodes"]["ask"].update(default_next="gold"), "Otherwise go to: Basic → Gold"),
        (lambda data: data["nodes"].pop("basic"), "Node “Basic” (removed)"),
        (lambda data: data["nodes"]["ask"].pop("next_nodes"), "Gold card rule (removed): Annual income ≥ 3,500 → Gold"),
        (lambda data: data["slots"]["income"].update(value_type="money"), "Kind of value: Whole number → Money"),
        (
            lambda data: data["nodes"]["gold"].update(message="{{ labels.income }}!"),
            "Message: Gold, with [Annual income]. → [Annual income]!",
        ),
        (
            lambda data: data["tests"][0]["steps"][0]["expect"].update(node="basic"),
            "a good income › Message 1 › Expects › Node: Gold → Basic",
        ),
    ],
)
def test_changes_are_in_an_authors_words(edit, expected):
    assert [str(change) for change in difference(loans(), edited(loans(), edit), "en")] == [expected]


def test_a_new_order_is_a_change():
    assert [str(change) for change in difference(helper("a", "b"), helper("b", "a"), "en")] == ["Order: a, b → b, a"]


@settings(max_examples=25)
@given(scenarios(careless=True), scenarios(careless=True))
def test_no_difference_goes_unreported(one, other):
    assert difference(one, one, "ko") == []
    for key, value in other:
        mixed = one.model_copy(update={key: value})
        assert bool(difference(one, mixed, "ko")) == (write_document(one) != write_document(mixed))


def test_every_key_of_the_format_has_a_word():
    schemas = [model.model_json_schema() for model in (Scenario, type(helper()))]
    parts = [part for schema in schemas for part in (schema, *schema["$defs"].values())]
    in_conditions = {"all", "any", "not", "operator", "value_of"}
    assert {key for part in parts for key in part.get("properties", ())} - KEYS.keys() == in_conditions | {"format"}

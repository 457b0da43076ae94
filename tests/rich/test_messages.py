"""Links, pictures and cards, as the engine gives them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logs_app.masking import mask_event
from scenarist.dialog.checks.structure import check_structure
from scenarist.dialog.format.files import from_json
from scenarist.dialog.runtime.events import MessageSent, RouteChosen
from scenarist.dialog.runtime.rich.plain_text import whole_text
from tests.engine.playing import DONE, Chat, scenario

TERMS = {"label": "Terms", "url": "https://shop.example/terms"}
PARTS = {
    "image": "https://shop.example/map.png",
    "image_alt": "A map",
    "cards": [
        {"title": "Basic", "text": "No fee", "buttons": ["Compare", {"label": "Pick", "sends": "Basic, please"}]},
        {"title": "Gold", "image": "https://shop.example/gold.png", "links": [{"url": "tel:+82 2-555-0100"}]},
    ],
    "links": [TERMS],
}
WHOLE = """Hello.
A map: https://shop.example/map.png

Basic
No fee
[Compare] [Basic, please]

Gold
https://shop.example/gold.png
tel:+822-555-0100

Terms: https://shop.example/terms"""


def echoing(last, first=None, **keys):
    nodes = {"ask": {"collect_slots": ["note"], "default_next": "end", **(first or {})}, "end": DONE | last}
    return scenario(nodes, slots={"note": {}}, **keys)


def answered(document, typed, **keys):
    chat = Chat(document, **keys)
    return chat, chat.tell(note=typed)["messages"][-1]


def clickable(message):
    inline = message.get("inline_links", [])
    return [(message["text"][each["start"] : each["end"]], each["url"]) for each in inline]


def problems(document):
    return [(each.code, each.json_path.removeprefix("$.")) for each in check_structure(from_json(document))]


def test_a_node_an_action_and_an_intent_say_the_same_and_the_text_holds_it_all():
    node = {"message": "Hello.", **PARTS, "actions": [{"type": "say", "message": "Hello.", **PARTS}]}
    chat = Chat(scenario({"a": node}, intents={"plans": {"examples": ["plans"], "answer": "Hello.", **PARTS}}))
    by_node, by_action = chat.turn["messages"]
    assert by_node == by_action == chat.hear("question", intent="plans")["messages"][0]
    assert (by_node["text"], by_node["body"], by_node["links"]) == (WHOLE, "Hello.", [TERMS])
    assert by_node["image"] == {"url": "https://shop.example/map.png", "alt": "A map"}
    assert by_node["cards"][0]["buttons"][1] == {"label": "Pick", "text": "Basic, please"}


def test_a_picture_alone_is_a_message_and_a_plain_message_gains_no_key():
    chat = Chat(
        scenario({"a": {"message": "Hi.", "default_next": "b"}, "b": {"image": PARTS["image"], "terminal": True}})
    )
    assert chat.turn["messages"][0] == {"text": "Hi.", "buttons": []}
    assert chat.said == ["Hi.", PARTS["image"]]


@pytest.mark.parametrize(
    ("written", "shown", "address"),
    [
        ("See https://shop.example/a?b=1#c.", "https://shop.example/a?b=1#c", None),
        ("😀 (http://shop.example/a_(b))!", "http://shop.example/a_(b)", None),
        ("자세한 내용은 https://shop.example/help에서 보세요", "https://shop.example/help", None),
        ("안내https://shop.example/도움말 참고", "https://shop.example/도움말", None),
        ("{{ slots.note }}, go to www.shop.example", "www.shop.example", "https://www.shop.example"),
        ("Call tel:1588-0000, please", "tel:1588-0000", None),
        ("Write to mailto:help@shop.example.", "mailto:help@shop.example", None),
        ("{% if slots.note %}Dear {{ slots.note }}: https://shop.example/x{% endif %}", "https://shop.example/x", None),
    ],
)
def test_an_address_in_the_authors_words_is_clickable(written, shown, address):
    assert clickable(answered(echoing({"message": written}), "Kim")[1]) == [(shown, address or shown)]


@pytest.mark.parametrize(
    "template",
    [
        "You said {{ slots.note }}",
        "You said {{ slots.note | lower }}, hotel:1234 and ftp://shop.example",
        "{% if slots.note %}{{ slots.note }}{% endif %}",
        "https://{{ slots.note }}",
        "https://shop.example{{ slots.note }}",
        "www.{{ slots.note }}",
    ],
)
@pytest.mark.parametrize("typed", ["https://other.example/x", "other.example", ".other.example", "@other.example"])
def test_an_echo_is_never_clickable(template, typed):
    assert clickable(answered(echoing({"message": template}), typed)[1]) == []


def test_the_authors_address_is_clickable_only_where_the_author_wrote_it():
    message = answered(echoing({"message": "{{ slots.note }} or https://shop.example"}), "https://shop.example")[1]
    assert [each["start"] for each in message["inline_links"]] == [24]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*"/\\.?#&@:% 한a", "..", "%2e", "https://other.example"]), min_size=1).map("".join))
def test_a_typed_value_is_only_data_inside_the_authors_address(typed):
    message = answered(echoing({"links": [{"url": "https://shop.example/o/{{ slots.note }}/view"}]}), f"x{typed}")[1]
    for link in message.get("links", []):
        inside = link["url"].removeprefix("https://shop.example/o/").removesuffix("/view")
        assert not set(inside) & set("/\\?#&@: ")


def test_a_typed_value_is_encoded_and_cannot_climb():
    document = echoing({"links": [{"label": "Track", "url": "https://shop.example/o/{{ slots.note }}"}]})
    assert answered(document, "A 1/2")[1]["links"][0]["url"] == "https://shop.example/o/A%201%2F2"
    assert "links" not in answered(document, "..")[1]


@pytest.mark.parametrize(
    ("url", "typed"),
    [
        ("{{ slots.note }}", "https://other.example"),
        ("{{ context.copy }}", "OTHER.example"),
        ("https://{{ slots.note }}/", "other.example"),
        ("https://shop.example{{ slots.note }}", ".other.example"),
        ("tel:{{ slots.note }}", "0105550100"),
        ("mailto:{{ slots.note }}", "a@other.example"),
        ("mailto:a@shop.example?cc={{ slots.note }}", "a@other.example"),
    ],
)
def test_a_typed_value_never_decides_where_a_link_leads(url, typed):
    copy = {"type": "set", "field": "context.copy", "expression": "'https://' ~ slots.note | lower"}
    document = echoing({"links": [{"url": url}], "image": url}, {"actions": [copy]})
    chat, message = answered(document, typed)
    assert message == {"text": "Done.", "buttons": []}
    assert "what the user typed" in [e for e in chat.events if isinstance(e, RouteChosen)][-1].failures[0]
    assert problems(document) == [("typed_address", "nodes.end.image"), ("typed_address", "nodes.end.links[0].url")]


def test_an_endpoint_may_give_a_whole_address_unless_the_user_typed_it():
    call = {"type": "webhook", "endpoint": "shop", "save": {"context.pay": "url"}}
    document = echoing({"links": [{"label": "Pay", "url": "{{ context.pay }}"}]}, {"actions": [call]})
    assert problems(document) == []
    for typed, given_back, shown in [
        ("Kim", "https://pay.example/7?k=a", True),
        ("see https://other.example", "https://other.example/", False),
        ("other.example", "https://other.example", False),
        ("kim@pay.example", "https://pay.example", True),
        ("Kim", "javascript:alert(1)", False),
        ("Kim", "https://shop.example@other.example", False),
    ]:
        message = answered(document, typed, webhooks={"shop": {"url": given_back}})[1]
        assert message.get("links") == ([{"label": "Pay", "url": given_back}] if shown else None)


@pytest.mark.parametrize(
    "url",
    [
        "javascript:alert(1)",
        "data:text/html,x",
        "shop.example",
        "//shop.example",
        "ftp://a.example/{{ context.a }}",
        "",
    ],
)
def test_other_addresses_are_errors_and_are_never_sent(url):
    document = scenario({"a": DONE | {"links": [{"url": url}]}})
    assert problems(document) == [("bad_address", "nodes.a.links[0].url")]
    assert Chat(document).said == ["Done."]


def test_mistakes_in_cards_and_intents_are_named():
    node = DONE | {"cards": [{"buttons": [" "]}, {"title": "{{ slots.gone }}", "image": "map.png"}]}
    assert problems(scenario({"a": node}, intents={"i": {"examples": ["x"], "links": [TERMS]}})) == [
        ("no_answer", "intents.i.answer"),
        ("empty_card", "nodes.a.cards[0]"),
        ("empty_button", "nodes.a.cards[0].buttons[0]"),
        ("unknown_slot", "nodes.a.cards[1].title"),
        ("bad_address", "nodes.a.cards[1].image"),
    ]


def choosing(slot):
    return scenario({"a": {"collect_slots": ["room"], "default_next": "b"}, "b": DONE}, slots={"room": slot})


def test_a_slots_own_choices_are_cards_and_stay_buttons():
    sea = {"value": "sea", "label": "Sea view", "caption": "Quiet", "image": "https://shop.example/sea.jpg"}
    (asked,) = Chat(choosing({"value_type": "enum", "question": "Which?", "values": [sea, "yard"], "card": {}})).turn[
        "messages"
    ]
    assert asked["text"] == "Which?\n\nSea view\nQuiet\nhttps://shop.example/sea.jpg\n\nyard"
    assert [card["buttons"] for card in asked["cards"]] == [[each] for each in asked["buttons"]]


@pytest.mark.parametrize("many", [False, True])
def test_a_live_list_is_cards_a_page_at_a_time_and_is_masked(many):
    card = {"text": "${{ choices.room.price | number }}", "image": "{{ choices.room.photo }}"}
    card["links"] = [{"label": "More", "url": "https://shop.example/rooms/{{ slots.room }}"}]
    rooms = [
        {"value": f"r{n}", "label": f"Room {n}", "price": 1000 + n, "photo": f"https://cdn.example/{n}.jpg"}
        for n in range(14)
    ]
    document = choosing({"value_type": "enum", "values_from": "rooms", "card": card, "many": many})
    chat = Chat(document, context={"rooms": rooms})
    cards = chat.turn["messages"][-1]["cards"]
    assert (len(cards), problems(document)) == (12, [])
    assert cards[1] == {
        "title": "Room 1",
        "text": "$1,001",
        "image": {"url": "https://cdn.example/1.jpg", "alt": ""},
        "links": [{"label": "More", "url": "https://shop.example/rooms/r1"}],
        "buttons": [{"label": "Room 1", "slots": {"room": "r1"}}],
    }
    masked = repr([mask_event(each, chat.catalog) for each in chat.events if isinstance(each, MessageSent)])
    assert not any(each in masked for each in ("Room 1", "1,001", "cdn.example", "r1"))
    assert [each["title"] for each in chat.send("More")["messages"][-1]["cards"]] == ["Room 12", "Room 13"]


def test_the_log_masks_values_in_every_part_and_shows_the_authors_own():
    link = {"label": "For {{ slots.note }}", "url": "https://shop.example/?q={{ slots.note }}"}
    card = {"title": "{{ slots.note }}", "text": "Hi {{ slots.note }}", "image": link["url"], "links": [link]}
    chat, _ = answered(
        echoing({"links": [link, TERMS], "cards": [card], "image": link["url"], "image_alt": link["label"]}), "Kim"
    )
    (masked,) = [mask_event(each, chat.catalog) for each in chat.events if isinstance(each, MessageSent)]
    assert (
        whole_text(masked)
        == "Done.\nFor •••: •••\n\n•••\nHi •••\n•••\nFor •••: •••\n\nFor •••: •••\nTerms: " + TERMS["url"]
    )


def test_a_corrected_summary_card_is_shown_again_before_the_confirmation():
    nodes = {
        "ask": {"collect_slots": ["note"], "default_next": "sum"},
        "sum": {
            "cards": [{"title": "For {{ slots.note }}"}],
            "actions": [{"type": "say", "links": [TERMS]}],
            "default_next": "more",
        },
        "more": {"collect_slots": ["other"], "default_next": "end"},
        "end": DONE,
    }
    chat = Chat(scenario(nodes, slots={"note": {}, "other": {"value_type": "yes_no"}}))
    chat.tell(note="Kim")
    chat.correct(note="Lee")
    assert "For Lee" in chat.said
    assert not any("Terms" in each for each in chat.said)

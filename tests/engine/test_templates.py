from typing import get_args
from zoneinfo import ZoneInfo

import pytest

from scenarist.dialog.format.operators import compare
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import RefusalCode
from scenarist.dialog.nlg.failures import FAILURES
from scenarist.dialog.nlg.personal import Public, mask, reveal
from scenarist.dialog.nlg.phrases import BLANKS, PHRASES
from scenarist.dialog.nlg.scope import Scope
from scenarist.dialog.nlg.templates import BadTemplate, compile_template
from tests.engine.playing import NOW, Chat, scenario

SEOUL = ZoneInfo("Asia/Seoul")


def render(source):
    declared = {"items": Slot(), "pay": Slot(value_type="money", unit=10_000), "typed": Slot()}
    slots = {"items": "5000", "pay": 12_000, "typed": "{{ 7 * 7 }}"}
    context = {"order": {"lines": [{"n": 2}]}, "start": "2030-03-01T18:21:00+09:00"}
    return reveal(compile_template(source).evaluate(Scope("ko", SEOUL, NOW, declared, Public(), slots, context)))


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("{{ slots.items * 2 }}", "10000"),
        ("{{ 0.1 + 0.2 }} {{ 2.5 | round }} {{ -7 // 2 }} {{ 6 / 2 }}", "0.3 3 -4 3"),
        ("[{{ slots.gone }}{{ context.a.b }}{{ slots.gone ~ '' }}{{ slots.gone + 1 }}{{ none }}]", "[]"),
        ("{{ '집' | josa('은', '는') }} {{ '골드' | josa('이', '가') }}", "집은 골드가"),
        ("{{ slots.typed }}", "{{ 7 * 7 }}"),
        ("[{{ slots.typed.__class__ }}{{ context.order.items }}{{ '%20000000d' % 1 }}]", "[]"),
        ("{{ context.order.lines[0].n }} {{ 0 | default(9) }} {{ '' | default(9) }}", "2 0 9"),
        ("{{ labels.pay }} {{ slots.pay | number }}", "1억 2,000만원 12,000"),
        ("{% if slots.gone > 1 %}a{% elif slots.items > 999 %}b{% else %}c{% endif %}", "b"),
        ("{{ system.now | minutes_until(context.start) }} {{ context.start | time }}", "21 오후 6시 21분"),
        ("{{ system.today | add_days(31) | date }} {{ '23:50' | add_minutes(20) }}", "2030년 4월 1일 00:10"),
        (
            "{{ '골드' | josa('은') }} {{ '집' | josa('가') }} {{ '서울' | josa('(으)로') }} {{ 3 | josa('으로') }}",
            "골드는 집이 서울로 3으로",
        ),
    ],
)
def test_a_template_gives(source, text):
    assert render(source) == text


@pytest.mark.parametrize(
    "source",
    ["{% for a, b in slots.a %}{% endfor %}", "{{ 2 ** 9 }}", "{{ slots.a.upper() }}", "{{ name }}", "{{ slots }}",
     "{{ 1 | attr('x') }}",
     "{{ 1 | round(1, 2, 3) }}", "{% include 'x' %}", "{{ 1 +",
     "{{ " + "(" * 5000 + " }}", "{{ 1" + " + 1" * 3000 + " }}"],
    ids=lambda source: source[:20],
)  # fmt: skip
def test_anything_else_is_refused(source):
    with pytest.raises(BadTemplate):
        compile_template(source)


def test_the_bots_own_phrases_compile_and_can_be_replaced():
    for key, phrase in PHRASES.items():
        assert (
            compile_template(phrase, BLANKS.get(key, ())).fields
            == compile_template(phrase.translated("ko"), BLANKS.get(key, ())).fields
            == set()
        )
    document = scenario(
        {"ask": {"collect_slots": ["city"]}}, slots={"city": {}}, phrases={"ask": "Your {{ label }}, please."}
    )
    assert Chat(document).said == ["Your city, please."]


def test_a_value_made_from_a_sensitive_one_is_marked_as_personal_too():
    actions = [
        {"type": "set", "field": "context.yearly", "expression": "slots.pay * 12"},
        {"type": "set", "field": "context.tier", "value": "gold"},
        {
            "type": "say",
            "message": "{{ slots.pay }} {{ context.yearly }} {{ context.tier }} {{ context.caller }} {{ slots.city }}",
        },
    ]
    slots = {"pay": {"value_type": "integer", "sensitive": True}, "city": {"value_type": "enum", "values": ["Oslo"]}}
    chat = Chat(
        scenario({"ask": {"collect_slots": ["pay", "city"], "actions": actions}}, slots=slots), context={"caller": "x"}
    )
    chat.hear("inform", slots={"pay": 7, "city": "Oslo"}, by="client")
    assert chat.said == ["7 84 gold x Oslo"]
    assert mask(chat.events[3].message) == "••• ••• gold ••• Oslo"
    assert "84" not in mask(repr(chat.events[4].actions).encode().decode("unicode_escape"))


@pytest.mark.parametrize(
    ("left", "operator", "right", "holds"),
    [
        ("5000", "greater_than", 999, True),
        (0, "not_empty", None, True),
        ("", "not_equals", "a", False),
        (None, "less_than", 1, False),
        (True, "equals", 1, False),
        ("2030-03-01T09:00:00Z", "equals", "2030-03-01T18:00+09:00", True),
        ("2030-03-01T16:00:00Z", "greater_than", "2030-03-01", True),
        ("9:30", "less_than", "10:00", True),
        ("2", "in", [1, 2], True),
        (["a", "b"], "contains", "b", True),
        ("a", "at_least", 1, False),
    ],
)
def test_a_comparison(left, operator, right, holds):
    assert compare(operator, left, right, SEOUL) is holds


def test_a_slot_stored_as_a_string_is_not_compared_as_a_number():
    assert not compare("equals", "06236", "6236", SEOUL, textual=True)


def test_a_callers_value_stays_personal_although_the_scenario_sets_a_stand_in():
    stand_in = {"type": "set", "field": "context.name", "expression": "context.name | default('friend')"}
    chat = Chat(scenario({"hi": {"message": "Hi {{ context.name }}.", "actions": [stand_in]}}), context={"name": "Kim"})
    assert mask(chat.events[2].message) == "Hi •••."


@pytest.mark.parametrize(("given", "shown"), [("guest", "Hi guest."), ("Kim", "Hi •••.")])
def test_a_context_value_is_public_only_if_the_author_wrote_it(given, shown):
    nodes = {
        "hi": {"message": "Hi {{ context.name }}."},
        "reset": {"actions": [{"type": "set", "field": "context.name", "value": "guest"}]},
    }
    assert mask(Chat(scenario(nodes), context={"name": given}).events[2].message) == shown


def test_every_refusal_and_failure_is_explained_in_the_scenarios_language():
    assert set(get_args(RefusalCode)) <= FAILURES.keys() & PHRASES.keys()
    chat = Chat(scenario({"hi": {"message": "{{ 1 / 0 }}"}}, language="ko"))
    assert chat.events[-1].failures == ["0으로 나눔"]

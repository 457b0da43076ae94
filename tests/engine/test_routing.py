import pytest

from tests.engine.playing import DONE, NUMBER, Chat, rule, scenario, when

ALWAYS, NEVER = when("system.turns", "at_least", 1), when("system.turns", "less_than", 0)
CANCEL = when("nlu.intent", value="user_wants_to_cancel")
EXHAUSTED = when("context.fallback_exhausted", "not_empty")


@pytest.mark.parametrize(
    ("step", "target"),
    [
        (1, None),
        (2, "by_global"),
        (3, "by_goto"),
        (5, "by_rule"),
        (6, "by_default"),
        (7, None),
        (8, "by_successor"),
        (9, "start"),
    ],
)
def test_the_first_routing_step_that_applies_decides(step, target):
    start = {
        "actions": [{"type": "goto", "target": "by_goto"}][: step <= 3] + [{"type": "end"}][: step <= 1],
        "next_nodes": [rule(NEVER, "by_successor"), rule(ALWAYS if step <= 5 else NEVER, "by_rule")],
        "default_next": "by_default" if step <= 6 else None,
        "terminal": step == 7,
        "params": {"successor_fallback": step <= 8},
    }
    ends = {f"by_{name}": DONE for name in ("global", "goto", "rule", "default", "successor")}
    chat = Chat(
        scenario({"start": start} | ends, global_transitions=[rule(ALWAYS if step <= 2 else NEVER, "by_global")])
    )
    assert chat.routes[0] == ("start", target, step)


@pytest.mark.parametrize("heard", [{"intent": "parking"}, {"act": "repeat"}])
def test_an_aside_stays_at_step_four(heard):
    nodes = {"start": {"message": "Hi.", "actions": [{"type": "stay"}], "default_next": "done"}, "done": DONE}
    chat = Chat(scenario(nodes, intents={"parking": {"answer": "It is free."}}))
    chat.hear(**heard)
    assert chat.routes == [("start", "start", 4)]
    assert chat.said == (["It is free.", "Hi."] if "intent" in heard else ["Hi."])


def test_the_next_node_speaks_in_the_same_reply_with_no_intent():
    nodes = {
        "menu": {"message": "Menu.", "next_nodes": [rule(when("nlu.intent", value="go"), "middle")]},
        "middle": {
            "message": "Middle.",
            "next_nodes": [rule(when("nlu.intent", value="go"), "menu")],
            "default_next": "done",
        },
        "done": DONE,
    }
    chat = Chat(scenario(nodes, intents={"go": {}}))
    chat.hear(intent="go")
    assert chat.said == ["Middle.", "Done."]
    assert chat.ending == ("completed", None)


def test_a_global_transition_fires_once_in_a_turn_and_never_from_a_terminal_node():
    nodes = {"start": {"default_next": "done"}, "detour": {"default_next": "start"}, "done": DONE}
    chat = Chat(scenario(nodes, global_transitions=[rule(ALWAYS, "detour")]))
    assert [route[:2] for route in chat.routes] == [
        ("start", "detour"),
        ("detour", "start"),
        ("start", "done"),
        ("done", None),
    ]


def test_a_cycle_that_never_waits_ends_after_fifty_steps():
    chat = Chat(scenario({"one": {"default_next": "two"}, "two": {"default_next": "one"}}))
    assert (len(chat.routes), chat.ending) == (50, ("ended", "step_limit"))


def form(rules=(), global_rules=(), **params):
    ask = {"collect_slots": ["a", "b"], "params": params, "next_nodes": list(rules), "default_next": "done"}
    nodes = {"ask": ask, "done": DONE, "other": DONE}
    return Chat(
        scenario(nodes, slots={"a": NUMBER, "b": NUMBER}, intents={"agent": {}}, global_transitions=list(global_rules))
    )


def test_only_a_rule_on_an_intent_leaves_a_node_with_slots_to_ask():
    chat = form([rule(when("slots.a", value=1), "done"), rule(when("nlu.intent", value="agent"), "other")])
    assert chat.tell(a=1)["asking"] == "b"
    assert chat.hear(intent="agent")["node"] == "other"


def test_cancelling_stores_nothing_and_ends_unless_a_rule_on_that_intent_takes_it():
    chat = form([rule(when("nlu.intent", "not_equals", "agent"), "other")])
    assert chat.hear(intent="user_wants_to_cancel", slots={"a": 1})["slots"] == {}
    assert chat.ending == ("ended", "cancelled")
    assert form([rule(CANCEL, "other")]).hear(intent="user_wants_to_cancel")["node"] == "other"


def test_fallbacks_count_only_in_a_row():
    chat = form(max_turns=20)
    for act in (None, None, "repeat", None, None):
        assert chat.hear(act)["status"] == "active"
    assert chat.hear()["context"] == {"fallback_exhausted": "ask"}
    assert chat.ending == ("ended", "fallback_exhausted")


@pytest.mark.parametrize("budget", [{"max_fallbacks": 1}, {"max_turns": 2}])
@pytest.mark.parametrize("place", ["rules", "global_rules"])
def test_a_rule_on_exhaustion_wins_and_clears_the_flag(budget, place):
    chat = form(**{place: [rule(EXHAUSTED, "other")]}, **budget)
    chat.hear()
    assert (chat.hear()["node"], chat.turn["context"], chat.ending) == ("other", {}, ("completed", None))


def test_only_replies_that_fail_and_store_nothing_use_up_max_turns():
    chat = form(global_rules=[rule(EXHAUSTED, "other")], max_turns=2)
    chat.tell(a=500)
    chat.tell(a=1, b=500)
    chat.hear("off_topic")
    assert chat.where == ("ask", "b")
    chat.tell(b=500)
    assert chat.ending == ("ended", "required_slot_not_collected")
    assert chat.said == ["b must be at most 100.", "Sorry, I can't go on without this: b. I'll stop here."]


def test_max_turns_has_no_effect_at_a_general_node():
    chat = Chat(scenario({"menu": {"message": "Menu.", "params": {"max_turns": 1}}}))
    chat.hear()
    assert chat.hear()["status"] == "active"
    assert chat.said == ["Sorry, I didn't understand that.", "Menu."]


def test_restart_clears_the_slots_and_keeps_the_context():
    chat = Chat(
        scenario({"ask": {"collect_slots": ["a", "b"]}}, slots={"a": NUMBER, "b": NUMBER}), context={"plan": "x"}
    )
    chat.tell(a=1)
    turn = chat.hear("restart")
    assert (turn["slots"], turn["context"], turn["asking"]) == ({}, {"plan": "x"}, "a")


def test_a_reason_quotes_the_values_that_decided():
    chat = form([rule(when("slots.a", "greater_than", 34), "other")])
    chat.hear("inform", slots={"a": 34, "b": 0}, by="client")
    route = next(event for event in chat.events if event.category == "ACT")
    assert "a 34 ≤ 34" in route.reason
    assert [(tried.values, tried.held) for tried in route.route.tried] == [({"slots.a": 34}, False)]


def test_an_aside_at_a_task_node_is_acknowledged_before_the_question_comes_again():
    chat = Chat(scenario({"ask": {"collect_slots": ["a"]}}, slots={"a": NUMBER | {"question": "How many?"}}))
    chat.hear("off_topic")
    assert chat.said == ["Let's carry on.", "How many?"]

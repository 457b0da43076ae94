from scenarist.dialog.runtime.events import ScenarioActivated
from tests.engine.playing import DONE, NUMBER, YES_NO, Chat, scenario


def asking(slug, slot=NUMBER):
    nodes = {"ask": {"collect_slots": ["a", "b"], "default_next": "done"}, "done": DONE}
    return scenario(nodes, slug, slots={"a": NUMBER, "b": slot})


def calling():
    actions = [{"type": "call", "scenario": "inner"}, {"type": "say", "message": "Back."}]
    nodes = {"start": {"message": "First, a check.", "actions": actions, "default_next": "done"}, "done": DONE}
    return Chat(scenario(nodes), asking("inner"))


def activations(chat):
    return [(event.session_name, event.state) for event in chat.events if isinstance(event, ScenarioActivated)]


def test_a_called_scenario_has_its_own_slots_and_returns_to_its_caller():
    chat = calling()
    assert (chat.turn["scenario"], chat.said[0]) == ("inner", "First, a check.")
    turn = chat.hear("inform", slots={"a": 1, "b": 2}, by="client")
    assert (turn["scenario"], turn["slots"], turn["status"], chat.said) == (
        "trial",
        {},
        "completed",
        ["Done.", "Back.", "Done."],
    )


def test_a_caller_does_not_carry_on_after_its_callee_was_cancelled():
    chat = calling()
    chat.hear(intent="user_wants_to_cancel")
    assert (chat.ending, len(chat.said)) == (("ended", "cancelled"), 1)


def test_a_scenario_that_calls_itself_without_end_is_stopped():
    chat = Chat(scenario({"start": {"actions": [{"type": "call", "scenario": "trial"}], "terminal": True}}))
    assert chat.ending == ("ended", "step_limit")


def desk(opening=None):
    members = [
        {"scenario": "rooms", "examples": ["book a room", "I need a hotel room", "reserve a room for tonight"]},
        {"scenario": "taxis", "examples": ["call a taxi", "I need a cab", "order a taxi to the airport"]},
    ]
    document = {"slug": "desk", "greeting": "Front desk.", "scenarios": members}
    return Chat(document, asking("rooms", YES_NO), asking("taxis"), opening=opening)


def test_an_assistant_greets_only_when_the_opening_starts_no_scenario():
    assert desk().said == desk("good morning").said == ["Front desk."]
    chat = desk("please call a taxi")
    assert (chat.turn["scenario"], "Front desk." in chat.said) == ("taxis", False)


def test_an_interrupted_scenario_resumes_where_it_stood():
    chat = desk("book a room")
    chat.tell(a=3)
    assert chat.send("I need a cab")["slots"] == {}
    assert activations(chat) == [("rooms", "PAUSED"), ("taxis", "ACTIVE")]
    turn = chat.tell(a=1, b=2)
    assert (turn["scenario"], turn["slots"], turn["asking"]) == ("rooms", {"a": 3}, "b")


def test_cancelling_ends_only_the_interruption_and_goodbye_ends_all():
    chat = desk("book a room")
    chat.send("call a taxi")
    assert chat.hear(intent="user_wants_to_cancel")["scenario"] == "rooms"
    chat.send("call a taxi")
    assert chat.hear(intent="user_wants_to_end")["status"] == "ended"


def test_asking_for_a_paused_scenario_brings_it_back():
    chat = desk("book a room")
    chat.tell(a=3)
    chat.send("call a taxi")
    assert chat.send("book a room")["slots"] == {"a": 3}
    assert [frame.scenario for frame in chat.state.frames] == ["taxis", "rooms"]


def test_close_scenarios_are_offered_and_a_yes_then_gives_no_consent():
    chat = desk("book a room")
    chat.tell(a=3)
    assert [button["label"] for button in chat.hear(scenarios=["rooms", "taxis"])["messages"][0]["buttons"]] == [
        "rooms",
        "taxis",
    ]
    assert chat.send("yes")["slots"] == {"a": 3}
    chat.hear(scenarios=["rooms", "taxis"])
    assert chat.send("the second")["scenario"] == "taxis"


def test_choosing_the_running_scenario_carries_on_with_it():
    chat = desk("book a room")
    chat.hear(scenarios=["rooms", "taxis"])
    chat.send("rooms")
    assert (activations(chat), chat.turn["asking"]) == ([("rooms", "KEEP")], "a")


def test_an_assistant_stays_open_after_a_scenario_completes():
    chat = desk("call a taxi")
    turn = chat.tell(a=1, b=2)
    assert (turn["status"], turn["node"], turn["slots"]) == ("active", "done", {"a": 1, "b": 2})
    assert chat.send("book a room")["scenario"] == "rooms"


def test_an_assistants_phrases_serve_its_scenarios_unless_they_have_their_own():
    document = {
        "slug": "desk",
        "scenarios": [{"scenario": "rooms"}],
        "phrases": {"ask": "{{ label }}?", "not_understood": "Eh?"},
    }
    chat = Chat(document, asking("rooms") | {"phrases": {"not_understood": "Pardon?"}}, opening="rooms")
    chat.hear()
    assert chat.said == ["Pardon?", "a?"]


def shop(opening):
    size = {"value_type": "enum", "values": ["small", "large"]}
    pizza = scenario(
        {"ask": {"collect_slots": ["size", "a"], "terminal": True}}, "pizza", slots={"size": size, "a": NUMBER}
    )
    members = [
        {"scenario": "pizza", "examples": ["order a pizza", "I want pizza"]},
        {"scenario": "returns", "examples": ["I want a refund", "refund my pizza"]},
    ]
    return Chat({"slug": "shop", "scenarios": members}, pizza, asking("returns"), opening=opening).turn


def test_words_that_name_a_scenario_still_bring_its_values():
    assert shop("I'd like to order a large pizza")["slots"] == {"size": "large"}


def test_choosing_a_scenario_by_position_gives_it_no_value():
    assert (shop("2")["scenario"], shop("2")["slots"]) == ("returns", {})


def test_one_scenarios_example_is_not_taken_by_another_that_it_names():
    assert (shop("refund my pizza")["scenario"], shop("pizza")["scenario"]) == ("returns", "pizza")


def test_a_default_stands_in_for_an_empty_value_from_the_caller():
    inner = asking("inner") | {"context": {"b": 2}}
    nodes = {"start": {"actions": [{"type": "call", "scenario": "inner"}]}}
    chat = Chat(scenario(nodes, context={"a": 1, "c": 3}), inner, context={"a": "", "b": None, "c": 0})
    assert chat.turn["context"] == {"a": 1, "b": 2, "c": 0}


def test_scenarios_that_the_sessions_end_cuts_short_are_results_too():
    members = [{"scenario": "rooms", "examples": ["book a room"]}, {"scenario": "taxis", "examples": ["call a taxi"]}]
    document = {"slug": "desk", "deliver_to": "crm", "idle_minutes": 1, "scenarios": members}
    chat = Chat(document, asking("rooms"), asking("taxis"), opening="book a room")
    chat.tell(a=3)
    chat.send("call a taxi")
    assert chat.state.results == ()
    chat.advance(120)
    results = [(each.scenario, each.slots, each.end_reason, each.endpoints) for each in chat.state.results]
    assert results == [("taxis", {}, "expired", ["crm"]), ("rooms", {"a": 3}, "expired", ["crm"])]

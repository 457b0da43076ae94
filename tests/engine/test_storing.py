from tests.engine.playing import DONE, NUMBER, YES_NO, Chat, rule, scenario, when


def application(**changed):
    nodes = {
        "size": {
            "collect_slots": ["a"],
            "next_nodes": [rule(when("slots.a", "greater_than", 50), "large")],
            "default_next": "more",
        },
        "more": {"collect_slots": ["b"], "default_next": "terms"},
        "terms": {"message": "You gave {{ slots.b }}.", "collect_slots": ["agreed"], "default_next": "confirm"},
        "confirm": {"collect_slots": ["confirmed"], "default_next": "done"},
        "large": DONE,
        "done": DONE,
    }
    slots = {"a": NUMBER, "b": NUMBER, "agreed": YES_NO, "confirmed": YES_NO, "score": NUMBER}
    return Chat(scenario(nodes | changed, slots=slots))


def test_zero_is_a_value_and_one_given_early_is_not_asked():
    chat = application()
    assert chat.tell(a=0, b="0")["slots"] == {"a": 0, "b": 0}
    assert chat.where == ("terms", "agreed")


def test_input_cannot_write_a_slot_that_no_node_collects():
    chat = application()
    assert chat.send(slots={"score": 100, "unknown": 1})["slots"] == {}
    assert {name: why.code for name, why in chat.events[0].understanding.refused.items()} == {
        "score": "not_collected",
        "unknown": "not_collected",
    }


def test_one_yes_never_gives_two_consents():
    chat = application()
    assert "agreed" not in chat.send(slots={"a": 1, "b": 2, "agreed": "yes"})["slots"]
    assert chat.send(slots={"agreed": "yes", "confirmed": "yes"})["asking"] == "confirmed"


def test_a_yes_sent_before_the_question_does_not_answer_it():
    chat = application()
    asked = chat.tell(a=1, b=2)["turn"]
    assert chat.hear("affirm", slots={"agreed": "yes"}, seen_turn=asked - 1)["asking"] == "agreed"
    assert chat.hear("affirm", slots={"agreed": "yes"}, seen_turn=asked)["asking"] == "confirmed"


def test_a_stored_value_changes_only_by_a_correction_or_structured_input():
    chat = application()
    chat.tell(a=1)
    assert chat.tell(a=2)["slots"] == {"a": 1}
    assert chat.correct(a=3)["slots"] == {"a": 3}
    assert chat.send(slots={"a": 4})["slots"] == {"a": 4}
    assert chat.correct(a=999)["slots"] == {"a": 4}


def test_a_correction_at_a_confirmation_is_not_an_answer_and_the_node_speaks_again():
    chat = application()
    asked = chat.tell(a=1, b=2)["turn"]
    chat.correct(b=3, agreed="no")
    assert chat.said == ["b is now 3.", "You gave 3.", "agreed: yes or no?"]
    # This yes was on its way before the new summary.
    assert "agreed" not in chat.hear("affirm", slots={"agreed": "yes"}, seen_turn=asked)["slots"]


def test_a_correction_goes_back_only_if_a_route_would_differ():
    chat = application()
    chat.tell(a=1, b=2)
    assert chat.correct(a=50)["node"] == "terms"
    assert chat.correct(a=51)["node"] == "large"


def test_a_correction_goes_back_to_an_action_that_read_the_slot():
    doubling = {"type": "set", "field": "slots.score", "expression": "slots.b * 2"}
    chat = application(more={"collect_slots": ["b"], "actions": [doubling], "default_next": "terms"})
    chat.tell(a=1, b=2)
    chat.tell(agreed="yes")
    assert chat.correct(b=5)["slots"] == {"a": 1, "b": 5, "score": 10}
    assert chat.where == ("terms", "agreed")


def test_a_correction_with_no_value_asks_for_it_and_then_routes_again():
    chat = application()
    chat.tell(a=1, b=2)
    assert chat.hear("correct", cleared=["b"])["asking"] == "b"
    chat.tell(b=7)
    assert chat.said[-2:] == ["You gave 7.", "agreed: yes or no?"]
    chat.hear("correct", cleared=["a"])
    assert chat.tell(a=99)["node"] == "large"


def test_two_readings_are_offered_as_buttons():
    chat = application()
    turn = chat.hear("inform", options={"a": [5, 50, 500]})
    assert turn["slots"] == {}
    assert turn["messages"][-1]["buttons"] == [{"label": "5", "slots": {"a": 5}}, {"label": "50", "slots": {"a": 50}}]


def test_an_optional_slot_is_asked_once_and_before_an_action_reads_it():
    actions = [
        {"type": "set", "field": "context.first", "expression": "slots.a"},
        {"type": "set", "field": "context.second", "expression": "slots.note | default('none')"},
    ]
    nodes = {"ask": {"collect_slots": ["a", "note"], "actions": actions, "default_next": "done"}, "done": DONE}
    chat = Chat(scenario(nodes, slots={"a": NUMBER, "note": {"required": False}}))
    assert chat.hear("skip")["asking"] == "a"
    assert (chat.tell(a=1)["context"], chat.turn["asking"]) == ({"first": 1}, "note")
    assert (chat.hear("skip")["context"], chat.turn["status"]) == ({"first": 1, "second": "none"}, "completed")


def test_a_loop_asks_again_for_what_it_clears():
    again = rule(when("slots.a", value=0), "ask", clear=["a"])
    chat = Chat(
        scenario(
            {"ask": {"collect_slots": ["a"], "next_nodes": [again], "default_next": "done"}, "done": DONE},
            slots={"a": NUMBER},
        )
    )
    for _ in range(30):
        assert chat.tell(a=0)["asking"] == "a"
    assert chat.state.frames[0].path == ()


def test_an_id_number_is_masked_before_it_is_logged_and_the_person_is_told():
    chat = application()
    chat.send("my number is 900115-1234567")
    assert "1234567" not in repr(chat.events) + repr(chat.state)
    assert "I don't need ID or card numbers" in chat.said[0]


def test_the_workflow_gives_its_reason_in_labels():
    notes = [{"type": "set", "field": f"context.{key}", "value": 1} for key in "xy"]
    ask = {"label": "Party", "collect_slots": ["a"], "actions": notes, "default_next": "done"}
    chat = Chat(scenario({"ask": ask, "done": DONE | {"label": "Booked"}}, slots={"a": NUMBER | {"label": "Guests"}}))
    chat.tell(a=2)
    assert chat.events[2].reason == "From the message (Guests), the routing order led through Party → Booked."
    assert chat.events[2].detail == "1. ask\n2. ask: set\n3. ask: set\n4. done"

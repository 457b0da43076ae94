import contextlib
import random
from datetime import UTC, datetime

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scenarist.dialog.checks.library import catalog_of
from scenarist.dialog.checks.moments import deciding_rule
from scenarist.dialog.checks.replay import Question, replay
from scenarist.dialog.conversation import Conversation, mocked
from scenarist.dialog.editing.rename import rename_choice, rename_intent, rename_node, rename_slot
from scenarist.dialog.format.files import from_json, to_json
from scenarist.dialog.format.scenario import BUILT_IN_INTENTS
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import Event, RouteChosen
from scenarist.dialog.runtime.inputs import Message, NotApplicable, OperatorInput
from scenarist.dialog.runtime.turn import pass_turn
from scenarist.terminal.documents import load
from tests.checks.building import card, rule, scenario, when
from tests.strategies import KINDS, scenarios

NOW = datetime(2030, 1, 7, 5, 39, 0, 123456, tzinfo=UTC)
SLOTS = {"n": {"value_type": "integer", "max": 9}, "name": {}, "ok": {"value_type": "yes_no"}}


class Logged(Conversation):
    """Keeps its events as a log does: as JSON."""

    def __init__(self, document, library=None, context=None, webhooks=None):
        super().__init__(catalog_of(document, library), NOW, context, mocked(webhooks or {}))
        self.turns = []
        self.open()

    def run(self, given):
        turn = super().run(given)
        self.turns.append(msgspec.json.decode(msgspec.json.encode(self.events), type=list[Event]))
        return turn

    def answer(self, **values):
        for name, value in values.items():
            self.send(slots={name: value})
        return self

    def against(self, draft):
        return replay(self.turns, self.catalog, Catalog.of(draft))

    def assert_reproduced(self):
        result = replay(self.turns, self.catalog, self.catalog)
        assert result.verdict == "same"
        assert result.routes == [event for events in self.turns for event in events if isinstance(event, RouteChosen)]


def form(*names, slots=SLOTS, **more):
    return scenario({"a": {"collect_slots": list(names), "default_next": "done"} | more}, slots)


def application(income):
    session = Logged(from_json(card()))
    session.send("신청할게요")
    values = card()["tests"][4]["start"]["slots"]
    return session.answer(**values | {"annual_income": income, "application_confirmed": "yes"})


def test_stricter_threshold_changes_only_those_below_it():
    data = card()
    rules = data["nodes"]["process_application"]["next_nodes"]
    rules[2]["condition"]["all"][1]["value"], rules[4]["condition"]["any"][2]["all"][1]["value"] = 3999, 4000
    assert application(4000).against(from_json(data)).verdict == "same"
    result = application(3999).against(from_json(data))
    assert (result.verdict, result.before.node, result.after.node) == (
        "changed",
        "completion_approved",
        "completion_rejected",
    )
    assert [deciding_rule(each)[-1] for each in (result.was, result.would)] == [2, 4]


def test_new_question_is_counted_apart():
    result = Logged(form("n")).answer(n=1).against(form("n", "name"))
    assert (result.verdict, result.question, result.after.node) == ("unanswered", Question("name"), "a")


def test_a_yes_is_never_taken_for_another_question():
    draft = form("consent", slots={"consent": SLOTS["ok"]})
    assert Logged(form("ok")).answer(ok="yes").against(draft).question == Question("consent")


@pytest.mark.parametrize("names", [("ok", "name", "n"), ("name",), ("ok",)])
def test_questions_in_another_order_or_fewer_change_nothing(names):
    assert Logged(form("n", "name", "ok")).answer(n=1, name="Kim", ok="yes").against(form(*names)).verdict == "same"


def test_value_that_was_refused_is_offered_again():
    session = Logged(form("n")).answer(n=20).answer(n=2)
    wider = form("n", slots={"n": {"value_type": "integer"}}, next_nodes=[rule(when("n", "at_least", 10), "other")])
    assert session.against(wider).after.node == "other"


def test_abandoned_session_is_the_same_if_it_stands_where_it_did():
    assert Logged(form("n", "name")).answer(n=1).against(form("n", "ok", "name")).verdict == "same"


def test_new_timer_fires_in_a_logged_silence():
    session = Logged(form("n"))
    session.advance(600)
    result = session.answer(n=1).against(form("n", timer={"seconds": 60, "target": "other"}))
    assert (result.verdict, result.after.node, result.would.route.decided_by) == ("changed", "other", "timer")


def test_changed_default_of_the_context_counts_unless_the_caller_gave_a_value():
    def by_plan(plan):
        node = {"next_nodes": [rule(when("context.plan", "equals", "gold"), "other")], "default_next": "done"}
        return scenario({"a": node}, context={"plan": plan})

    assert Logged(by_plan("free")).against(by_plan("gold")).verdict == "changed"
    assert Logged(by_plan("free"), context={"plan": "trial"}).against(by_plan("gold")).verdict == "same"


def test_logged_response_answers_only_the_same_call():
    def looking_up(send):
        call = {"type": "webhook", "endpoint": "crm", "send": send, "save": {"context.tier": "tier"}}
        return form("n", actions=[call], next_nodes=[rule(when("context.tier", "equals", "gold"), "other")])

    session = Logged(looking_up({"id": "slots.n"}), webhooks={"crm": {"tier": "gold"}}).answer(n=1)
    assert session.against(looking_up({"id": "slots.n", "extra": "1"})).verdict == "same"
    assert session.against(looking_up({"id": "slots.n + 1"})).question == Question(endpoint="crm")


def test_operator_and_failed_turns_are_reproduced():
    session = Logged(form("n", actions=[{"type": "handoff"}]))
    session.state, events = pass_turn(session.catalog, session.state, Message(slots={"n": 5}), NOW, 3)
    session.turns.append(events)
    session.answer(n=1).run(OperatorInput("take", "kim"))
    session.send("hello?")
    session.run(OperatorInput("hand_back", "kim"))
    assert session.state.status == "completed"
    session.assert_reproduced()


@pytest.mark.parametrize("name", ["card_issuance", "tutor", "order_status", "restaurant_booking"])
def test_rambling_sessions_reproduce_every_decision(name):
    document, library = load(f"fixtures/{name}.json")
    steps = [step for each in library.values() for test in each.tests for step in test.steps]
    texts = [text for member in to_json(document).get("scenarios", []) for text in member["examples"]]
    texts += [step.text for step in steps if step.text] + ["네", "no", "???", "처음부터 다시"]
    for seed in range(25):
        chance = random.Random(seed)
        session = Logged(document, library, webhooks={"orders": {}} if seed % 2 else None)
        while not session.state.is_over and len(session.turns) < 25:
            session.advance(chance.choice([0, 0.5, 7, 7, 7, 400, 90_000 * (seed % 5 == 0)]))
            with contextlib.suppress(NotApplicable):
                session.send(chance.choice(texts))
        session.assert_reproduced()


@settings(max_examples=30, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(scenarios(), scenarios(), st.randoms(use_true_random=False))
def test_any_session_reproduces_and_can_be_held_against_any_draft(document, draft, chance):
    session = Logged(document, webhooks={"lookup": {"found": "a"}})
    for _ in range(8):
        name = chance.choice(list(document.slots))
        session.advance(chance.choice([0, 0, 2, 400]))
        with contextlib.suppress(NotApplicable):
            session.send(slots={name: chance.choice([*KINDS[document.slots[name].value_type][1], "?"])})
    session.assert_reproduced()
    result = session.against(draft)
    assert (result.question is not None) == (result.verdict == "unanswered")


def with_everything_renamed(document):
    for name, slot in document.slots.items():
        for choice in slot.choices({}):
            document = rename_choice(document, name, choice.value, f"{choice.value}_2")
    for rename, names in (
        (rename_slot, document.slots),
        (rename_node, document.nodes),
        (rename_intent, document.intents),
    ):
        for name in (name for name in names if name not in BUILT_IN_INTENTS):
            document = rename(document, name, f"{name}_2")
    return document


@pytest.mark.parametrize("income", [3400, 3600])
def test_renaming_changes_nothing(income):
    assert application(income).against(with_everything_renamed(from_json(card()))).verdict == "same"


def test_a_change_beside_renames_is_told_in_each_sides_own_names():
    def screening(limit):
        return form("n", next_nodes=[rule(when("n", "at_least", limit), "other")], label="Ask")

    result = Logged(screening(5)).answer(n=6).against(with_everything_renamed(screening(7)))
    assert (result.verdict, result.before.node, result.after.node) == ("changed", "other", "done_2")
    assert (result.was.route.source, result.would.route.source) == ("a", "a_2")

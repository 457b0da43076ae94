"""How long the checks take, in CPU time. Run with `python -m benchmarks.proofs`."""

import json
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from scenarist.dialog.checks.coverage import coverage_of
from scenarist.dialog.checks.gate import check
from scenarist.dialog.checks.generation import generate_tests
from scenarist.dialog.checks.replay import replay
from scenarist.dialog.checks.structure import check_structure
from scenarist.dialog.conversation import Conversation
from scenarist.dialog.format.files import from_json
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import Event

CARD = Path("fixtures/card_issuance.json").read_text("utf-8")
SESSIONS, BATCH = 10_000, 500


def branching(size: int, go_back: bool = False) -> Scenario:
    """Each question splits two ways, which rejoin at the next: 2 ** (size / 3) paths."""
    nodes: dict[str, Any] = {}
    count = (size - 2) // 3
    for index in range(count):
        following = f"ask{index + 1}" if index + 1 < count else "done"
        field, earlier = f"slots.n{index}", f"slots.n{max(index - 1, 0)}"
        rules = [
            _rule({"all": [_is(field, "greater_than", 98), _is(earlier, "greater_than", 90)]}, "refused"),
            _rule(_is(field, "greater_than", 50), f"high{index}"),
            _rule(_is(field, "at_most", 50), f"low{index}"),
        ]
        if go_back and index:
            back = _rule(_is("nlu.intent", "equals", "back"), f"ask{index - 1}")
            rules.insert(0, back | {"clear": [f"n{index - 1}", f"n{index}"]})
        nodes[f"ask{index}"] = {"collect_slots": [f"n{index}"], "next_nodes": rules}
        for side in ("high", "low"):
            nodes[f"{side}{index}"] = {"message": f"{{{{ {field} }}}} is {side}.", "default_next": following}
    return _scenario(
        {
            "slug": "branching",
            "entry_node": "ask0",
            "slots": {f"n{index}": {"value_type": "integer", "min": 0, "max": 100} for index in range(count)},
            "intents": {"back": {"examples": ["go back"]}},
            "nodes": nodes | {"done": {"terminal": True}, "refused": {"terminal": True}},
            "global_transitions": [_rule(_is("nlu.intent", "equals", "user_wants_to_cancel"), "refused")],
        }
    )


def menu(size: int) -> Scenario:
    """A menu of tasks. Each asks, decides, confirms, calls an endpoint and comes back."""
    tasks, slots = [f"task{index}" for index in range(size // 5)], dict[str, Any]()
    choices = [_rule(_is("nlu.intent", "equals", each), each) for each in (*tasks, "done")]
    nodes: dict[str, Any] = {"menu": {"message": "What next?", "next_nodes": choices}, "done": {"terminal": True}}
    for task in tasks:
        kind, amount, agreed, confirm, call, made, refused = (
            f"{task}_{part}" for part in ("kind", "amount", "agreed", "confirm", "call", "made", "refused")
        )
        slots[kind] = {"value_type": "enum", "values": ["a", "b", "c"]}
        slots |= {amount: {"value_type": "money"}, agreed: {"value_type": "yes_no"}}
        too_much = {"all": [_is(f"slots.{kind}", "equals", "a"), _is(f"slots.{amount}", "greater_than", 100)]}
        allowed = [_is(f"slots.{kind}", "in", ["b", "c"]), _is(f"slots.{amount}", "at_most", 100)]
        rules = [_rule(too_much, refused), *(_rule(each, confirm) for each in allowed)]
        nodes[task] = {"collect_slots": [kind, amount], "next_nodes": rules}
        yes, no = (_is(f"slots.{agreed}", "equals", each) for each in ("yes", "no"))
        rules = [_rule(yes, call), _rule(no, task) | {"clear": [amount]}]
        nodes[confirm] = {"message": f"{{{{ slots.{amount} }}}}?", "collect_slots": [agreed], "next_nodes": rules}
        webhook = {"type": "webhook", "endpoint": task, "save": {"context.result": "result"}, "on_error": refused}
        rules = [_rule(_is("context.result", "equals", "ok"), made)]
        nodes[call] = {"actions": [webhook], "next_nodes": rules, "default_next": refused}
        back = {"type": "goto", "target": "menu", "clear": [kind, amount]}
        nodes |= {end: {"actions": [back]} for end in (made, refused)}
    chance = random.Random(1)
    intents = {each: {"examples": ["".join(chance.choices(ascii_lowercase, k=12))]} for each in (*tasks, "done")}
    return _scenario({"slug": "menu", "entry_node": "menu", "slots": slots, "intents": intents, "nodes": nodes})


def _is(field: str, operator: str, value: object) -> dict[str, Any]:
    return {"field": field, "operator": operator, "value": value}


def _rule(condition: dict[str, Any], target: str) -> dict[str, Any]:
    return {"condition": condition, "target": target}


def _scenario(data: dict[str, Any]) -> Scenario:
    scenario = from_json(data)
    assert isinstance(scenario, Scenario)
    return scenario


def timed(work: Callable[[], Any], runs: int) -> tuple[float, Any]:
    seconds = []
    for _ in range(runs):
        start = time.process_time()
        result = work()
        seconds.append(time.process_time() - start)
    return statistics.median(seconds), result


def measure_checks(name: str, scenario: Scenario, runs: int) -> None:
    structure, _ = timed(lambda: check_structure(scenario), runs)
    whole, problems = timed(lambda: check(scenario), runs)
    codes = dict(Counter(problem.code for problem in problems)) or "no problems"
    print(f"{name}: structure {structure * 1000:.1f} ms, with proofs {whole:.2f} s, {codes}")


def measure_generation(name: str, scenario: Scenario) -> None:
    seconds, rows = timed(lambda: generate_tests(scenario), 1)
    coverage = coverage_of(scenario, (row.result for row in rows))
    print(
        f"{name}: {len(rows)} tests in {seconds:.2f} s, taking {len(coverage.rules)} of {len(coverage.all_rules)} rules"
    )


def applicant(catalog: Catalog, chance: random.Random) -> list[list[Event]]:
    """A whole application of 14 turns, one value in each."""
    answers = {
        "name": "홍길동", "birth_date": "1990-01-15", "card_type": chance.choice(["standard", "gold", "platinum"]),
        "annual_income": chance.randrange(1000, 12_000), "workplace": "한빛상사",
        "employment_months": chance.randrange(60),
        "postal_code": "06236", "address": "서울시 강남구 테헤란로 1", "detailed_address": "101동 202호",
        "delivery_option": "standard", "terms_agreed": "yes", "application_confirmed": "yes",
    }  # fmt: skip
    conversation = Conversation(catalog, datetime(2030, 1, 1, tzinfo=UTC))
    conversation.open()
    turns = [conversation.events]
    for slots in [None, *({name: value} for name, value in answers.items())]:
        conversation.send(None if slots else "신청할게요", slots)
        turns.append(conversation.events)
    return turns


def measure_replay() -> None:
    pinned = Catalog.of(_scenario(json.loads(CARD)))
    draft = Catalog.of(
        _scenario(json.loads(CARD.replace('"value": 3499', '"value": 3999').replace('"value": 3500', '"value": 4000')))
    )
    chance, verdicts, seconds = random.Random(1), Counter[str](), 0.0
    for _ in range(SESSIONS // BATCH):
        sessions = [applicant(pinned, chance) for _ in range(BATCH)]
        start = time.process_time()
        verdicts.update(replay(turns, pinned, draft).verdict for turns in sessions)
        seconds += time.process_time() - start
    print(f"replay: {SESSIONS:,} sessions of 14 turns in {seconds:.1f} s, {dict(verdicts)}")


def main() -> None:
    card = _scenario(json.loads(CARD))
    measure_checks("card, first time in a process", card, 1)
    measure_checks("card", card, 9)
    measure_checks("200 nodes that rejoin", branching(200), 3)
    measure_checks("200 nodes that rejoin, each with a way back", branching(200, go_back=True), 1)
    measure_checks("1,000 nodes that rejoin", branching(1001), 1)
    measure_checks("200 nodes behind a menu", menu(200), 1)
    measure_checks("500 nodes behind a menu", menu(500), 1)
    measure_generation("card", card)
    measure_generation("200 nodes that rejoin", branching(200))
    measure_generation("200 nodes behind a menu", menu(200))
    measure_replay()


if __name__ == "__main__":
    main()

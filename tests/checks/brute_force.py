"""Random scenarios with small domains, and everything that the real engine can do with them."""

import random
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import product

from scenarist.dialog.checks.moments import deciding_rule, moments
from scenarist.dialog.format.conditions import fields_read
from scenarist.dialog.format.files import from_json
from scenarist.dialog.language.understanding import Understanding
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import MessageSent, RouteChosen
from scenarist.dialog.runtime.inputs import Message, TimerDue, WebhookResult
from scenarist.dialog.runtime.turn import new_state, run_turn
from scenarist.dialog.wording.personal import reveal
from tests.checks.building import intent, rule, when

NOW = datetime(2030, 1, 1, tzinfo=UTC)
SLOTS = {
    "n": {"value_type": "integer", "min": 0, "max": 2},
    "e": {"value_type": "enum", "values": ["a", "b"]},
    "ok": {"value_type": "yes_no"},
}
DOMAINS = {"n": [0, 1, 2], "e": ["a", "b"], "ok": ["yes", "no"]}
CONTEXT = {
    "tier": ["a", "b", "z"],
    "flag": ["a", "b", "z"],
    "found": ["a", "b", "z"],
    "count": [-3, -2, -1, 0, 1, 2, 3],
}
ORDERINGS = ["equals", "not_equals", "greater_than", "less_than", "at_least", "at_most"]
CANCEL = "user_wants_to_cancel"


class Generator:
    """A node named `menu…` waits for an intent. Any other that has rules and no route for its values has a gap."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.extra = self.random.choice([None, None, "tier", "flag", "count", "found"])
        self.has_loops = self.chance(0.4)
        self.names = [f"{'menu' if self.chance(0.15) else 'node'}{i}" for i in range(self.random.randint(2, 5))]

    def chance(self, share):
        return self.random.random() < share

    def scenario(self):
        nodes = {name: self.node(index, name) for index, name in enumerate(self.names)}
        slots = SLOTS | {"e": SLOTS["e"] | {"required": self.chance(0.7)}}
        conditions = [intent(CANCEL), intent("go"), self.comparison(), when("context.fallback_exhausted", "not_empty")]
        rules = [self.rule(-1, each) for each in conditions if self.chance(0.12)]
        return from_json(
            {
                "slug": "random",
                "entry_node": self.names[0],
                "slots": slots,
                "intents": {"go": {"examples": ["onwards"]}},
                "nodes": nodes | {"done": {"terminal": True}, "other": {"terminal": True}},
                "global_transitions": rules,
            }
        )

    def node(self, index, name):
        if name.startswith("menu"):
            return {"next_nodes": [self.rule(index, intent("go"))]}
        node = {
            "collect_slots": self.random.sample(list(SLOTS), self.random.choice([0, 1, 1, 2])),
            "actions": [
                self.action(index) for _ in range(self.random.choice([0, 0, 1, 2] if self.extra else [0, 0, 1]))
            ],
            "next_nodes": [self.rule(index, self.condition()) for _ in range(self.random.randint(0, 3))],
            "params": {"max_fallbacks": 0, "successor_fallback": self.chance(0.05)},
        }
        if self.chance(0.6) or not node["next_nodes"]:
            node["default_next"] = self.target(index)
            if self.chance(0.2):
                waits = rule(when("system.node_turns", "equals", 1), None, action="stay")
                node["next_nodes"].insert(0, waits if self.chance(0.5) else self.rule(index, intent("go")))
        if node["collect_slots"] and self.chance(0.1):
            node["timer"] = {"seconds": 60, "target": self.target(index)}
        if self.chance(0.25):
            node["message"] = f"<{{{{ slots.{self.random.choice(list(SLOTS))} }}}}>"
        return node

    def target(self, index):
        return self.random.choice(self.names if self.has_loops and self.chance(0.35) else self.later(index))

    def later(self, index):
        return [*self.names[index + 1 : index + 3] * 2, "done", "other"]

    def rule(self, index, condition):
        clear = self.random.sample(list(SLOTS), self.random.randint(1, 2)) if self.chance(0.2) else []
        if self.chance(0.08):
            return rule(condition, None, action=self.random.choice(["stay", "end"]), clear=clear)
        return rule(condition, self.target(index), clear=clear)

    def action(self, index):
        actions = [
            {"type": "goto", "target": self.target(index), "condition": self.comparison()},
            {"type": "set", "field": "slots.n", "value": self.random.choice([None, 0, 2])},
            {"type": "set", "field": "slots.n", "expression": "slots.n + 1"},
        ]
        actions += 4 * {
            "flag": [{"type": "set", "field": "context.flag", "value": self.random.choice(["a", "b", None])}],
            "count": [{"type": "set", "field": "context.count", "expression": "(context.count | default(0)) + 1"}],
            "found": [
                {"type": "webhook", "endpoint": "e", "save": {"context.found": "x"}, "on_error": self.target(index)}
            ],
        }.get(self.extra, [])
        return ({"condition": self.comparison()} if self.chance(0.3) else {}) | self.random.choice(actions)

    def condition(self, depth=0):
        if depth > 1 or self.chance(0.6):
            return self.comparison()
        if self.chance(0.2):
            return {"not": self.condition(depth + 1)}
        return {self.random.choice(["all", "any"]): [self.condition(depth + 1) for _ in range(2)]}

    def comparison(self):
        name = self.random.choice(["n", "n", "e", "ok", *[f"context.{self.extra}"] * 2 * bool(self.extra)])
        if self.chance(0.12):
            return when(name, self.random.choice(["is_empty", "not_empty"]))
        if name in ("n", "context.count"):
            return when(name, self.random.choice(ORDERINGS), self.random.randint(0, 3 if name == "n" else 2))
        return when(name, self.random.choice(ORDERINGS[:2]), self.random.choice(DOMAINS.get(name, ["a", "b"])))


@dataclass
class Seen:
    nodes: set = field(default_factory=set)
    rules: set = field(default_factory=set)
    stuck: set = field(default_factory=set)
    blank: set = field(default_factory=set)
    """Nodes whose message showed an empty slot."""
    loops: bool = False
    truths: set = field(default_factory=set)
    """Each node, with which of its rules held together."""


def explore(scenario, meddling=False):
    """Every input in every state, but for corrections. A `meddling` caller also sets the scenario's own notes."""
    catalog, seen, text = Catalog.of(scenario), Seen(), scenario.model_dump_json()
    actions = [action for node in scenario.nodes.values() for action in node.actions]
    written = {field for action in actions for field in getattr(action, "save", [getattr(action, "field", "")])}
    keys = [key for key in CONTEXT if f"context.{key}" in text and (meddling or f"context.{key}" not in written)]
    contexts = [{}, *({key: each} for key in keys for each in CONTEXT[key] + [0.5, 1.5, -0.5, "z"] * meddling)]
    waiting, known = [new_state(catalog, context) for context in contexts], set()
    for state in waiting:
        for given, now in _inputs(scenario, state, text):
            for after, events in _outcomes(catalog, state, given, now):
                _note(seen, events)
                _note_truths(seen, catalog, state, events)
                if not after.is_over and (key := _key(after)) not in known:
                    known.add(key)
                    waiting.append(after)
    return seen


def _inputs(scenario, state, text):
    frame = state.frames[-1] if state.frames else None
    collected = {name for node in scenario.nodes.values() for name in node.collect_slots}
    names = [n for n in DOMAINS if n in collected and not (frame and n in frame.slots)]
    names = [n for n in names if n != "ok" or (frame and frame.asking == "ok")]
    for values in product(*([None, *DOMAINS[name]] for name in names)):
        slots = {name: value for name, value in zip(names, values, strict=True) if value is not None}
        for meaning in [None, *["go"] * ('"value":"go"' in text)]:
            yield Message(understanding=Understanding(meaning, "inform", slots, by="client")), NOW
    for heard in (Understanding(CANCEL), Understanding(dialog_act="restart"), Understanding()):
        yield Message(understanding=heard), NOW
    if frame and frame.timer_at:
        yield TimerDue(), datetime.fromtimestamp(frame.timer_at, UTC)


def _outcomes(catalog, state, given, now):
    """One for each way in which the turn's webhooks can answer."""
    scripts = [[]]
    for script in scripts:
        answers = iter(script)
        try:
            yield run_turn(catalog, state, given, now, lambda _, answers=answers: next(answers, None) or _need_more())
        except LookupError:
            results = [WebhookResult(failure="down"), *(WebhookResult({"x": each}) for each in (None, "a", "b", "z"))]
            scripts += [[*script, each] for each in results]


def _need_more():
    raise LookupError


def _key(state):
    frame = state.frames[-1]
    context = {
        name: min(value, 3) if isinstance(value, int | float) else value for name, value in state.context.items()
    }
    where = (frame.node, frame.actions_done, frozenset(frame.passed), frame.timer_fired, min(frame.fallbacks, 3))
    return (*where, frozenset(frame.slots.items()), frozenset(context.items()))


def _note(seen, events):
    for event in events:
        if isinstance(event, MessageSent) and reveal(event.message) == "<>":
            seen.blank.add(event.action_name)
        elif isinstance(event, RouteChosen):
            seen.nodes.add(event.route.source)
            seen.rules.add(deciding_rule(event))
            seen.loops |= event.end_reason == "step_limit"
            if event.route.decided_by == "no_route" and not event.route.source.startswith("menu"):
                seen.stuck.add(event.route.source)


def _note_truths(seen, catalog, state, events):
    before = {f"context.{name}": value for name, value in state.context.items()}
    before |= {f"slots.{name}": value for frame in state.frames for name, value in frame.slots.items()}
    for moment in moments(events, catalog):
        rules = catalog.root.node(moment.node).rules
        if moment.event.route.step >= 5 and len(rules) > 1 and not any(each.interrupts for each in rules):
            values = before | moment.values
            holding = (each.holds_for({name: values.get(name) for name in each.fields}, UTC) for each in rules)
            seen.truths.add((moment.node, tuple(holding)))


def overlapping(scenario, seen):
    """The path of each rule that only its place keeps from deciding."""
    for name, truths in seen.truths:
        rules = scenario.nodes[name].next_nodes
        holding = [index for index, holds in enumerate(truths) if holds]
        for later in holding[1:]:
            one, other = rules[holding[0]], rules[later]
            cases = {(each[holding[0]], each[later]) for node, each in seen.truths if node == name}
            are_rivals = (one.target, one.action) != (other.target, other.action)
            if are_rivals and fields_read(one.condition) & fields_read(other.condition) and len(cases - {(0, 0)}) == 3:
                yield "nodes", name, "next_nodes", later

"""Everything that the real engine can do with a scenario that has small domains."""

import json
import os
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import product

from scenarist.dialog.checks.library import catalog_of
from scenarist.dialog.checks.moments import deciding_rule, moments
from scenarist.dialog.checks.rules import fields_in_order
from scenarist.dialog.format.scenario import CANCEL, PERSON
from scenarist.dialog.nlg.personal import reveal
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.events import MessageSent, RouteChosen, RoutingStep
from scenarist.dialog.runtime.inputs import Message, OperatorInput, TimerDue, WebhookResult
from scenarist.dialog.runtime.rules import measured
from scenarist.dialog.runtime.turn import new_state, run_turn
from tests.checks.random_scenarios import DOMAINS

NOW = datetime(2030, 1, 1, tzinfo=UTC)
CORRECTIONS = int(os.environ.get("PROOF_CORRECTIONS", "1"))  # each more multiplies the states
CONTEXT = {
    "tier": ["a", "b", "z"],
    "flag": ["a", "b", "z"],
    "found": ["a", "b", "z"],
    "count": [-3, -2, -1, 0, 1, 2, 3],
}


@dataclass
class Seen:
    nodes: set = field(default_factory=set)
    rules: set = field(default_factory=set)
    actions: set = field(default_factory=set)
    """The types of those that ran."""
    stuck: set = field(default_factory=set)
    blank: set = field(default_factory=set)
    """Nodes whose message showed an empty slot."""
    loops: bool = False
    truths: set = field(default_factory=set)
    """Each node, with which of its rules held together."""


def explore(scenario, library, meddling=False, domains=DOMAINS, max_states=None):
    """Every input in every state, with up to CORRECTIONS corrections of any kind in one conversation.

    A `meddling` caller also sets the scenario's own notes.
    """
    catalog, seen, text = catalog_of(scenario, library), Seen(), scenario.model_dump_json()
    nodes = [node for each in catalog.scenarios.values() for node in each.scenario.nodes.values()]
    actions = [action for node in nodes for action in node.actions]
    written = {field for action in actions for field in action.writes}
    keys = [key for key in CONTEXT if f"context.{key}" in text and (meddling or f"context.{key}" not in written)]
    contexts = [{}, *({key: each} for key in keys for each in CONTEXT[key] + [0.5, 1.5, -0.5, "z"] * meddling)]
    rounds, known = [[new_state(catalog, context) for context in contexts], *([] for _ in range(CORRECTIONS))], set()
    for corrections, waiting in enumerate(rounds):
        for state in waiting:
            if (key := _key(state)) in known or len(known) == max_states:
                continue
            known.add(key)
            for given, now in _inputs(catalog, state, text, domains, corrections < CORRECTIONS):
                corrects = isinstance(given, Message) and given.understanding.dialog_act == "correct"
                for after, events in _outcomes(catalog, state, given, now):
                    _note(seen, events)
                    _note_truths(seen, catalog, state, events)
                    if not after.is_over:
                        rounds[corrections + corrects].append(after)
    return seen


def _inputs(catalog, state, text, domains, may_correct):
    frame = state.frames[-1] if state.frames else None
    if state.handoff:
        yield OperatorInput("hand_back", "operator"), NOW
        return
    compiled = catalog.scenarios[frame.scenario] if frame else catalog.root
    filled = frame.slots if frame else {}
    names = [n for n in domains if n in compiled.collected and n not in filled]
    names = [n for n in names if not compiled.scenario.slots[n].type.is_consent or (frame and frame.asking == n)]
    intents = [None, *["go"] * ('"value":"go"' in text), *["fee"] * ('"fee"' in text)]
    heard = [Understanding(CANCEL), *[Understanding(PERSON)] * (PERSON in text)]
    heard += [Understanding(dialog_act=act) for act in ("restart", "repeat", "skip", None)]
    for values in product(*([None, *domains[name]] for name in names)):
        slots = {name: value for name, value in zip(names, values, strict=True) if value is not None}
        heard += [Understanding(meaning, "inform", slots, by="client") for meaning in intents]
    for name in sorted(filled) if may_correct else ():
        heard += [Understanding(None, "correct", {name: value}) for value in domains[name] if value != filled[name]]
        heard.append(Understanding(None, "correct", cleared=[name]))
    yield from ((Message(understanding=each), NOW) for each in heard)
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
            responses = ({"x": each, "found": each} for each in (None, "a", "b", "z"))
            results = [WebhookResult(failure="down"), WebhookResult("a", "HTTP 422"), *map(WebhookResult, responses)]
            scripts += [[*script, each] for each in results]


def _need_more():
    raise LookupError


def _key(state):
    counted = {name: min(value, 3) for name, value in state.context.items() if isinstance(value, int | float)}
    return (
        bool(state.turn),
        bool(state.handoff),
        json.dumps(state.context | counted, sort_keys=True),
        *map(_frame_key, state.frames),
    )


def _frame_key(frame):
    where = (frame.node, frame.actions_done, frozenset(frame.passed), frame.timer_fired, min(frame.fallbacks, 3))
    way = frozenset(visit.node for visit in frame.visits), frame.seal and frame.seal.why, frame.on_detour
    return *where, *way, *(json.dumps(each, sort_keys=True) for each in (frame.slots, frame.answers, frame.retracted))


def _note(seen, events):
    for event in events:
        if isinstance(event, MessageSent) and reveal(event.message) == "<>":
            seen.blank.add(event.action_name)
        elif isinstance(event, RouteChosen) and event.session_name == "random":
            seen.nodes.add(event.route.source)
            seen.rules.add(deciding_rule(event))
            seen.actions.update(each.type for each in event.actions if each.ran)
            seen.loops |= event.end_reason == "step_limit"
            if event.route.decided_by == "no_route" and not event.route.source.startswith("menu"):
                seen.stuck.add(event.route.source)


def _note_truths(seen, catalog, state, events):
    before = {f"context.{name}": value for name, value in state.context.items()}
    before |= {f"slots.{name}": value for frame in state.frames[:1] for name, value in frame.slots.items()}
    for moment in (each for each in moments(events, catalog) if each.is_root):
        rules = catalog.root.node(moment.node).rules
        came_to_rules = moment.event.route.step >= RoutingStep.RULE
        if came_to_rules and len(rules) > 1 and not any(each.interrupts for each in rules):
            values = before | moment.values  # a moment knows only the slots of its own turn
            slots = {name[6:]: value for name, value in values.items() if name.startswith("slots.") and value}
            scope = catalog.root.scope(NOW, slots, {})
            values |= {field: measured(field, scope) for field in catalog.root.dependencies.measures}
            holding = (each.holds_for({name: values.get(name) for name in each.compared}, UTC) for each in rules)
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
            shared = set(fields_in_order([one.condition])) & set(fields_in_order([other.condition]))
            if are_rivals and shared and len(cases - {(0, 0)}) == 3:
                yield "nodes", name, "next_nodes", later

"""`runtime.actions` on unknown values."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from scenarist.dialog.checks.symbolic.expressions import Evaluation, may_be_empty
from scenarist.dialog.checks.symbolic.step import Exchange, Step, fire, is_missing, was_fired
from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, Term, negate
from scenarist.dialog.checks.symbolic.usage import key_of, kind_of
from scenarist.dialog.checks.symbolic.values import WORD, Value, of_kind
from scenarist.dialog.checks.symbolic.view import View
from scenarist.dialog.checks.symbolic.world import Oddness
from scenarist.dialog.format.actions import Action, Call, End, Goto, Handoff, Say, Set, Stay, Webhook
from scenarist.dialog.format.comparing import is_empty
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.slots import FREE_TEXT_TYPES, Slot
from scenarist.dialog.format.values import Refusal, validate
from scenarist.dialog.runtime.compiled import action_fields

Request = tuple[Term, Action]
"""When an action asks for a route. A webhook asks for one by failing."""


class Progress(NamedTuple):
    """One way in which the actions can come to rest."""

    guard: Term
    view: View
    actions_done: int
    requests: list[Request]


def run_actions(step: Step) -> Iterator[Progress]:
    """The node's required slots are filled."""
    view, guard, terms = step.heard.copy(), step.guard, step.heard.terms
    actions, requests = step.node.actions, list[Request]()
    unasked = {f"slots.{name}": is_missing(view, name) for name in step.node.collect_slots}
    for index in range(step.place.actions_done, len(actions)):
        action, path = actions[index], (*step.path, "actions", index)
        leaves = isinstance(action, Goto | End | Call | Handoff)
        waits = terms.any(*(missing for field, missing in unasked.items() if leaves or field in action_fields(action)))
        stops = [(waits, index, requests)]
        step.mark_condition(view, terms.all(guard, negate(waits)), (*path, "condition"), action.condition)
        runs = view.holds(action.condition)
        if isinstance(action, Call | Handoff):
            stops.append((terms.all(runs, terms.any(*(asked for asked, _ in requests))), index, requests))
            stops.append((runs, index + 1, [*requests, (TRUE, action)]))
        elif isinstance(action, Webhook):
            key, fails = view.note(f"fired.{step.place.node}.{index}"), terms.unknown()
            view.world.wish(negate(fails), Oddness.DETOUR)
            stops.append((terms.all(runs, was_fired(view, key)), index, [*requests, (TRUE, Stay(type="stay"))]))
            stops.append((terms.all(runs, fails), index + 1, [(TRUE, action), *requests]))
        for stop, done, asked in stops:
            if isinstance(action, Webhook) and done > index:
                fire(view, key, runs)
                step.exchanges.append(Exchange(terms.all(guard, runs), action.endpoint, fails, {}))
            if (stopped := terms.all(guard, stop)) != FALSE:
                yield Progress(stopped, view.copy(), done, asked)
            guard = terms.all(guard, negate(stop))
        if isinstance(action, Goto | Stay | End):
            requests = [*requests, (runs, action)]
        else:
            _take_effect(step, view, terms.all(guard, runs), runs, path, action)
    if guard != FALSE:
        yield Progress(guard, view, len(actions), requests)


def _take_effect(step: Step, view: View, guard: Term, runs: Term, path: Path, action: Action) -> None:
    terms = view.terms
    match action:
        case Say():
            step.mark_template(view, guard, (*path, "message"), action.message)
        case Set(expression=str(source)):
            tree, evaluation = view.world.usage.expressions[source], Evaluation(view)
            step.mark_expression(view, guard, (*path, "expression"), tree)
            value = evaluation.value(tree)
            _store(step, view, terms.all(runs, negate(evaluation.failed)), action.field, value, may_be_empty(tree))
        case Set():
            _store(step, view, runs, action.field, _constant(view, action), is_empty(action.value))
        case Webhook():
            for field, place in action.save.items():
                key = key_of(view.scenario, field)
                if key in view.world.slots:
                    value = view.world.filled(key, view.world.unfilled(key, step.position), terms.unknown())
                else:
                    value = view.world.from_outside(key)
                view.world.wish(view.values.present(value), Oddness.DETAIL)
                step.exchanges[-1].saved[key] = (place, value)
                _write(step, view, runs, key, value, may_empty=True)


def _constant(view: View, action: Set) -> Value:
    slot = view.scenario.slots.get(action.field.removeprefix("slots.")) if action.field.startswith("slots.") else None
    if slot is None or is_empty(action.value):
        return view.values.constant(action.value)
    stored = validate(slot, action.value, view.scenario.language, date.min, {})
    return view.values.constant(action.value if isinstance(stored, Refusal) else stored, kind_of(slot) == WORD)


def _store(step: Step, view: View, runs: Term, field: str, value: Value, may_empty: bool) -> None:
    terms, values, world, key = view.terms, view.values, view.world, key_of(view.scenario, field)
    if key not in world.slots:
        _write(step, view, runs, key, value, may_empty)
        return
    slot, blank, now = world.slot(key), world.unfilled(key, step.position), view.get("system.now").amount
    kind, present = kind_of(slot), values.present(value)
    amount = terms.floor(value.amount) if slot.is_whole else value.amount
    is_whole = terms.relate(amount, "=", value.amount) if slot.value_type == "integer" else TRUE
    fits = terms.all(value.kinds[kind], is_whole, world.fits(key, amount, now, now))
    cases = [(negate(present), blank), (fits, of_kind(kind, amount))]
    accepted = fits
    if kind == WORD and not (value.amount in terms.constants and fits == TRUE and not slot.values_from):
        # Text is checked and tidied in ways that are not followed here, so it may become any valid value, or none.
        is_listed = slot.value_type == "yes_no" or bool(slot.values)
        as_it_is, changed = terms.unknown(), terms.unknown()
        world.wish(as_it_is, Oddness.UNTESTABLE)
        cases[1] = (kept := terms.all(fits, TRUE if is_listed or not _is_strict(slot) else as_it_is), cases[1][1])
        accepted = terms.any(kept, changed)
    stored = values.choose(cases, world.filled(key, blank) if kind == WORD else cases[1][1])
    _write(step, view, terms.all(runs, terms.any(negate(present), accepted)), key, stored, may_empty)


def _is_strict(slot: Slot) -> bool:
    return slot.value_type not in FREE_TEXT_TYPES or (slot.pattern, slot.min, slot.max) != (None, None, None)


def _write(step: Step, view: View, guard: Term, key: str, value: Value, may_empty: bool) -> None:
    view.store[key] = value if guard == TRUE else view.values.choose([(guard, value)], view.get(key))
    step.rewritten.add(key)
    if may_empty:
        step.emptied.add(key)

"""`runtime.actions` on unknown values. It works from what each action declares."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from scenarist.dialog.actions.base import Request, Source
from scenarist.dialog.checks.symbolic.expressions import Evaluation, may_be_empty
from scenarist.dialog.checks.symbolic.step import Exchange, Goal, SymbolicStep
from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, Term, negate
from scenarist.dialog.checks.symbolic.usage import key_of, kind_of
from scenarist.dialog.checks.symbolic.values import WORD, Value, of_kind
from scenarist.dialog.checks.symbolic.view import View
from scenarist.dialog.checks.symbolic.world import Oddness
from scenarist.dialog.format.fields import references
from scenarist.dialog.format.operators import is_empty
from scenarist.dialog.format.values import Refusal

Asked = list[tuple[Term, Request]]
"""The routes that actions ask for, each with when."""


class Progress(NamedTuple):
    """One way in which the actions can come to rest."""

    guard: Term
    view: View
    actions_done: int
    requests: Asked


def run_actions(step: SymbolicStep) -> Iterator[Progress]:
    """The node's required slots are filled."""
    view, guard, terms = step.heard.copy(), step.guard, step.heard.terms
    actions, requests = step.node.actions, Asked()
    missing = {name: view.is_missing(name) for name in step.node.collect_slots}

    def stop(test: Term, actions_done: int, asked: Asked) -> Iterator[Progress]:
        nonlocal guard
        if (stopped := terms.all(guard, test)) != FALSE:
            yield Progress(stopped, view.copy(), actions_done, asked)
        guard = terms.all(guard, negate(test))

    for index in range(step.place.actions_done, len(actions)):
        action, path = actions[index], (*step.path, "actions", index)
        yield from stop(terms.any(*(missing[name] for name in sorted(step.at.awaited[index]))), index, requests)
        step.mark_condition(view, guard, (*path, "condition"), action.condition)
        runs = view.holds(action.condition)
        for each in references(action, "template", path=path):
            if each.path[len(path)] != "reason":
                step.mark_template(view, terms.all(guard, runs), each.path, each.value)
        if action.request and action.request.pauses:
            yield from stop(terms.all(runs, terms.any(*(asked for asked, _ in requests))), index, requests)
            yield from stop(runs, index + 1, [*requests, (TRUE, action.request)])
            continue
        failures, saved = [(terms.unknown(), each) for each in action.failures], dict[str, tuple[str, Value]]()
        if endpoint := action.endpoint_called:
            key, fails = view.note(f"fired.{step.place.node}.{index}"), terms.any(*(test for test, _ in failures))
            yield from stop(terms.all(runs, view.was_fired(key)), index, [*requests, (TRUE, Request("stay"))])
            view.fire(key, runs)
            step.exchanges.append(exchange := Exchange(terms.all(guard, runs), endpoint, fails, saved))
            step.mark(Goal("call", path), exchange.guard)
            step.mark(Goal("failure", (*path, "on_error")), terms.all(exchange.guard, fails))
        for fails, failure in failures:
            view.world.wish(negate(fails), Oddness.DETOUR)
            yield from stop(terms.all(runs, fails), index + 1, [(TRUE, failure), *requests])
        for field, source in action.writes.items():
            if source.constants or source.expression is not None:
                _set(step, view, terms.all(guard, runs), runs, index, field, source)
            else:
                saved[key_of(view.scenario, field)] = source.path, _from_outside(step, view, runs, field)
        requests = [*requests, (runs, action.request)] if action.request else requests
    yield from stop(TRUE, len(actions), requests)


def _set(step: SymbolicStep, view: View, guard: Term, runs: Term, index: int, field: str, source: Source) -> None:
    terms, world, key = view.terms, view.world, key_of(view.scenario, field)
    if source.expression is None:
        *others, last = (_constant(view, field, each) for each in source.constants)
        value = view.values.choose([(terms.unknown(), each) for each in others], last)
        may_empty = any(map(is_empty, source.constants))
    else:
        tree, evaluation = world.usage.expressions[source.expression], Evaluation(view)
        step.mark_expression(view, guard, (*step.path, "actions", index, "expression"), tree)
        value, may_empty = evaluation.on_the_clock(tree), may_be_empty(tree)
        runs = terms.all(runs, negate(evaluation.failed))
    if key in world.slots:
        value, is_valid = _validated(step, view, key, value)
        runs = terms.all(runs, is_valid)
    # Correcting a slot that the action reads runs it again, which is the same as giving that answer at first.
    if key in world.collected and field not in step.at.action_fields[index]:
        value = _corrected(step, view, terms.all(guard, runs), key, value)
    view.write(key, value, runs, may_empty)


def _corrected(step: SymbolicStep, view: View, guard: Term, key: str, value: Value) -> Value:
    """The user may later replace the value. The engine then goes back to whatever read it, so it counts from here."""
    world, present = view.world, view.values.present(value)
    if present == FALSE or world.slot(key).type.is_consent:
        return value
    corrects, answer = view.terms.all(present, wanted := view.terms.unknown()), world.any_answer(key, step.position)
    world.wish(negate(wanted), Oddness.UNASKED)
    step.corrections.append((view.terms.all(guard, corrects), key, answer))
    return view.values.choose([(corrects, answer)], value)._replace(kinds=value.kinds)


def _from_outside(step: SymbolicStep, view: View, runs: Term, field: str) -> Value:
    world, key = view.world, key_of(view.scenario, field)
    is_slot = key in world.slots
    value = world.any_answer(key, step.position, view.terms.unknown()) if is_slot else world.from_outside(key)
    world.wish(view.values.present(value), Oddness.DETAIL)
    view.write(key, value, runs, may_empty=True)
    return value


def _constant(view: View, field: str, given: object) -> Value:
    slot = view.scenario.slots.get(field.removeprefix("slots.")) if field.startswith("slots.") else None
    if slot is None or is_empty(given):
        return view.values.constant(given)
    stored = slot.type.validate(given, view.scenario.language, date.min, {})
    return view.values.constant(given if isinstance(stored, Refusal) else stored, kind_of(slot) == WORD)


def _validated(step: SymbolicStep, view: View, key: str, value: Value) -> tuple[Value, Term]:
    """What the slot would hold, and when it takes the value."""
    terms, values, world = view.terms, view.values, view.world
    slot, blank, now = world.slot(key), world.unfilled(key, step.position), view.get("system.now").amount
    kind, empty = kind_of(slot), negate(values.present(value))
    amount = terms.floor(value.amount) if slot.type.is_whole else value.amount
    is_whole = terms.relate(amount, "=", value.amount) if slot.type.refuses_fractions else TRUE
    fits = terms.all(value.kinds[kind], is_whole, world.fits(key, amount, now, now))
    is_exact = kind != WORD and not slot.type.is_strict
    if is_exact or (kind == WORD and value.amount in terms.constants and fits == TRUE and not slot.values_from):
        return values.choose([(empty, blank)], of_kind(kind, amount)), terms.any(empty, fits)
    # It is checked and tidied in ways that are not followed here, so it may become any valid value, or none.
    as_it_is, changed = terms.unknown(), terms.unknown()
    world.wish(as_it_is, Oddness.UNTESTABLE)
    kept = terms.all(fits, TRUE if slot.type.words is not None or not slot.type.is_strict else as_it_is)
    stored = values.choose([(empty, blank), (kept, of_kind(kind, amount))], world.filled(key, blank))
    return stored, terms.any(empty, kept, changed)

"""`runtime.actions` on unknown values."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from scenarist.dialog.checks.symbolic.expressions import Evaluation, may_be_empty
from scenarist.dialog.checks.symbolic.step import Exchange, Goal, Step
from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, Term, negate
from scenarist.dialog.checks.symbolic.usage import key_of, kind_of
from scenarist.dialog.checks.symbolic.values import WORD, Value, of_kind
from scenarist.dialog.checks.symbolic.view import View
from scenarist.dialog.checks.symbolic.world import Oddness
from scenarist.dialog.format.actions import Action, Call, End, Goto, Handoff, Say, Set, Stay, Webhook
from scenarist.dialog.format.comparing import is_empty
from scenarist.dialog.format.slots import FREE_TEXT_TYPES, Slot
from scenarist.dialog.format.values import Refusal, validate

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
    missing = {name: view.is_missing(name) for name in step.node.collect_slots}

    def stop(test: Term, actions_done: int, asked: list[Request]) -> Iterator[Progress]:
        nonlocal guard
        if (stopped := terms.all(guard, test)) != FALSE:
            yield Progress(stopped, view.copy(), actions_done, asked)
        guard = terms.all(guard, negate(test))

    for index in range(step.place.actions_done, len(actions)):
        action, path = actions[index], (*step.path, "actions", index)
        yield from stop(terms.any(*(missing[name] for name in sorted(step.at.awaited[index]))), index, requests)
        step.mark_condition(view, guard, (*path, "condition"), action.condition)
        runs = view.holds(action.condition)
        match action:
            case Goto() | Stay() | End():
                requests = [*requests, (runs, action)]
            case Call() | Handoff():
                yield from stop(terms.all(runs, terms.any(*(asked for asked, _ in requests))), index, requests)
                yield from stop(runs, index + 1, [*requests, (TRUE, action)])
            case Say():
                step.mark_template(view, terms.all(guard, runs), (*path, "message"), action.message)
            case Set():
                _set(step, view, terms.all(guard, runs), runs, index, action)
            case Webhook():
                key, fails = view.note(f"fired.{step.place.node}.{index}"), terms.unknown()
                view.world.wish(negate(fails), Oddness.DETOUR)
                yield from stop(terms.all(runs, view.was_fired(key)), index, [*requests, (TRUE, Stay(type="stay"))])
                view.fire(key, runs)
                step.exchanges.append(exchange := Exchange(terms.all(guard, runs), action.endpoint, fails, {}))
                step.mark(Goal("call", path), exchange.guard)
                step.mark(Goal("failure", (*path, "on_error")), terms.all(exchange.guard, fails))
                yield from stop(terms.all(runs, fails), index + 1, [(TRUE, action), *requests])
                _save(step, view, runs, action, exchange)
    yield from stop(TRUE, len(actions), requests)


def _set(step: Step, view: View, guard: Term, runs: Term, index: int, action: Set) -> None:
    terms, world, key = view.terms, view.world, key_of(view.scenario, action.field)
    if action.expression is None:
        value, may_empty = _constant(view, action), is_empty(action.value)
    else:
        tree, evaluation = world.usage.expressions[action.expression], Evaluation(view)
        step.mark_expression(view, guard, (*step.path, "actions", index, "expression"), tree)
        value, may_empty = evaluation.on_the_clock(tree), may_be_empty(tree)
        runs = terms.all(runs, negate(evaluation.failed))
    if key in world.slots:
        value, is_valid = _validated(step, view, key, value)
        runs = terms.all(runs, is_valid)
    # Correcting a slot that the action reads runs it again, which is the same as giving that answer at first.
    if key in world.collected and action.field not in step.at.action_fields[index]:
        value = _corrected(step, view, terms.all(guard, runs), key, value)
    view.write(key, value, runs, may_empty)


def _corrected(step: Step, view: View, guard: Term, key: str, value: Value) -> Value:
    """The user may later replace the value. The engine then goes back to whatever read it, so it counts from here."""
    world, present = view.world, view.values.present(value)
    if present == FALSE or world.slot(key).value_type == "yes_no":
        return value
    corrects, answer = view.terms.all(present, wanted := view.terms.unknown()), world.any_answer(key, step.position)
    world.wish(negate(wanted), Oddness.UNASKED)
    step.corrections.append((view.terms.all(guard, corrects), key, answer))
    return view.values.choose([(corrects, answer)], value)._replace(kinds=value.kinds)


def _save(step: Step, view: View, runs: Term, action: Webhook, exchange: Exchange) -> None:
    world = view.world
    for field, place in action.save.items():
        key = key_of(view.scenario, field)
        is_slot = key in world.slots
        value = world.any_answer(key, step.position, view.terms.unknown()) if is_slot else world.from_outside(key)
        world.wish(view.values.present(value), Oddness.DETAIL)
        exchange.saved[key] = (place, value)
        view.write(key, value, runs, may_empty=True)


def _constant(view: View, action: Set) -> Value:
    slot = view.scenario.slots.get(action.field.removeprefix("slots.")) if action.field.startswith("slots.") else None
    if slot is None or is_empty(action.value):
        return view.values.constant(action.value)
    stored = validate(slot, action.value, view.scenario.language, date.min, {})
    return view.values.constant(action.value if isinstance(stored, Refusal) else stored, kind_of(slot) == WORD)


def _validated(step: Step, view: View, key: str, value: Value) -> tuple[Value, Term]:
    """What the slot would hold, and when it takes the value."""
    terms, values, world = view.terms, view.values, view.world
    slot, blank, now = world.slot(key), world.unfilled(key, step.position), view.get("system.now").amount
    kind, empty = kind_of(slot), negate(values.present(value))
    amount = terms.floor(value.amount) if slot.is_whole else value.amount
    is_whole = terms.relate(amount, "=", value.amount) if slot.value_type == "integer" else TRUE
    fits = terms.all(value.kinds[kind], is_whole, world.fits(key, amount, now, now))
    if kind != WORD or (value.amount in terms.constants and fits == TRUE and not slot.values_from):
        return values.choose([(empty, blank)], of_kind(kind, amount)), terms.any(empty, fits)
    # Text is checked and tidied in ways that are not followed here, so it may become any valid value, or none.
    is_listed = slot.value_type == "yes_no" or bool(slot.values)
    as_it_is, changed = terms.unknown(), terms.unknown()
    world.wish(as_it_is, Oddness.UNTESTABLE)
    kept = terms.all(fits, TRUE if is_listed or not _is_strict(slot) else as_it_is)
    stored = values.choose([(empty, blank), (kept, of_kind(WORD, amount))], world.filled(key, blank))
    return stored, terms.any(empty, kept, changed)


def _is_strict(slot: Slot) -> bool:
    return slot.value_type not in FREE_TEXT_TYPES or (slot.pattern, slot.min, slot.max) != (None, None, None)

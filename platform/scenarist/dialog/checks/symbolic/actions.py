"""`runtime.actions` on symbolic values. It works from what each action declares."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from scenarist.dialog.actions.base import RouteRequest, ValueSource
from scenarist.dialog.checks.symbolic.environment import Weight
from scenarist.dialog.checks.symbolic.expressions import Evaluation, may_be_empty
from scenarist.dialog.checks.symbolic.scope import SymbolicScope
from scenarist.dialog.checks.symbolic.step import EndpointCall, Goal, SymbolicStep
from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, Term, negate
from scenarist.dialog.checks.symbolic.usage import key_of, kind_of
from scenarist.dialog.checks.symbolic.values import EMPTY, WORD, Value, of_kind
from scenarist.dialog.format.fields import references
from scenarist.dialog.format.operators import is_empty
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlg.public import own_writes

Requests = list[tuple[Term, RouteRequest]]
"""The routes that actions request, each with its guard."""


class ActionsResult(NamedTuple):
    """One way in which running a node's actions can stop."""

    guard: Term
    scope: SymbolicScope
    actions_done: int
    requests: Requests


def run_actions(step: SymbolicStep, may_run: Term) -> Iterator[ActionsResult]:
    """Assumes that the node's required slots are filled."""
    scope, terms = step.heard.copy(), step.heard.terms
    guard = terms.all(step.guard, may_run)
    actions, requests = step.node.actions, Requests()
    missing = {name: scope.is_missing(name) for name in step.node.collect_slots}

    def stop(test: Term, actions_done: int, asked: Requests) -> Iterator[ActionsResult]:
        nonlocal guard
        if (stopped := terms.all(guard, test)) != FALSE:
            yield ActionsResult(stopped, scope.copy(), actions_done, asked)
        guard = terms.all(guard, negate(test))

    for index in range(step.place.actions_done, len(actions)):
        action, path = actions[index], (*step.path, "actions", index)
        yield from stop(terms.any(*(missing[name] for name in sorted(step.at.awaited[index]))), index, requests)
        step.check_condition(scope, guard, (*path, "condition"), action.condition)
        runs = scope.holds(action.condition)
        for each in references(action, "template", path=path):
            if each.path[len(path)] != "reason":
                step.check_template(scope, terms.all(guard, runs), each.path, each.value)
        pauses = action.request and action.request.pauses
        if pauses:  # it waits its turn behind a route that is already requested
            yield from stop(terms.all(runs, terms.any(*(asked for asked, _ in requests))), index, requests)
        # An earlier node's answer that is refused gets a correction, which is the same as giving it at first.
        own = [each for each in action.failures if each.outcome != "stay" or {*each.clear} <= missing.keys()]
        failures, saved = [(terms.unknown(), each) for each in own], dict[str, tuple[str, Value]]()
        fails = terms.any(*(test for test, _ in failures))
        if endpoint := action.endpoint_called:
            key = scope.state_key(f"fired.{step.place.node}.{index}")
            is_again = terms.all(runs, scope.was_fired(key))
            step.add_goal(Goal("call_again", path), terms.all(guard, is_again))
            yield from stop(is_again, index, [*requests, (TRUE, RouteRequest("stay"))])
            scope.fire(key, runs)
            from_failure = _store_writes(step, scope, guard, terms.all(runs, fails), index, action.writes_on_failure)
            is_refused = terms.all(fails, negate(failures[0][0]))
            call = EndpointCall(
                terms.all(guard, runs), endpoint, fails, saved, from_failure, is_refused, action.success
            )
            step.calls.append(call)
            step.add_goal(Goal("call", path), call.guard)
            step.add_goal(Goal("failure", (*path, "on_error")), terms.all(call.guard, failures[0][0]))
        elif failures:  # any other action may store before it fails
            _store_writes(step, scope, guard, terms.all(runs, fails, terms.unknown()), index, own_writes(action))
        for test, failure in failures:
            scope.env.prefer(negate(test), Weight.DETOUR)
            refused = failure.clear if failure.outcome == "stay" else ()
            for stopped in stop(terms.all(runs, test), 0 if refused else index + 1, [(TRUE, failure), *requests]):
                yield stopped._replace(scope=stopped.scope.cleared(refused, step.position))
        at_once = {field: source for field, source in action.writes_on_success.items() if field in own_writes(action)}
        saved |= _store_writes(step, scope, guard, runs, index, at_once)
        if action.request and pauses:
            yield from stop(runs, index + 1, [*requests, (TRUE, action.request)])
        elif action.request:
            requests = [*requests, (runs, action.request)]
    yield from stop(TRUE, len(actions), requests)


def passed_on(
    step: SymbolicStep, scope: SymbolicScope, guard: Term, expressions: dict[str, str], to: Scenario
) -> dict[str, Value]:
    """What a call passes in or out, by key. The expressions are the scope's, and their fields are those of `to`."""
    env, terms, passed = scope.env, scope.terms, {}
    for field, source in expressions.items():
        evaluation, key = Evaluation(scope), key_of(to, field)
        value = evaluation.stored_value(env.usage.expressions[source])
        is_kept, blank = negate(evaluation.failed), EMPTY
        if key in env.slots:
            (value, is_valid), blank = _validated(step, scope, key, value), env.unfilled(key, step.position)
            is_kept = terms.all(is_kept, is_valid)
        value = scope.values.choose([(is_kept, value)], blank)
        passed[key] = _corrected(step, scope, guard, key, value) if key in env.collected else value
    return passed


def _store_writes(
    step: SymbolicStep, scope: SymbolicScope, guard: Term, runs: Term, index: int, writes: dict[str, ValueSource]
) -> dict[str, tuple[str, Value]]:
    """Returns the values that have no declared source, as in `EndpointCall.saved`."""
    env, action, saved = scope.env, step.node.actions[index], {}
    for field, source in writes.items():
        if source.constants or source.expression is not None:
            _set(step, scope, scope.terms.all(guard, runs), runs, index, field, source)
            continue
        if (key := key_of(scope.scenario, field)) in env.slots:
            value = env.any_answer(key, step.position, scope.terms.unknown())
        else:
            value = env.stored_by(action, key)
        env.prefer(scope.values.present(value), Weight.DETAIL)
        scope.write(key, value, runs, may_empty=True)
        saved[key] = source.path, value
    return saved


def _set(
    step: SymbolicStep, scope: SymbolicScope, guard: Term, runs: Term, index: int, field: str, source: ValueSource
) -> None:
    terms, env, key = scope.terms, scope.env, key_of(scope.scenario, field)
    if source.expression is None:
        *others, last = (_constant(scope, field, each) for each in source.constants)
        value = scope.values.choose([(terms.unknown(), each) for each in others], last)
        may_empty = any(map(is_empty, source.constants))
    else:
        tree, evaluation = env.usage.expressions[source.expression], Evaluation(scope)
        paths = {each.value: each.path for each in references(step.node.actions[index], "expression")}
        step.check_expression(scope, guard, (*step.path, "actions", index, *paths.get(source.expression, ())), tree)
        value, may_empty = evaluation.stored_value(tree), may_be_empty(tree)
        runs = terms.all(runs, negate(evaluation.failed))
    if key in env.slots:
        value, is_valid = _validated(step, scope, key, value)
        runs = terms.all(runs, is_valid)
    # Correcting a slot that the action reads runs it again, which is the same as giving that answer at first.
    if key in env.collected and field not in step.at.action_fields[index]:
        value = _corrected(step, scope, terms.all(guard, runs), key, value)
    scope.write(key, value, runs, may_empty)


def _corrected(step: SymbolicStep, scope: SymbolicScope, guard: Term, key: str, value: Value) -> Value:
    """The stored value, or any that the user later corrects it to: the engine then runs again from here."""
    env, present = scope.env, scope.values.present(value)
    if present == FALSE or env.slot(key).type.is_consent:
        return value
    corrects, answer = scope.terms.all(present, wanted := scope.terms.unknown()), env.any_answer(key, step.position)
    env.prefer(negate(wanted), Weight.UNASKED)
    step.corrections.append((scope.terms.all(guard, corrects), key, answer))
    return scope.values.choose([(corrects, answer)], value)._replace(kinds=value.kinds)


def _constant(scope: SymbolicScope, field: str, given: object) -> Value:
    slot = scope.scenario.slot_of(field)
    if slot is None or is_empty(given):
        return scope.values.constant(given)
    stored = slot.type.validate(given, scope.scenario.language, date.min, {})
    return scope.values.constant(given if isinstance(stored, Refusal) else stored, kind_of(slot) == WORD)


def _validated(step: SymbolicStep, scope: SymbolicScope, key: str, value: Value) -> tuple[Value, Term]:
    """What the slot would hold, and the condition under which it accepts the value."""
    terms, values, env = scope.terms, scope.values, scope.env
    slot, blank, now = env.slot(key), env.unfilled(key, step.position), scope.get("system.now").amount
    kind, empty = kind_of(slot), negate(values.present(value))
    amount = terms.floor(value.amount) if slot.type.is_whole else value.amount
    is_whole = terms.relate(amount, "=", value.amount) if slot.type.refuses_fractions else TRUE
    fits = terms.all(value.kinds[kind], is_whole, env.fits(key, amount, now, now))
    is_strict = slot.type.is_strict or slot.type.reads_context or slot.many
    is_exact = kind != WORD and not is_strict
    is_valid_word = kind == WORD and value.amount in terms.constants and fits == TRUE
    if is_exact or (is_valid_word and not (slot.values_from or slot.many)):
        return values.choose([(empty, blank)], of_kind(kind, amount)), terms.any(empty, fits)
    # The type validates and normalises it in ways that are not encoded, so it may become any valid value, or none.
    as_it_is, changed = terms.unknown(), terms.unknown()
    env.prefer(as_it_is, Weight.UNTESTABLE)
    kept = terms.all(fits, TRUE if slot.type.words is not None or not is_strict else as_it_is)
    stored = values.choose([(empty, blank), (kept, of_kind(kind, amount))], env.filled(key, blank))
    return stored, terms.any(empty, kept, changed)

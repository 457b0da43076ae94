"""The values that a `call` passes to a scenario, and those that it keeps from it.

A meter that goes over its limit here stays over, which ends the step that follows.
"""

from contextlib import suppress

from scenarist.dialog.actions.base import store_results
from scenarist.dialog.format.operators import is_empty
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlg.failures import explain_failure
from scenarist.dialog.nlg.meter import OverLimit
from scenarist.dialog.nlg.templates import compile_expression
from scenarist.dialog.runtime.actions import ActionContext
from scenarist.dialog.runtime.step import Step


def pass_arguments(caller: Step, called: Step) -> None:
    """A value that its slot refuses is asked for. No correction undoes them, since they precede every visit."""
    arguments = caller.node.actions[caller.frame.actions_done - 1].arguments
    caller.scope.failures = called.scope.failures  # the caller's step is logged already
    with suppress(OverLimit):
        for name, source in arguments.items():
            given = compile_expression(source).evaluate(caller.scope)
            if is_empty(given) or name not in called.scenario.slots or name in called.at.consents:
                continue
            if isinstance(value := called.validate(name, given), Refusal):
                why = explain_failure(value.code, called.compiled.language)
                called.scope.failures.append(called.because("not_stored", label=called.labels([name]), why=why))
            else:
                called.store("slots", name, value)


def keep_results(caller: Step, called: Step) -> None:
    context = ActionContext(caller, caller.frame.actions_done - 1)
    with suppress(OverLimit):
        store_results(context, {field: called.frame.slots.get(name) for field, name in context.action.results.items()})

"""Call an endpoint that an administrator registered."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal

from scenarist.dialog.actions.base import BaseAction, Request, Source
from scenarist.dialog.format.fields import EndpointRef, Expression, NodeRef, OutputField, titled
from scenarist.dialog.i18n import Text
from scenarist.dialog.nlg.failures import explain_failure
from scenarist.dialog.nlg.meter import OverLimit, size_of
from scenarist.dialog.nlg.templates import compile_expression
from scenarist.dialog.runtime.events import WebhookCalled
from scenarist.dialog.runtime.inputs import WebhookCall

if TYPE_CHECKING:
    from scenarist.dialog.runtime.actions import ActionContext

NOT_CARRIED_OUT = re.compile(r"no_endpoint|no_response_set|unreachable|HTTP 4\d\d")  # after any other, nobody knows
ANSWERED = Text("The endpoint ‘{endpoint}’ answered the call from ‘{node}’.")
FAILED = Text("The call to the endpoint ‘{endpoint}’ failed: {why}.")


class Webhook(BaseAction):
    title, icon = Text("Call an endpoint"), "webhook"

    type: Literal["webhook"]
    endpoint: EndpointRef = titled("Endpoint")
    send: dict[str, Expression] = titled("Sends", {})
    """Key to expression."""
    save: dict[OutputField, str] = titled("Saves", {})
    """Field to dotted path in the response."""
    on_error: NodeRef | None = titled("If it fails, go to", None)
    read_only: bool = titled("Changes nothing", False)
    """The call changes nothing, so a correction may make it again."""

    @property
    def failures(self) -> list[Request]:
        return [Request("move" if self.on_error else "end", self.on_error, is_failure=True)]

    @property
    def writes(self) -> dict[str, Source]:
        return {field: Source(path=path) for field, path in self.save.items()}

    @property
    def changes_world(self) -> bool:
        return not self.read_only

    def run(self, context: "ActionContext") -> None:
        step, body = context.step, {}
        for key, source in self.send.items():
            body[key] = compile_expression(source).evaluate(step.scope)
            step.turn.meter.spend(log=len(key) + size_of(body[key]))
        result = step.turn.webhooks(WebhookCall(self.endpoint, body, bool(self.save), self.read_only))
        response, failure = result.response, result.failure
        step.turn.meter.log += size_of(response)  # a call that was made is logged, whatever the limit
        if self.changes_world and not NOT_CARRIED_OUT.fullmatch(failure or ""):
            context.seal("maybe_gone_through" if failure else "gone_through")
        if failure is None:
            why = context.word(ANSWERED, endpoint=self.endpoint)
            with suppress(OverLimit):
                why = context.log(ANSWERED, endpoint=self.endpoint)
        else:
            why = context.word(FAILED, endpoint=self.endpoint, why=explain_failure(failure, step.compiled.language))
        called = WebhookCalled(step.frame.scenario, step.at.name, self.endpoint, body, response, failure, why)
        step.turn.events.append(called)
        if failure is None:
            self._save(context, response)
        else:
            context.route(self.failures[0], why, "webhook_failed")

    def _save(self, context: "ActionContext", response: Any) -> None:
        # Context first: a slot's choices may come from it.
        for field, path in sorted(self.save.items(), key=lambda saved: saved[0].startswith("slots.")):
            if refused := context.store(field, follow_path(response, path)):
                context.store(field, None)  # an older answer must not pass for this one
                context.step.scope.failures.append(context.not_stored(field, refused))


def follow_path(value: Any, path: str) -> Any:
    for key in path.split(".") if path else ():
        if isinstance(value, list):
            value = value[int(key)] if key.isdecimal() and len(key) < 10 and int(key) < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value

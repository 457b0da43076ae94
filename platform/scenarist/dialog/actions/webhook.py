"""Call an endpoint that an administrator registered."""

import re
from contextlib import suppress
from datetime import tzinfo
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal

from jinja2 import TemplateSyntaxError
from msgspec.structs import replace

from scenarist.dialog.actions.base import BaseAction, RouteRequest, ValueSource, store_results
from scenarist.dialog.actions.json_path import follow_path, nest, split_path
from scenarist.dialog.actions.url_path import climbs, pieces_of, render_path
from scenarist.dialog.format.base import Scalar
from scenarist.dialog.format.fields import EndpointRef, Expression, NodeRef, OutputField, SlotRef, Template, titled
from scenarist.dialog.format.operators import compare, is_empty
from scenarist.dialog.format.problems import Path
from scenarist.dialog.i18n import Text
from scenarist.dialog.nlg.failures import NOT_SENT, explain_failure
from scenarist.dialog.nlg.meter import OverLimit, size_of
from scenarist.dialog.nlg.personal import mark
from scenarist.dialog.nlg.templates import compile_expression
from scenarist.dialog.runtime.events import WebhookCalled
from scenarist.dialog.runtime.inputs import WITHOUT_BODY, Method, WebhookCall, WebhookResult

if TYPE_CHECKING:
    from scenarist.dialog.checks.structure.report import Report
    from scenarist.dialog.runtime.actions import ActionContext

NOT_CARRIED_OUT = re.compile("|".join([*NOT_SENT, "declined", r"HTTP 4\d\d"]))  # after any other, nobody knows
# Other statuses are about the caller or the server, and not the answer.
REFUSING = ("declined", *(f"HTTP {status}" for status in (400, 404, 409, 410, 422)))
MAX_REFUSAL = 500  # characters; a longer text is a page or a stack trace
MAX_NESTING = 10

ANSWERED = Text("The endpoint ‘{endpoint}’ answered the call from ‘{node}’.")
FAILED = Text("The call to the endpoint ‘{endpoint}’ failed: {why}.")
REFUSED = Text("The endpoint ‘{endpoint}’ refused the answer for {label} ({why}), so it is asked again.")
NOT_ACCEPTED = Text("Sorry, that was not accepted.")
BAD_PATH = Text(
    "A path is added to the endpoint’s address, as in /orders/123. It holds only text and values, and no “..”."
)
NO_BODY = Text("A {method} call has no body, so nothing can be nested in it.")
BAD_NESTING = Text("“{name}” is empty, too deep, or overlaps another value that is sent.")
NOT_ASKED = Text("Only an answer that some node asks for can be refused.")
WOULD_REPEAT = Text(
    "After a refusal this node’s actions run again, and an earlier one must not run twice. Move it to another node."
)


class Webhook(BaseAction):
    title, icon = Text("Call an endpoint"), "webhook"

    type: Literal["webhook"]
    endpoint: EndpointRef = titled("Endpoint")
    method: Method = titled("Method", "POST")
    path: Template = titled("Path", "")
    """Added to the endpoint's URL. Each value is percent-encoded."""
    query: dict[str, Expression] = titled("Sends in the address", {})
    send: dict[str, Expression] = titled("Sends", {})
    """Key to expression. For GET and DELETE it goes in the query."""
    send_nested: dict[str, Expression] = titled("Sends, nested", {})
    """Dotted path in the body to expression."""
    save: dict[OutputField, str] = titled("Saves", {})
    """Field to dotted path in the response."""
    save_on_error: dict[OutputField, str] = titled("Saves from a failure", {})
    """Field to dotted path in `{"status": 404, "body": …}`."""
    success_path: str = titled("The response tells success in", "")
    """For an endpoint that answers a failure with 200: a dotted path in the response."""
    success_value: Scalar | None = titled("Value that means success", None)
    """What must be at `success_path`, by default true. With "", nothing must be there."""
    on_error: NodeRef | None = titled("If it fails, go to", None)
    refuses: SlotRef | None = titled("May refuse the answer to", None)
    """A slot that is asked again if the status is 400, 404, 409, 410 or 422, or the body says that it failed."""
    refusal_path: str = titled("Reason for a refusal", "")
    """Where the text to say is, as in `save_on_error`."""
    read_only: bool | None = titled("Changes nothing", None)
    """The call changes nothing, so a correction may make it again. By default, true for GET."""

    @property
    def failures(self) -> list[RouteRequest]:
        refusal = [RouteRequest("stay", None, [self.refuses], True)] if self.refuses else []
        return [RouteRequest("move" if self.on_error else "end", self.on_error, is_failure=True), *refusal]

    @property
    def success(self) -> dict[str, Any]:
        return {self.success_path: None if self._expected == "" else self._expected} if self.success_path else {}

    @property
    def _expected(self) -> Scalar:
        # With True as the field's default, an export would leave out 1, which Python takes for equal.
        return True if self.success_value is None else self.success_value

    @property
    def writes(self) -> dict[str, ValueSource]:
        return self.writes_on_failure | self.writes_on_success

    @property
    def writes_on_success(self) -> dict[str, ValueSource]:
        return {field: ValueSource(path=path) for field, path in self.save.items()}

    @property
    def writes_on_failure(self) -> dict[str, ValueSource]:
        return {field: ValueSource(path=path) for field, path in self.save_on_error.items()}

    @property
    def changes_world(self) -> bool:
        return self.method != "GET" if self.read_only is None else not self.read_only

    def run(self, context: "ActionContext") -> None:
        step, path = context.step, render_path(self.path, context.step.scope)
        query, body = _evaluated(context, self.query), _evaluated(context, self.send)
        if self.method in WITHOUT_BODY:
            query, body = query | body, {}
        else:
            body |= nest(_evaluated(context, self.send_nested))
        call = WebhookCall(
            self.endpoint,
            body,
            bool(self.save or self.success_path),
            not self.changes_world,
            self.method,
            path or "",
            query,
        )
        result = WebhookResult(failure="bad_path") if path is None else step.turn.webhooks(call)
        response, failure = result.response, result.failure or self._failure_in(result.response, step.scope.zone)
        step.turn.meter.log += size_of(response)  # a call that was made is logged, whatever the limit
        if self.changes_world and not NOT_CARRIED_OUT.fullmatch(failure or ""):
            context.seal("maybe_gone_through" if failure else "gone_through")
        refused = self._refused_slot(context, failure)
        if failure is None:
            why = context.word(ANSWERED, endpoint=self.endpoint)
            with suppress(OverLimit):
                why = context.log(ANSWERED, endpoint=self.endpoint)
        elif refused:
            said, label = explain_failure(failure, step.compiled.language), step.scenario.slot_label(refused)
            why = context.word(REFUSED, endpoint=self.endpoint, why=said, label=label)
        else:
            why = context.word(FAILED, endpoint=self.endpoint, why=explain_failure(failure, step.compiled.language))
        called = WebhookCalled(step.frame.scenario, step.at.name, self.endpoint, body, response, result.failure, why)
        step.turn.events.append(replace(called, method=self.method, path=call.path, query=query))
        if failure is None:
            return _save(context, self.save, response)
        error = {"status": result.status if result.failure else 200, "body": response}
        _save(context, self.save_on_error, error)
        if refused:
            self._ask_again(context, refused, error, why)
        if refused and refused not in step.node.collect_slots:  # it is retracted, and clearing it would forget that
            return context.route(RouteRequest("stay", is_failure=True), why)
        return context.route(self.failures[bool(refused)], why, "webhook_failed")

    def _failure_in(self, response: Any, zone: tzinfo) -> str | None:
        """A response that tells neither success nor a reason may be anything, such as a proxy's page."""
        if not self.success_path:
            return None
        found = follow_path(response, self.success_path)
        if self.success_value == "":
            return None if is_empty(found) or found is False or found == {} else "declined"
        if compare("equals", found, self._expected, zone):
            return None
        has_reason = self.refusal_path and follow_path({"body": response}, self.refusal_path) is not None
        return "declined" if found is not None or has_reason else "no_verdict"

    def _refused_slot(self, context: "ActionContext", failure: str | None) -> str | None:
        """Each refusal uses up one of the node's `max_turns`, and the last is an ordinary failure."""
        frame = context.step.frame
        is_refused = failure in REFUSING and self.refuses is not None and context.can_take_back(self.refuses)
        return self.refuses if is_refused and frame.failures + 1 < context.step.node.params.max_turns else None

    def _ask_again(self, context: "ActionContext", name: str, error: dict[str, Any], why: str) -> None:
        step, given = context.step, follow_path(error, self.refusal_path)
        is_sayable = isinstance(given, str) and 0 < len(given.strip()) <= MAX_REFUSAL
        text = mark(given.strip()) if is_sayable else context.word(NOT_ACCEPTED)
        step.says.append(replace(step.message("", why), message=text, kind="notice", verbatim=True))
        step.frame.failures += 1
        context.take_back(name)

    def check(self, report: "Report", path: Path) -> None:
        with suppress(TemplateSyntaxError):  # reported as any template is
            pieces = pieces_of(self.path)
            if pieces is None or climbs("x".join(pieces[::2]).partition("?")[0]) or re.match(r"\w+://", pieces[0]):
                report.error("bad_action", (*path, "path"), BAD_PATH)
        if self.send_nested and self.method in WITHOUT_BODY:
            report.error("bad_action", (*path, "send_nested"), NO_BODY, method=self.method)
        places = sorted([*([key] for key in self.send), *map(split_path, self.send_nested)])
        bad = [inner for outer, inner in pairwise(places) if inner[: len(outer)] == outer]
        bad += [keys for keys in map(split_path, self.send_nested) if not (0 < len(keys) <= MAX_NESTING and all(keys))]
        for keys in bad[:1]:
            report.error("bad_action", (*path, "send_nested"), BAD_NESTING, name=".".join(keys)[:80])
        if self.refuses:
            self._check_refusal(report, path)

    def _check_refusal(self, report: "Report", path: Path) -> None:
        node = report.nodes.get(str(path[1])) if path else None
        if node is None or not any(self.refuses in each.collect_slots for each in report.nodes.values()):
            report.error("bad_action", (*path, "refuses"), NOT_ASKED)
        elif any(each.changes_world or (each.request and each.request.pauses) for each in node.actions[: int(path[3])]):
            report.error("bad_action", (*path, "refuses"), WOULD_REPEAT)


def _evaluated(context: "ActionContext", expressions: dict[str, str]) -> dict[str, Any]:
    values = {}
    for key, source in expressions.items():
        values[key] = compile_expression(source).evaluate(context.step.scope)
        context.step.turn.meter.spend(log=len(key) + size_of(values[key]))
    return values


def _save(context: "ActionContext", paths: dict[str, str], response: Any) -> None:
    store_results(context, {field: follow_path(response, path) for field, path in paths.items()})

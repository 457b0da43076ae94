"""Pass the session to an operator."""

from typing import TYPE_CHECKING, Literal

from scenarist.dialog.actions.base import BaseAction, RouteRequest, ValueSource
from scenarist.dialog.format.fields import titled
from scenarist.dialog.i18n import Text

if TYPE_CHECKING:
    from scenarist.dialog.runtime.actions import ActionContext


class Handoff(BaseAction):
    title, icon = Text("Hand to a person"), "support_agent"
    help = Text("If nobody comes, this node goes on. A rule can read what happened in “Handoff result”.")

    type: Literal["handoff"]
    timeout_seconds: int = titled("Wait (seconds)", 300, ge=1, le=30 * 86400)
    """How long to wait for an operator. Afterwards `context.handoff` is `timed_out` or `returned`."""

    @property
    def request(self) -> RouteRequest:
        return RouteRequest("handoff")

    @property
    def writes(self) -> dict[str, ValueSource]:
        return {"context.handoff": ValueSource(("timed_out", "returned"))}

    def run(self, context: "ActionContext") -> None:
        context.route(self.request, context.log(Text("‘{node}’ passes the session to a person.")))

"""The actions that only ask for a route. Later actions still run: an end wins, and otherwise the first."""

from typing import TYPE_CHECKING, Literal

from scenarist.dialog.actions.base import BaseAction, RouteRequest
from scenarist.dialog.format.fields import NodeRef, SlotRef, titled
from scenarist.dialog.i18n import Text

if TYPE_CHECKING:
    from scenarist.dialog.runtime.actions import ActionContext


class Goto(BaseAction):
    title, icon = Text("Go to"), "arrow_forward"

    type: Literal["goto"]
    target: NodeRef = titled("Go to")
    clear: list[SlotRef] = titled("Asks again", [])

    @property
    def request(self) -> RouteRequest:
        return RouteRequest("move", self.target, self.clear)

    def run(self, context: "ActionContext") -> None:
        target = context.step.scenario.node_label(self.target)
        context.route(self.request, context.log(Text("An action of ‘{node}’ goes to ‘{target}’."), target=target))


class Stay(BaseAction):
    title, icon = Text("Wait for a reply"), "pause"
    help = Text("The rules are tried after the person's next message.")

    type: Literal["stay"]

    @property
    def request(self) -> RouteRequest:
        return RouteRequest("stay")

    def run(self, context: "ActionContext") -> None:
        context.route(self.request, context.log(Text("An action of ‘{node}’ waits for the user.")))


class End(BaseAction):
    title, icon = Text("Stop the conversation"), "stop_circle"
    help = Text("The session ends without being completed.")

    type: Literal["end"]

    @property
    def request(self) -> RouteRequest:
        return RouteRequest("end")

    def run(self, context: "ActionContext") -> None:
        context.route(self.request, context.log(Text("An action of ‘{node}’ ends the scenario.")))

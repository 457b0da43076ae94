"""Run another scenario, with slots of its own, and then go on here."""

from typing import TYPE_CHECKING, Literal

from scenarist.dialog.actions.base import BaseAction, Request
from scenarist.dialog.format.fields import ScenarioRef, titled
from scenarist.dialog.i18n import Text

if TYPE_CHECKING:
    from scenarist.dialog.runtime.actions import ActionContext


class Call(BaseAction):
    title, icon = Text("Run a scenario"), "account_tree"
    help = Text("Its published revision runs to its end, and then this node goes on.")

    type: Literal["call"]
    scenario: ScenarioRef = titled("Scenario")

    @property
    def request(self) -> Request:
        return Request("call", self.scenario)

    def run(self, context: "ActionContext") -> None:
        if called := context.step.turn.catalog.scenarios.get(self.scenario):
            why = context.log(Text("‘{node}’ calls the scenario ‘{other}’."), other=called.scenario.title)
            context.route(self.request, why)
        else:
            why = context.log(Text("The scenario ‘{other}’ is not part of this session."), other=self.scenario)
            context.route(Request("end", is_failure=True), why, "scenario_missing")

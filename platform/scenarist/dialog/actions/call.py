"""Run another scenario, with slots of its own, and then go on here."""

from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from scenarist.dialog.actions.base import BaseAction, RouteRequest, ValueSource
from scenarist.dialog.format.base import Name
from scenarist.dialog.format.fields import Expression, OutputField, ScenarioRef, titled
from scenarist.dialog.format.problems import Path
from scenarist.dialog.i18n import Text
from scenarist.dialog.nlg.templates import BadTemplate, compile_expression

if TYPE_CHECKING:
    from scenarist.dialog.checks.structure.report import Report
    from scenarist.dialog.runtime.actions import ActionContext

NO_SUCH_SLOT = Text("The scenario “{other}” has no slot “{name}”.")
WOULD_SHOW = Text("This passes a sensitive answer to “{name}”, which the log would show. Mark that slot sensitive too.")


class Call(BaseAction):
    title, icon = Text("Run a scenario"), "account_tree"
    help = Text("Its published revision runs to its end, and then this node goes on.")

    type: Literal["call"]
    scenario: ScenarioRef = titled("Scenario")
    given: dict[Name, Expression] = titled("Starts it with", {}, alias="with")
    """Slot of that scenario to expression. It does not ask for those."""
    save: dict[OutputField, str] = titled("Saves", {})
    """Field to slot of that scenario, once it completes."""

    @property
    def request(self) -> RouteRequest:
        return RouteRequest("call", self.scenario)

    @property
    def arguments(self) -> dict[str, str]:
        return self.given

    @property
    def results(self) -> dict[str, str]:
        return self.save

    @property
    def writes_on_success(self) -> dict[str, ValueSource]:
        return {}

    def run(self, context: "ActionContext") -> None:
        if called := context.step.turn.catalog.scenarios.get(self.scenario):
            why = context.log(Text("‘{node}’ calls the scenario ‘{other}’."), other=called.scenario.title)
            context.route(self.request, why)
        else:
            why = context.log(Text("The scenario ‘{other}’ is not part of this session."), other=self.scenario)
            context.route(RouteRequest("end", is_failure=True), why, "scenario_missing")

    def check(self, report: "Report", path: Path) -> None:
        if (called := (report.library or {}).get(self.scenario)) is None:
            return
        named = {("with", name): name for name in self.given} | {("save", key): name for key, name in self.save.items()}
        for place, name in named.items():
            if name not in called.slots:
                report.error("unknown_slot", (*path, *place), NO_SUCH_SLOT, True, other=called.title, name=name[:64])
        sensitive = {f"slots.{name}" for name, slot in report.slots.items() if slot.sensitive}
        for name, source in self.given.items():
            is_shown = (slot := called.slots.get(name)) and slot.type.is_public and not slot.sensitive
            with suppress(BadTemplate):  # reported as any expression is
                if is_shown and compile_expression(source).fields & sensitive:
                    report.error("bad_action", (*path, "with", name), WOULD_SHOW, name=called.slot_label(name))

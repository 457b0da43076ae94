"""What an action declares. The engine runs it, and the checks, the prover and the studio work from the rest."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from scenarist.dialog.format.base import Part
from scenarist.dialog.format.conditions import Condition, fields_read
from scenarist.dialog.format.fields import Template, references, titled
from scenarist.dialog.format.measures import source_of
from scenarist.dialog.format.problems import Path
from scenarist.dialog.i18n import Text
from scenarist.dialog.nlg.templates import compile_expression, compile_template

if TYPE_CHECKING:
    from scenarist.dialog.checks.structure.report import Report
    from scenarist.dialog.runtime.actions import ActionContext


class RouteRequest(NamedTuple):
    """A route that an action asks for."""

    outcome: Literal["move", "stay", "end", "call", "handoff"]
    target: str | None = None
    """The node to move to, or the scenario to call."""
    clear: Sequence[str] = ()
    """If a failure stays and clears, the node's actions start over."""
    is_failure: bool = False
    """It comes before other requests, and no later action runs."""

    @property
    def pauses(self) -> bool:
        return self.outcome in ("call", "handoff")


class ValueSource(NamedTuple):
    """Where a stored value comes from. With no constants and no expression, it may be anything, and is personal."""

    constants: tuple[Any, ...] = ()
    expression: str | None = None
    path: str = ""
    """In an endpoint's response."""


class BaseAction(Part):
    title: ClassVar[Text]
    icon: ClassVar[str] = "bolt"
    """A Material Symbol, for the studio."""
    help: ClassVar[Text | None] = None

    type: str = titled("Kind")
    condition: Condition | None = titled("Condition", None)
    reason: Template = titled("Reason for the log", "")

    @abstractmethod
    def run(self, context: "ActionContext") -> None:
        """Does it, and gives the log its reason. It stores only its `writes`, and routes only as it declares."""

    def check(self, report: "Report", path: Path) -> None:
        """What its fields' own marks do not already check."""

    @property
    def request(self) -> RouteRequest | None:
        """The route that it asks for whenever it runs."""
        return None

    @property
    def success(self) -> dict[str, Any]:
        """What its endpoint's response must hold to count as a success, by dotted path."""
        return {}

    @property
    def failures(self) -> list[RouteRequest]:
        """The routes that it may take instead. By default, a move to any other node that it names."""
        own = self.request and self.request.target
        return [RouteRequest("move", each.value, (), True) for each in references(self, "node") if each.value != own]

    @property
    def writes(self) -> dict[str, ValueSource]:
        return {each.value: ValueSource() for each in references(self, "output")}

    @property
    def writes_on_success(self) -> dict[str, ValueSource]:
        """Those of `writes` that it stores at once, if it does not fail."""
        return self.writes

    @property
    def writes_on_failure(self) -> dict[str, ValueSource]:
        """Those of `writes` that a call to an endpoint stores when it fails."""
        return {}

    @property
    def arguments(self) -> dict[str, str]:
        """The slots that the scenario which it calls starts with, each with its expression."""
        return {}

    @property
    def results(self) -> dict[str, str]:
        """Those of `writes` that are stored once that scenario completes, each with the slot that it comes from."""
        return {}

    @property
    def uses(self) -> frozenset[str]:
        """The fields whose values it says, stores or sends."""
        fields = set[str]()
        for each in references(self, "template", "expression", "input", "slot"):
            if each.kind in ("template", "expression") and each.path[0] != "reason":
                fields |= (compile_template if each.kind == "template" else compile_expression)(each.value).fields
            elif each.path[0] not in ("reason", "condition", "clear"):
                fields.add(source_of(each.value) if each.kind == "input" else f"slots.{each.value}")
        return frozenset(fields)

    @property
    def reads(self) -> frozenset[str]:
        return self.uses | fields_read(self.condition)

    @property
    def endpoint_called(self) -> str | None:
        """An endpoint is called at most once in a turn by one action."""
        return next((each.value for each in references(self, "endpoint")), None)

    @property
    def changes_world(self) -> bool:
        """Whether a correction must never run it again."""
        return self.endpoint_called is not None

    @property
    def only_speaks(self) -> bool:
        return not (self.request or self.failures or self.writes or self.endpoint_called)


def store_results(context: "ActionContext", values: dict[str, Any]) -> None:
    # Context first: a slot's choices may come from it.
    for field in sorted(values, key=lambda field: field.startswith("slots.")):
        if refused := context.store(field, values[field]):
            context.store(field, None)  # an older answer must not pass for this one
            context.step.scope.failures.append(context.not_stored(field, refused))

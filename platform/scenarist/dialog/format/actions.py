"""Actions: what a node does, once per visit."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from scenarist.dialog.format.base import Name, Part
from scenarist.dialog.format.conditions import Condition


class BaseAction(Part):
    type: str
    condition: Condition | None = None
    reason: str = ""
    """A template for the log."""


class Say(BaseAction):
    type: Literal["say"]
    message: str


class Set(BaseAction):
    type: Literal["set"]
    field: str
    value: JsonValue = None
    """With neither a value nor an expression, the field is cleared."""
    expression: str | None = None


class Goto(BaseAction):
    type: Literal["goto"]
    target: Name
    clear: list[Name] = []


class Stay(BaseAction):
    type: Literal["stay"]


class End(BaseAction):
    type: Literal["end"]


class Webhook(BaseAction):
    type: Literal["webhook"]
    endpoint: Name
    send: dict[str, str] = {}
    """Key to expression."""
    save: dict[str, str] = {}
    """Field to dotted path in the response."""
    on_error: Name | None = None
    read_only: bool = False
    """The call changes nothing, so a correction may make it again."""


class Call(BaseAction):
    type: Literal["call"]
    scenario: Name


class Handoff(BaseAction):
    type: Literal["handoff"]
    timeout_seconds: int = Field(default=300, ge=1, le=30 * 86400)
    """How long to wait for an operator. Afterwards `context.handoff` is `timed_out` or `returned`."""


Action = Annotated[Say | Set | Goto | Stay | End | Webhook | Call | Handoff, Field(discriminator="type")]

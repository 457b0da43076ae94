"""The chat API's bodies."""

from typing import Annotated, Any, Literal, Self
from uuid import UUID

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError

from scenarist.dialog.format.base import Name, SlotValue
from scenarist.dialog.format.tests import Status
from scenarist.dialog.format.values import MAX_TEXT, clean
from scenarist.dialog.runtime.events import Category

MAX_TURN = 2**31 - 1000  # what the database's integers hold


def _without_nul(value: object) -> object:
    if isinstance(value, str) and "\x00" in value:
        raise PydanticCustomError("null_characters_not_allowed", "Text cannot contain a NUL character")
    return value


Text = Annotated[str, AfterValidator(_without_nul)]
UserId = Annotated[str, Field(min_length=1, max_length=256), AfterValidator(_without_nul)]
Value = Annotated[Any, AfterValidator(_without_nul)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class Said(Body):
    text: Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(_without_nul)] | None = None
    """What the person typed."""
    slots: dict[Name, Value] | None = None
    """Values by slot name, such as a button's. Each is validated like a typed one."""

    @property
    def is_silent(self) -> bool:
        return not self.slots and not clean(self.text or "")


class NewSession(Said):
    scenario: Name | None = None
    assistant: Name | None = None
    context: dict[Name, Value] | None = None
    user_id: UserId | None = None

    @model_validator(mode="after")
    def _names_one(self) -> Self:
        if (self.scenario is None) == (self.assistant is None):
            raise PydanticCustomError("required", "Give either scenario or assistant")
        return self


class NewMessage(Said):
    reply_to: int | None = Field(default=None, ge=1, le=MAX_TURN)
    """The turn that this answers. If the session has moved past it, the result is 409 `stale`."""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.is_silent:
            raise PydanticCustomError("required", "Give text, slots or both")
        return self


class User(Body):
    user_id: UserId


class TurnsQuery(BaseModel):
    after: int = Field(default=0, ge=0, le=MAX_TURN)
    wait: float = Field(default=0, ge=0, le=25)


class LogQuery(BaseModel):
    category: Category | None = None
    after: int = Field(default=0, ge=0, le=MAX_TURN)
    limit: int = Field(default=200, ge=1, le=1000)


# These only describe the responses.


class Button(BaseModel):
    label: str
    slots: dict[str, SlotValue] | None = None
    text: str | None = None


class BotMessage(BaseModel):
    text: str
    buttons: list[Button]
    sender: Literal["operator"] | None = Field(default=None, alias="from")


class Turn(BaseModel):
    session_id: UUID
    turn: int
    scenario: str | None
    assistant: str | None
    revision: int
    status: Status
    end_reason: str | None
    node: str | None
    asking: str | None
    messages: list[BotMessage]
    slots: dict[str, SlotValue]
    context: dict[str, Any]


class Queued(BaseModel):
    session_id: UUID
    turn: int


class Turns(BaseModel):
    results: list[Turn]


class LogEntry(BaseModel):
    number: int
    turn: int
    category: Category
    event: str
    session_name: str
    timestamp: str
    data: dict[str, Any]


class LogPage(BaseModel):
    results: list[LogEntry]
    next: str | None


class Erasure(BaseModel):
    sessions: int

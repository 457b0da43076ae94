"""The chat API's bodies."""

from functools import cache, reduce
from operator import or_
from types import GenericAlias, UnionType
from typing import Annotated, Any, Literal, Self, get_args, get_origin
from uuid import UUID

import msgspec
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model, model_validator
from pydantic_core import PydanticCustomError

from scenarist.dialog.format.base import Name
from scenarist.dialog.format.values import MAX_TEXT, clean
from scenarist.dialog.runtime.events import Category, MessageSent
from scenarist.dialog.runtime.reply import Reply, message_parts
from scenarist.dialog.runtime.rich.reply import InlineLink, ShownCard

MAX_TURN = 2**31 - 1000  # what the database's integers hold


def _without_nul(value: object) -> object:
    if isinstance(value, str) and "\x00" in value:
        raise PydanticCustomError("null_characters_not_allowed", "Text cannot contain a NUL character")
    if isinstance(value, list | dict):
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            _without_nul(part)
    return value


TextWithoutNul = Annotated[str, AfterValidator(_without_nul)]
UserId = Annotated[str, Field(min_length=1, max_length=256), AfterValidator(_without_nul)]
LanguageTag = Annotated[str, Field(pattern=r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8}){0,4}$")]
ValueWithoutNul = Annotated[Any, AfterValidator(_without_nul)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class UserInput(Body):
    text: Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(_without_nul)] | None = None
    """What the person typed."""
    slots: dict[Name, ValueWithoutNul] | None = None
    """Values by slot name, such as a button's. Each is validated like a typed one."""
    language: LanguageTag | None = None
    """Such as `en` or `en-GB`. One that the scenario has no translation for is ignored."""

    @property
    def is_silent(self) -> bool:
        return not self.slots and not clean(self.text or "")


class NewSession(UserInput):
    scenario: Name | None = None
    assistant: Name | None = None
    context: dict[Name, ValueWithoutNul] | None = None
    user_id: UserId | None = None

    @model_validator(mode="after")
    def _names_one(self) -> Self:
        if (self.scenario is None) == (self.assistant is None):
            raise PydanticCustomError("required", "Give either scenario or assistant")
        return self


class NewMessage(UserInput):
    reply_to: int | None = Field(default=None, ge=1, le=MAX_TURN)
    """The turn that this answers. If the session has moved past it, the result is 409 `stale`."""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.is_silent and not self.language:
            raise PydanticCustomError("required", "Give text, slots or both")
        return self


class UserMessage(NewSession):
    context: dict[Name, ValueWithoutNul] | None = None
    """Used only if the message opens a session."""
    user_id: UserId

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


# The rest only describe responses, for the OpenAPI schema.


def _as_pydantic(annotation: Any) -> Any:
    """Replace each msgspec struct in a type with a pydantic model, which drf-spectacular can describe."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _as_pydantic(arguments[0])
    if origin in (list, tuple, dict):
        return origin[tuple(map(_as_pydantic, arguments))]
    if origin is UnionType:
        return reduce(or_, map(_as_pydantic, arguments))
    if isinstance(annotation, type) and issubclass(annotation, msgspec.Struct):
        return _struct_model(annotation)
    return annotation


@cache  # two models of one name would clash in the schema
def _struct_model(struct: Any) -> Any:
    return _model(struct.__name__, _fields_of(struct))


def _model(name: str, fields: dict[str, Any]) -> Any:
    return create_model(name, **fields)


def _field(field: msgspec.structs.FieldInfo, is_required: bool) -> tuple[Any, Any]:
    default = None if field.default is msgspec.NODEFAULT else field.default
    return _as_pydantic(field.type), ... if is_required else default


def _fields_of(struct: type[msgspec.Struct]) -> dict[str, Any]:
    return {field.encode_name: _field(field, field.required) for field in msgspec.structs.fields(struct)}


def message_schema(event_class: type[MessageSent]) -> Any:
    parts = {part.key: _field(field, part.required) for field, part in message_parts(event_class)}
    parts["cards"] = _as_pydantic(tuple[ShownCard, ...]), ()
    parts |= {"body": (str | None, None), "inline_links": (_as_pydantic(tuple[InlineLink, ...]), ())}
    return _model("BotMessage", parts | {"from": (Literal["operator"] | None, None)})


_messages = GenericAlias(list, message_schema(MessageSent))
TurnSchema = _model("Turn", {"session_id": UUID, "revision": int} | _fields_of(Reply) | {"messages": _messages})
TurnListSchema = _model("Turns", {"results": GenericAlias(list, TurnSchema)})


class Queued(BaseModel):
    session_id: UUID
    turn: int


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

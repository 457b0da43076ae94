"""What the format's fields hold, and the walks that find them.

Checks, renaming, deleting, the list of changes and the studio all work from these marks, so a new field needs only
its mark and its title.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from pydantic import Field

from scenarist.dialog.format.base import Name, Part
from scenarist.dialog.format.problems import Path
from scenarist.dialog.i18n import Text

Kind = Literal["text", "template", "expression", "node", "slot", "input", "output", "scenario", "endpoint"]


@dataclass(frozen=True)
class Holds:
    kind: Kind


Translatable = Annotated[str, Holds("text")]
"""Plain words that people read."""
Template = Annotated[str, Holds("template")]
Expression = Annotated[str, Holds("expression")]
NodeRef = Annotated[Name, Holds("node")]
SlotRef = Annotated[Name, Holds("slot")]
ScenarioRef = Annotated[Name, Holds("scenario")]
EndpointRef = Annotated[Name, Holds("endpoint")]
InputField = Annotated[str, Holds("input")]
"""A field that is read, such as `slots.age` or `system.today`."""
OutputField = Annotated[str, Holds("output")]
"""A slot or a context key that is written."""


def titled(title: str, default: Any = ..., **limits: Any) -> Any:
    """A field, with what authors call it."""
    return Field(default, title=Text(title), **limits)


class Spec(NamedTuple):
    """One field of a model."""

    attribute: str
    title: Text | None
    default: Any
    kind: Kind | None
    """Of its value, or of each item."""
    key_kind: Kind | None
    models: tuple[type[Part], ...]
    """The models that it may hold."""


class Reference(NamedTuple):
    path: Path
    kind: Kind
    value: str
    is_key: bool = False


def references(part: Part, *kinds: Kind, path: Path = ()) -> Iterator[Reference]:
    """Each value of these kinds in the part, at any depth and in the document's order."""
    for key, spec in _leading_to(type(part), kinds):
        if (value := getattr(part, spec.attribute)) != spec.default:
            yield from _references_in(value, spec, kinds, (*path, key))


def walk(part: Part, path: Path = ()) -> Iterator[tuple[Path, Part]]:
    """The part and every part in it, in the document's order."""
    yield path, part
    for key, spec in specs(type(part)).items():
        if not (value := spec.models and getattr(part, spec.attribute)):
            continue
        if isinstance(value, dict | list):
            for index, each in value.items() if isinstance(value, dict) else enumerate(value):
                yield from walk(each, (*path, key, index)) if type(each) in spec.models else ()
        else:
            yield from walk(value, (*path, key))


@cache
def specs(model: type[Part]) -> dict[str, Spec]:
    """By the key in the JSON."""
    hints, found = get_type_hints(model, include_extras=True), {}
    for name, field in model.model_fields.items():
        inner = list(_flattened(hints[name]))
        keys = [each for hint in inner if get_origin(hint) is dict for each in _flattened(get_args(hint)[0])]
        key_kind = next((each.kind for each in keys if isinstance(each, Holds)), None)
        kind = next((each.kind for each in inner if isinstance(each, Holds) and each not in keys), None)
        models = tuple(each for each in inner if isinstance(each, type) and issubclass(each, Part))
        title = field.title if isinstance(field.title, Text) else None
        found[field.alias or name] = Spec(name, title, field.default, kind, key_kind, models)
    return found


def models_in(*roots: type[Part]) -> list[type[Part]]:
    """These models, and all that they may hold."""
    models = list(dict.fromkeys(roots))
    for model in models:
        models += dict.fromkeys(each for spec in specs(model).values() for each in spec.models if each not in models)
    return models


def _flattened(hint: Any) -> Iterator[Any]:
    yield hint
    for each in get_args(hint):
        yield from _flattened(each)


@cache
def _leading_to(model: type[Part], kinds: tuple[Kind, ...]) -> list[tuple[str, Spec]]:
    def leads(spec: Spec) -> bool:
        inner = [spec, *(each for model in models_in(*spec.models) for each in specs(model).values())]
        return any(each.kind in kinds or each.key_kind in kinds for each in inner)

    return [(key, spec) for key, spec in specs(model).items() if leads(spec)]


def _references_in(value: Any, spec: Spec, kinds: tuple[Kind, ...], path: Path) -> Iterator[Reference]:
    if isinstance(value, Part):
        yield from references(value, *kinds, path=path)
    elif isinstance(value, str) and spec.kind in kinds:
        yield Reference(path, spec.kind, value)
    elif isinstance(value, list):
        for index, each in enumerate(value):
            yield from _references_in(each, spec, kinds, (*path, index))
    elif isinstance(value, dict):
        for key, each in value.items():
            if spec.key_kind in kinds:
                yield Reference((*path, key), spec.key_kind, key, is_key=True)
            if spec.kind or spec.models:
                yield from _references_in(each, spec, kinds, (*path, key))

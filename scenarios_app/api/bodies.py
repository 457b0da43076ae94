"""Request and response bodies: JSON, bounded, and checked against a model."""

from collections.abc import Iterable, Mapping
from typing import IO, Any, TypeVar

import msgspec
import pydantic
from rest_framework.exceptions import ErrorDetail, ParseError, ValidationError
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from scenarios_app.api.errors import Refused
from scenarist.dialog.format.values import MAX_NESTING, is_too_deep

MAX_BODY = 64 * 1024

Model = TypeVar("Model", bound=pydantic.BaseModel)


def read_body(stream: IO[bytes] | None, limit: int) -> bytes:
    body = stream.read(limit + 1) if stream else b""
    if len(body) > limit:
        raise Refused(413, "too_large", f"The body is larger than {limit // 1024:,} KB.")
    return body


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            data = msgspec.json.decode(read_body(stream, MAX_BODY))
        except (ValueError, msgspec.DecodeError) as error:
            raise ParseError(f"The body is not JSON in UTF-8: {error}") from error
        except RecursionError:
            data = too_deep = True
        else:
            too_deep = is_too_deep(data)
        if too_deep:
            raise ParseError(f"The body nests more than {MAX_NESTING} deep.")
        return data


class JsonRenderer(BaseRenderer):
    media_type, format, charset = "application/json", "json", None

    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None) -> bytes:
        return b"" if data is None else data if isinstance(data, bytes) else msgspec.json.encode(data, enc_hook=str)


class AlwaysJson(BaseContentNegotiation):
    """The API has one format, so `curl -d` works without a Content-Type."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser | None:
        return next(iter(parsers), None)

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def checked(model: type[Model], data: object) -> Model:
    """Raises the API's validation error, with each field's path."""
    try:
        return model.model_validate(data)
    except pydantic.ValidationError as error:
        details = {
            ".".join(map(str, each["loc"])) or "non_field_errors": [ErrorDetail(f"{each['msg']}.", each["type"])]
            for each in error.errors()
        }
        raise ValidationError(details) from None

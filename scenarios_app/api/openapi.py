"""The OpenAPI document gives every call the one shape of errors."""

from typing import Any, Literal

from drf_spectacular import openapi
from pydantic import BaseModel


class Error(BaseModel):
    code: str
    detail: str
    attr: str | None


class Errors(BaseModel):
    type: Literal["validation_error", "client_error", "server_error"]
    errors: list[Error]


class AutoSchema(openapi.AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        if operation := super().get_operation(*args, **kwargs):
            content = {"application/json": {"schema": self.resolve_serializer(Errors, "response").ref}}  # type: ignore[arg-type]
            operation["responses"]["default"] = {"description": "An error, with a stable `code`.", "content": content}
        return operation

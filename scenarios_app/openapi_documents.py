"""What the studio needs of an API's OpenAPI document (2.0 or 3.x): its operations, with examples of their JSON.

Servers, security schemes and header parameters are left out, so authors never see them.
"""

import json
from typing import Any
from urllib.parse import unquote

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from scenarios_app.models.access import METHODS

Json = dict[str, Any]

MAX_DOCUMENT = 5_000_000  # bytes
MAX_OPERATIONS = 2000
MAX_VALUES, MAX_DEPTH = 200, 8  # in one example. Schemas may refer to themselves, and YAML may repeat a part
MAX_TEXT = 200
BLANKS = {"string": "text", "integer": 1, "number": 1, "boolean": True}


def read_operations(content: bytes) -> list[Json]:
    """Raises ValidationError."""
    import yaml

    if len(content) > MAX_DOCUMENT:
        raise ValidationError(_("The document is larger than 5 MB."))
    try:
        is_json = content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")  # YAML refuses the tabs that JSON allows
        document = json.loads(content) if is_json else yaml.safe_load(content)
        reader = _Reader(document)
        places = [
            (path, reader.resolved(item), method)
            for path, item in document["paths"].items()
            for method in METHODS
            if path.startswith("/") and method.lower() in reader.resolved(item)
        ]
        if len(places) > MAX_OPERATIONS:
            raise ValidationError(_("The document has more than 2,000 operations."))
        operations = [reader.operation(*place) for place in places]
    except (yaml.YAMLError, ValueError, RecursionError, LookupError, TypeError, AttributeError):
        operations = []
    if not operations:
        raise ValidationError(_("No operations could be read. Choose an OpenAPI document, in JSON or YAML."))
    return operations


class _Reader:
    def __init__(self, document: Json) -> None:
        self.document, self.room = document, 0

    def resolved(self, part: Any) -> Json:
        """A reference to another file is never fetched, and stands for nothing."""
        for _hop in range(MAX_DEPTH):
            if not isinstance(part, dict) or not isinstance(pointer := part.get("$ref"), str):
                break
            part = self.document if pointer.startswith("#/") else None
            for key in unquote(pointer).split("/")[1:]:
                part = part.get(key.replace("~1", "/").replace("~0", "~")) if isinstance(part, dict) else None
        return part if isinstance(part, dict) else {}

    def operation(self, path: str, item: Json, method: str) -> Json:
        own = item[method.lower()]
        # An operation's parameter replaces its path's of the same name and place.
        listed = map(self.resolved, [*item.get("parameters", []), *own.get("parameters", [])][:MAX_VALUES])
        parameters = {(each.get("in"), _text(each.get("name"))): each for each in listed}
        body = own.get("requestBody") or next((each for (at, _name), each in parameters.items() if at == "body"), None)
        responses = sorted({str(status): each for status, each in own.get("responses", {}).items()}.items())
        errors = [self.example(each) for status, each in responses if status[0] in "4d"]  # or "default"
        return {
            "method": method,
            "path": _text(path),
            "summary": _text(own.get("summary") or own.get("operationId") or ""),
            "query": {name: each.get("required") is True for (at, name), each in parameters.items() if at == "query"},
            "body": self.example(body),
            "response": next((self.example(each) for status, each in responses if status[0] == "2"), None),
            "error": next(filter(None, errors), None),
        }

    def example(self, holder: Any) -> Any:
        """Of a request's or a response's JSON: the document's own, or else one made from its schema."""
        holder, self.room = self.resolved(holder), MAX_VALUES
        kinds = holder.get("content", {}).items()
        media = next((each for kind, each in kinds if "json" in kind or kind == "*/*"), holder) or {}
        named = [self.resolved(each).get("value") for each in media.get("examples", {}).values()]
        given = next((each for each in (media.get("example"), *named) if isinstance(each, dict | list)), None)
        return self._from_schema(media.get("schema"), 0) if given is None else self._copied(given, 0)

    def _has_room(self, depth: int) -> bool:
        self.room -= 1
        return self.room > 0 and depth < MAX_DEPTH

    def _from_schema(self, part: Any, depth: int, within: tuple[int, ...] = ()) -> Any:
        schema = self.resolved(part)
        if id(schema) in within or not self._has_room(depth):
            return None
        within += (id(schema),)
        listed = [each for key in ("examples", "enum") if isinstance(schema.get(key), list) for each in schema[key][:1]]
        if given := [each for each in (schema.get("example"), *listed, schema.get("default")) if each is not None]:
            return self._copied(given[0], depth)
        if "items" in schema:
            return [self._from_schema(schema["items"], depth + 1, within)]
        branches = [*schema.get("allOf", []), *schema.get("oneOf", [])[:1], *schema.get("anyOf", [])[:1]]
        parts = [self._from_schema(each, depth, within) for each in branches[: max(self.room, 0)]]
        members = {key: value for each in parts if isinstance(each, dict) for key, value in each.items()}
        for key, each in schema.get("properties", {}).items():
            if self.room > 0:
                members[_text(key)] = self._from_schema(each, depth + 1, within)
        kinds = kind if isinstance(kind := schema.get("type"), list) else [kind]  # 3.1 may list several
        blanks: list[Any] = [BLANKS[each] for each in kinds if each in BLANKS]
        return members or [*parts, *blanks, None][0]

    def _copied(self, value: Any, depth: int) -> Any:
        """As plain JSON, which YAML's dates and infinities are not."""
        if not self._has_room(depth) or value is None:
            return None
        if isinstance(value, dict):
            return {_text(key): self._copied(each, depth + 1) for key, each in value.items() if self.room > 0}
        if isinstance(value, list):
            return [self._copied(each, depth + 1) for each in value[:3]]
        return value if isinstance(value, int | float) and abs(value) < 2**53 else _text(value)


def _text(value: object) -> str:
    text = "" if isinstance(value, dict | list) else str(value)[:MAX_TEXT]
    return "".join(filter(str.isprintable, text))

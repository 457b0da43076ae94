"""Documents to and from JSON."""

import json
from typing import Any

from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.scenario import Scenario


def read_document(content: bytes) -> Scenario | Assistant:
    """Raises RefusedDocument, with every problem of shape. Whether it makes sense is for `dialog.checks`."""
    return from_json(json.loads(content))


def from_json(data: Any) -> Scenario | Assistant:
    is_assistant = isinstance(data, dict) and "scenarios" in data and "nodes" not in data
    return (Assistant if is_assistant else Scenario).model_validate(data)


def to_json(document: Scenario | Assistant) -> dict[str, Any]:
    return {"format": document.format} | document.model_dump(mode="json", exclude_defaults=True)


def write_document(document: Scenario | Assistant) -> str:
    """The canonical text: the same document always gives the same bytes."""
    return json.dumps(to_json(document), ensure_ascii=False, indent=2) + "\n"

"""What is wrong with a document, and where."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

Path = tuple[str | int, ...]
Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    message: str
    """A sentence that says how to fix it."""
    path: Path = ()
    severity: Severity = "error"
    example: dict[str, Any] | None = None
    """Field to value: a case that shows the problem."""
    can_run: bool = field(default=False, kw_only=True)
    """Whether this error only stops publishing, since the engine knows what to do in spite of it."""

    @property
    def node(self) -> str | None:
        return str(self.path[1]) if len(self.path) > 1 and self.path[0] == "nodes" else None

    @property
    def json_path(self) -> str:
        return "$" + "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.path)

    def as_json(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity,
            "node": self.node,
            "path": self.json_path,
            "message": self.message,
            "example": self.example,
        }

    def __str__(self) -> str:
        return f"{self.json_path}: {self.message}"


class RefusedDocument(Exception):
    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = list(problems)

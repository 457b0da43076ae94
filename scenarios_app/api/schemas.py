"""What the authoring API takes and gives."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, create_model

from scenarios_app.models import Publishable
from scenarios_app.publish import MAX_NOTE


class PublishRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    note: str = Field(default="", max_length=MAX_NOTE, pattern=r"^[^\x00]*$")
    """What changed, for the history."""
    draft_version: int | None = Field(default=None, ge=0, lt=2**31)
    """If given, the call is refused with 409 `stale` unless the draft is at this version. 0 is no draft yet."""


class ImportOptions(PublishRequest):
    publish: bool = False
    """Also publish it. If it does not pass every check, nothing changes."""
    allow_errors: bool = False
    """Take an unfinished draft, which has errors of structure."""


class ExportOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    revision: str | None = Field(default=None, pattern=r"^(live|[1-9][0-9]{0,8})$")
    """A revision's number, or `live`. Without it, the draft."""


class DocumentProblem(BaseModel):
    code: str
    severity: Literal["error", "warning"]
    node: str | None
    path: str
    message: str
    example: dict[str, Any] | None


class Summary(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    slug: str
    name: str
    kind: Literal["scenario", "assistant"]
    draft_version: int
    edited_at: datetime
    revision: int | None = Field(default=None, description="The number of the live revision.")
    has_unpublished_changes: bool

    @classmethod
    def of(cls, row: Publishable) -> "Summary":
        return cls.model_validate(row).model_copy(update={"revision": row.live_revision and row.live_revision.number})


class Summaries(BaseModel):
    results: list[Summary]


# "Outcome" is its component's name in the OpenAPI document.
SummaryWithProblems = create_model("Outcome", __base__=Summary, problems=(list[DocumentProblem], ...))

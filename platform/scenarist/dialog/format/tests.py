"""The conversations that a scenario keeps as its tests."""

from typing import Literal

from pydantic import Field, JsonValue

from scenarist.dialog.format.base import Name, Part

Status = Literal["active", "completed", "ended", "handed_off"]


class Expectation(Part):
    """Only what is given is compared. `end_reason` and `asking` can be expected to be null, so "" means not given."""

    node: Name | None = None
    status: Status | None = None
    end_reason: str | None = ""
    asking: str | None = ""
    slots: dict[str, JsonValue] = {}
    context: dict[str, JsonValue] = {}
    says: list[str] = []
    never_says: list[str] = []
    calls: list[Name] | None = None
    """The endpoints that the turn calls, in order."""


class TestStep(Part):
    __test__ = False

    text: str | None = None
    slots: dict[str, JsonValue] = {}
    advance_seconds: int | float | None = Field(default=None, ge=0, le=3660 * 86400)
    webhooks: dict[str, JsonValue] | None = None
    """Replaces the test's responses from this step on."""
    expect: Expectation | None = None


class Start(Part):
    node: Name
    slots: dict[str, JsonValue] = {}


class Test(Part):
    __test__ = False

    name: str
    now: str | None = None
    """ISO 8601."""
    context: dict[str, JsonValue] = {}
    opening: str | None = None
    webhooks: dict[str, JsonValue] = {}
    """Endpoint to response. A call to any other endpoint fails."""
    start: Start | None = None
    steps: list[TestStep]

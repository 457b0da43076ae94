"""What an understander is told, and what it answers."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.values import Refusal

DialogAct = Literal["inform", "affirm", "deny", "correct", "question", "repeat", "restart", "skip", "off_topic"]


class Situation(Struct):
    """Where the conversation stands when a message arrives."""

    node: str
    asking: str | None
    slots: Mapping[str, Any]
    context: Mapping[str, Any]
    now: datetime
    """In the scenario's time zone."""
    last_filled: str | None = None
    """The slot that a bare "no, I meant 4" corrects."""
    options: Mapping[str, list[SlotValue]] = {}
    """The readings that the bot just offered with "which did you mean?"."""
    page: int = 0
    """Of the asked slot's choices."""
    open_lists: tuple[str, ...] = ()


class ModelUse(Struct, omit_defaults=True):
    """One call to a language model, for the log."""

    model: str
    latency_ms: int
    input_tokens: int = 0
    output_tokens: int = 0
    failure: str | None = None
    """Why its answer was not used."""
    reasoning: str | None = None
    """The model's own words, which are never a log entry's reason."""


class Understanding(Struct, omit_defaults=True):
    """A proposal. The engine validates each value and decides what is stored.

    With no intent, dialog act, value or refusal, the message was not understood.
    """

    intent: str | None = None
    dialog_act: DialogAct | None = None
    slots: dict[str, Any] = {}
    """In each slot's own unit. A stored value is replaced only if the dialog act is `correct` or `by` is `client`."""
    refused: dict[str, Refusal] = {}
    by: Literal["rules", "model", "client"] = "rules"
    options: dict[str, list[SlotValue]] = {}
    """Readings between which the user must choose."""
    cleared: list[str] = []
    """Slots that were called wrong, with no new value."""
    scenarios: list[str] = []
    """The assistant's scenario that the message starts. 0.1.0 gave several where it now has `offered`."""
    sure: bool = True
    """False where a language model might read more than the rules did."""
    model: ModelUse | None = None
    given: list[str] = []
    """Slots that came as structured input beside the text. These too may replace a stored value."""
    open: list[str] = []
    """The lists among `slots` that the user has not finished."""
    early: dict[str, list[SlotValue]] = {}
    """The readings of values whose choices are not loaded yet."""
    pending: int | None = None
    """For `options` of a list: how many of the one that is picked to add, if not one. A negative number removes."""
    more: bool | None = None
    """Whether the next page of choices is wanted."""
    total: bool | None = None
    """Whether it asks what a list's items cost."""
    matcher: str | None = None
    """The encoder that took part in matching intents, or `n-grams`."""
    entry: str | None = None
    """The question of the assistant's FAQ that the message asks."""
    offered: list[str] = []
    """The nearest targets, where the matcher is unsure: see `nlu.targets`."""
    picked: str | None = None
    """The target that the message chose from an offer."""
    then: list["Understanding"] = []
    """Its further requests, each for an entry or a scenario."""
    corrects: str | None = None
    """The waiting scenario whose slots it changes, in place of the active one's."""
    prices: dict[str, list[str]] = {}
    """Each slot's choices whose price it asks."""

    @property
    def asks_price(self) -> bool:
        return bool(self.total or self.prices)

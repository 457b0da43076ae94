"""Nodes, and the transitions between them."""

from typing import Literal

from pydantic import Field

from scenarist.dialog.format.actions import Action
from scenarist.dialog.format.base import Name, Part
from scenarist.dialog.format.conditions import Condition


class Transition(Part):
    """Has either a `target` or an `action`."""

    name: str = ""
    condition: Condition
    target: Name | None = None
    action: Literal["stay", "end"] | None = None
    clear: list[Name] = []


class Timer(Part):
    """Has `seconds` or `until`, and a `message`, a `target` or both."""

    seconds: int | float | None = Field(default=None, gt=0, le=366 * 86400)
    """Of silence."""
    until: str | None = None
    """An expression that gives an instant."""
    message: str = ""
    target: Name | None = None


class Params(Part):
    max_turns: int = Field(default=5, ge=1, le=1000)
    max_fallbacks: int = Field(default=2, ge=0, le=1000)
    successor_fallback: bool = False


class Node(Part):
    label: str = ""
    message: str = ""
    buttons: list[str] = []
    """Replies offered with a general node's message. Each is sent as typed text."""
    prompt: str = ""
    """An instruction for the language model, if there is one."""
    verbatim: bool | None = None
    """Whether a model must leave the wording alone. By default it must at terminal nodes and yes/no questions."""
    collect_slots: list[Name] = []
    actions: list[Action] = []
    params: Params = Params()
    next_nodes: list[Transition] = []
    default_next: Name | None = None
    timer: Timer | None = None
    terminal: bool = False

"""The scenario document."""

from typing import Literal

from pydantic import Field, JsonValue

from scenarist.dialog.format.base import Language, Name, Part
from scenarist.dialog.format.nodes import Node, Transition
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.tests import Test

CANCEL, END = "user_wants_to_cancel", "user_wants_to_end"
BUILT_IN_INTENTS = (CANCEL, END)
MAX_NODES, MAX_SLOTS = 2000, 1000
IDLE_MINUTES = 24 * 60


class Intent(Part):
    description: str = ""
    examples: list[str] = []
    answer: str = ""
    """A template. With an answer, the intent is a side question."""


class Prompts(Part):
    bot: str = ""
    nlu: str = ""


class Document(Part):
    """What scenarios and assistants have in common."""

    format: Literal[1] = 1
    slug: Name
    name: str = ""
    description: str = ""
    version: str = ""
    language: Language = "en"
    timezone: str = ""
    """An IANA name. By default Asia/Seoul in Korean and UTC otherwise."""
    context: dict[str, JsonValue] = {}
    """Defaults for the session's context."""
    remember: list[Name] = []
    """Context keys that are kept for the same `user_id` across sessions."""
    idle_minutes: int = Field(default=IDLE_MINUTES, ge=1, le=366 * 24 * 60)
    """A session that is silent for this long ends as `expired`."""
    deliver_to: Name | None = None
    """An endpoint that receives each result."""
    phrases: dict[str, str] = {}
    """Templates that replace the bot's own phrases."""

    @property
    def title(self) -> str:
        return self.name or self.slug

    @property
    def zone_name(self) -> str:
        return self.timezone or ("Asia/Seoul" if self.language == "ko" else "UTC")


class Scenario(Document):
    entry_node: Name
    prompts: Prompts = Prompts()
    ask_model: Literal["when_unsure", "always", "never"] = "when_unsure"
    """When a language model, if there is one, reads the user's message."""
    slots: dict[Name, Slot] = Field(default={}, max_length=MAX_SLOTS)
    intents: dict[Name, Intent] = {}
    nodes: dict[Name, Node] = Field(max_length=MAX_NODES)
    global_transitions: list[Transition] = []
    tests: list[Test] = []

    def slot_label(self, name: str) -> str:
        slot = self.slots.get(name)
        return (slot and slot.label) or name.replace("_", " ")

    def node_label(self, name: str) -> str:
        node = self.nodes.get(name)
        return (node and node.label) or name

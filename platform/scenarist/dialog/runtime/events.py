"""What happened in a turn. The events are the log, and the reply is read from them.

Messages and reasons have marks around personal values: see `nlg.personal`.
"""

from enum import IntEnum
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from msgspec import Struct, field

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.sent_files import FileKind, SentFile
from scenarist.dialog.nlu.understanding import ModelUse, Understanding
from scenarist.dialog.runtime.inputs import Method, OperatorAction

Category = Literal["INPUT", "SM", "WM", "ACT", "STATEMENT"]
Activity = Literal["ACTIVE", "KEEP", "PAUSED", "DONE"]
MessageKind = Literal["message", "question", "answer", "notice", "operator"]


class BaseEvent(Struct, tag_field="event", omit_defaults=True):
    category: ClassVar[Category]
    session_name: str
    """The active scenario's slug, or the assistant's while none is."""


class MessageReceived(BaseEvent, tag="user_message"):
    category = "INPUT"
    message: str
    timestamp: str
    node: str | None
    asking: str | None
    understanding: Understanding
    """After validation: `slots` holds what passed, and `refused` the rest."""
    fallback: bool = False
    redacted: bool = False
    files: list[SentFile] = []


class TimerFired(BaseEvent, tag="timer_fired"):
    category = "INPUT"
    timestamp: str


class OperatorActed(BaseEvent, tag="operator_action"):
    category = "INPUT"
    action: OperatorAction
    operator: str
    message: str
    timestamp: str


class ScenarioActivated(BaseEvent, tag="active_session"):
    category = "SM"
    state: Activity
    reason: str
    timestamp: str
    context: dict[str, Any] | None = None
    """In the opening turn, the context that the session was given."""
    language: str | None = None
    """The session's language from here on, in an entry that changes it."""


class WorkflowCreated(BaseEvent, tag="create_workflow"):
    category = "WM"
    detail: str
    reason: str


class Button(Struct, frozen=True, omit_defaults=True):
    """Sends its `slots` or its `text`."""

    label: str
    slots: dict[str, SlotValue] | None = None
    text: str | None = None


class Link(Struct, frozen=True):
    label: str
    url: str


class Image(Struct, frozen=True):
    url: str
    alt: str = ""


class Card(Struct, frozen=True):
    title: str
    text: str
    image: Image | None
    links: tuple[Link, ...]
    buttons: tuple[Button, ...]


class MessagePart(NamedTuple):
    """Marks a field of `MessageSent` that the user sees. The API's turn, its schema and transcripts include it."""

    key: str
    """Its name in the API."""
    required: bool = False
    """Otherwise it is left out when empty. A new part must be optional, because stored turns lack it."""


class MessageSent(BaseEvent, tag="send_teacher_message"):
    category = "ACT"
    action_name: str
    message: Annotated[str, MessagePart("text", required=True)]
    necessary_to_wait: bool
    reason: str
    kind: MessageKind = "message"
    """The author's message, a slot's question, a side question's answer, the bot's own phrase, or an operator's."""
    slot: str | None = None
    """What a question asks for."""
    buttons: Annotated[tuple[Button, ...], MessagePart("buttons", required=True)] = ()
    verbatim: bool = False
    """A model must not reword it."""
    phrase: str | None = None
    """A notice's key in `nlg.phrases`."""
    model: ModelUse | None = None
    accept: Annotated[tuple[FileKind, ...], MessagePart("accept")] = ()
    """The kinds of file that a question waits for."""
    image: Annotated[Image | None, MessagePart("image")] = None
    cards: Annotated[tuple[Card, ...], MessagePart("cards")] = ()
    links: Annotated[tuple[Link, ...], MessagePart("links")] = ()

    @classmethod
    def notice(cls, slug: str, node: str, text: str, reason: str, phrase: str) -> Self:
        return cls(slug, node, text, False, reason, "notice", verbatim=True, phrase=phrase)

    @property
    def has_parts(self) -> bool:
        """Whether it has more than words and buttons. `plain_text.whole_text` gives it all as words."""
        return bool(self.image or self.cards or self.links)


class Tried(Struct, frozen=True, omit_defaults=True):
    rule: int
    """Its index in `next_nodes`, or in `global_transitions`."""
    condition: str
    values: dict[str, Any]
    held: bool
    is_global: bool = False


class RoutingStep(IntEnum):
    """The first of these that applies is the route."""

    END = 1
    GLOBAL = 2
    REQUESTED = 3
    """By an action, a timer or a correction, or a stay for a slot that is missing."""
    ASIDE = 4
    RULE = 5
    DEFAULT = 6
    TERMINAL = 7
    SUCCESSOR = 8
    STAY = 9


class Route(Struct):
    source: str = field(name="from")
    target: str | None = field(name="to")
    """The same node on a stay, and null at the end."""
    step: RoutingStep
    """A rule that decided is the last one tried."""
    decided_by: str
    tried: list[Tried]


class ActionRun(Struct, omit_defaults=True):
    index: int
    type: str
    reason: str
    ran: bool = True


class RouteChosen(BaseEvent, tag="send_system_message"):
    category = "ACT"
    action_name: str
    state: Activity
    reason: str
    route: Route
    end_reason: str | None = None
    actions: list[ActionRun] = []
    failures: list[str] = []
    """Expressions that could not be worked out."""


class WebhookCalled(BaseEvent, tag="call_webhook"):
    category = "ACT"
    action_name: str
    endpoint: str
    body: dict[str, Any]
    response: Any
    failure: str | None
    reason: str
    method: Method = "POST"
    path: str = ""
    query: dict[str, Any] = {}


class StatementUpdated(BaseEvent, tag="update_statement"):
    category = "STATEMENT"
    changes: dict[str, Any]
    """Field, such as `slots.name` or `context.plan`, to its new value."""


Event = (
    MessageReceived
    | TimerFired
    | OperatorActed
    | ScenarioActivated
    | WorkflowCreated
    | MessageSent
    | RouteChosen
    | WebhookCalled
    | StatementUpdated
)


def event_name(event: Event) -> str:
    return str(event.__struct_config__.tag)

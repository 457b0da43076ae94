"""One more message."""

from typing import TYPE_CHECKING, Literal

from scenarist.dialog.actions.base import BaseAction
from scenarist.dialog.format.fields import Template, titled
from scenarist.dialog.format.rich import MAX_CARDS, MAX_LINKS, Card, Link
from scenarist.dialog.i18n import Text

if TYPE_CHECKING:
    from scenarist.dialog.runtime.actions import ActionContext


class Say(BaseAction):
    title, icon = Text("Say"), "chat_bubble"

    type: Literal["say"]
    message: Template = titled("Message", "")
    image: Template = titled("Picture", "")
    image_alt: Template = titled("The picture in words", "")
    cards: list[Card] = titled("Cards", [], max_length=MAX_CARDS)
    links: list[Link] = titled("Links", [], max_length=MAX_LINKS)

    def run(self, context: "ActionContext") -> None:
        from scenarist.dialog.runtime.rich.parts import with_parts  # the runtime imports the actions

        step = context.step
        why = context.log(Text("Action {number} of ‘{node}’ sends this message."), number=context.index + 1)
        step.says.append(with_parts(step.message(self.message, why), self, step.scope, step.turn))

"""One more message."""

from typing import TYPE_CHECKING, Literal

from scenarist.dialog.actions.base import BaseAction
from scenarist.dialog.format.fields import Template, titled
from scenarist.dialog.i18n import Text

if TYPE_CHECKING:
    from scenarist.dialog.runtime.actions import ActionContext


class Say(BaseAction):
    title, icon = Text("Say"), "chat_bubble"

    type: Literal["say"]
    message: Template = titled("Message")

    def run(self, context: "ActionContext") -> None:
        why = context.log(Text("Action {number} of ‘{node}’ sends this message."), number=context.index + 1)
        context.step.says.append(context.step.message(self.message, why))

"""What a node can do, once per visit. To add an action, write its module and list it here."""

from typing import Annotated, get_args

from pydantic import Field

from scenarist.dialog.actions import call, handoff, routes, say, set_field, webhook
from scenarist.dialog.actions.base import BaseAction

Action = Annotated[
    say.Say | set_field.Set | routes.Goto | routes.Stay | routes.End | webhook.Webhook | call.Call | handoff.Handoff,
    Field(discriminator="type"),
]
ACTIONS: dict[str, type[BaseAction]] = {
    get_args(each.model_fields["type"].annotation)[0]: each for each in get_args(get_args(Action)[0])
}

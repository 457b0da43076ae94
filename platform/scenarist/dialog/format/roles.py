"""A slot's role: what it is for. It lets a value be recognised when the slot is neither asked nor named."""

from typing import NamedTuple

from scenarist.dialog.i18n import Text


class Role(NamedTuple):
    title: Text
    value_types: tuple[str, ...]
    is_personal: bool = False
    """It needs a cue: most amounts that someone mentions are not their income."""
    is_past: bool = False
    """The thing has happened, so "Monday" is the last one."""


# Where a label fits several, the first is suggested.
ROLES = {
    "own_name": Role(Text("The user’s own name"), ("person_name",), is_personal=True),
    "recipient": Role(Text("A recipient"), ("person_name",)),
    "sentences": Role(Text("Whole sentences, such as a note"), ("text",)),
    "employer": Role(Text("An employer"), ("text",)),
    "flat": Role(Text("A flat or unit"), ("text", "address")),
    "origin": Role(Text("A place to leave from"), ("text", "address")),
    "destination": Role(Text("A place to go to"), ("text", "address")),
    "street_address": Role(Text("A street address"), ("address",)),
    "town": Role(Text("A town or area"), ("text",)),
    "venue": Role(Text("A venue"), ("text",)),
    "title": Role(Text("A subject or title"), ("text",)),
    "thing": Role(Text("The name of a thing"), ("text",)),
    "age": Role(Text("An age"), ("integer",), is_personal=True),
    "party": Role(Text("A number of people"), ("integer",)),
    "quantity": Role(Text("A quantity of what is chosen"), ("integer",)),
    "past_event": Role(Text("When something happened"), ("date", "time"), is_past=True),
    "birth": Role(Text("A date of birth"), ("date",), is_personal=True, is_past=True),
    "start": Role(Text("The start of a period"), ("date", "time")),
    "finish": Role(Text("The end of a period"), ("date", "time")),
    "income": Role(Text("An income"), ("money",), is_personal=True),
    "tenure": Role(Text("A length of employment"), ("duration",), is_personal=True),
    "none": Role(Text("No special role"), ()),
}


def roles_for(value_type: str) -> list[str]:
    """Those that an author can choose. Empty for a type that has none."""
    fitting = [name for name, role in ROLES.items() if value_type in role.value_types]
    return [*fitting, "none"] if fitting else []

"""Where a text stands in its document, as an author or a translator would say it."""

from scenarist.dialog.editing.labels import Describer
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.rich import Card
from scenarist.dialog.i18n import Text

SECTIONS = {
    "nodes": Text("Node “{name}”"),
    "slots": Text("Slot “{name}”"),
    "intents": Text("Intent “{name}”"),
}
ENTRY, SETTINGS = Text("Question “{name}”"), Text("Settings")


def section_title(describer: Describer, key: str, name: str) -> str:
    return (ENTRY if describer.is_assistant else SECTIONS[key])(describer.language, name=describer.member(key, name))


def place_of(path: Path, describer: Describer) -> tuple[str, str]:
    """Such as Node “Welcome”, and "Buttons 2"."""
    first = str(path[0])
    if first == "phrases":
        return describer.key(first), describer.member(first, str(path[1]))
    if first in SECTIONS:
        section, rest = section_title(describer, first, str(path[1])), path[2:]
    else:
        section, rest = SETTINGS(describer.language), path
    card = Card() if path[-1] == "text" and not {"card", "cards"}.isdisjoint(rest) else None
    names = (key if isinstance(key, int) else describer.key(key, card if key == "text" else None) for key in rest)
    words = "".join(f" {name + 1}" if isinstance(name, int) else f" › {name}" for name in names)
    return section, words.removeprefix(" › ")

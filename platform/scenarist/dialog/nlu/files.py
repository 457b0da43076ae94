"""What is said to an open list of files: that this is all, that more are coming, or which one to take out."""

from typing import Any, NamedTuple

from scenarist.dialog.i18n import all_locales
from scenarist.dialog.nlu.language_switch import PUNCTUATION
from scenarist.dialog.nlu.patterns import Pattern
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import fold

NAMED = "_"
"""Stands for a file's name in what the patterns see."""


class FileWords(NamedTuple):
    """Patterns match a whole message, in lower case with no punctuation."""

    done: Pattern
    more: Pattern
    remove: Pattern
    """It is about the file that is `NAMED`, or the group `first`, or else the last."""


def read_file_list(text: str, name: str, files: list[Any]) -> Understanding | None:
    """`text` is folded."""
    quoted = max((each for each in reversed(files) if fold(each["name"]) in text), key=_length, default=None)
    said = PUNCTUATION.sub(" ", text.replace(fold(quoted["name"]), NAMED) if quoted else text).strip()
    for words in filter(None, (locale.file_words for locale in all_locales())):
        if words.done.fullmatch(said):
            return Understanding(dialog_act="inform", slots={name: [each["id"] for each in files]})
        if words.more.fullmatch(said):
            return Understanding(dialog_act="repeat")
        if found := words.remove.fullmatch(said):
            unwanted = quoted or files[0 if found["first"] else -1]
            kept = [each["id"] for each in files if each is not unwanted]
            return Understanding(dialog_act="inform", slots={name: kept}, open=[name])
    return None


def _length(file: Any) -> int:
    return len(file["name"])

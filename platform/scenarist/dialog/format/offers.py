"""The choices that a slot offers: the author's own, or those of a list in the context."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from scenarist.dialog.format.values import clean

NOT_LETTERS = re.compile(r"[^\w\x00]+")


class Offer(Struct, frozen=True, gc=False):
    value: str
    label: str = ""
    synonyms: Sequence[str] = ()
    data: Mapping[str, Any] = {}


class Offers:
    """Of those with one value, the first counts."""

    def __init__(self, offers: Iterable[Offer]) -> None:
        self.by_value: dict[str, Offer] = {}
        for each in offers:
            self.by_value.setdefault(each.value, each)
        self.all = list(self.by_value.values())

    def called(self, text: str) -> list[Offer]:
        """Those that have the text as their value, label or synonym, in any case."""
        letters, folded = _letters(text), text.casefold()
        alike = self.spelled(letters.__eq__)
        return [o for o in alike if folded in (clean(name).casefold() for name in (o.value, o.label, *o.synonyms))]

    def within(self, text: str) -> list[Offer]:
        """Those with a name whose letters stand in the text. It is a quick first look, which ignores words' ends."""
        return self.spelled(_letters(text).__contains__)

    def holding(self, word: str) -> list[Offer]:
        letters = _letters(word)
        return self.spelled(lambda name: letters in name)

    def spelled(self, test: Callable[[str], bool]) -> list[Offer]:
        names, owners = self.names
        return [
            self.all[at] for at in sorted({at for name, at in zip(names, owners, strict=True) if name and test(name)})
        ]

    @cached_property
    def names(self) -> tuple[list[str], list[int]]:
        """The letters of every name, and the place of its offer. One pass over them all is the fast way."""
        names = [each.value for each in self.all] + [each.label for each in self.all]
        owners = [*range(len(self.all))] * 2
        for at, each in enumerate(self.all):
            if each.synonyms:
                names += each.synonyms
                owners += [at] * len(each.synonyms)
        joined = "\0".join([name.replace("\0", "") for name in names])
        return (_letters(joined).split("\0") if names else []), owners


def _letters(text: str) -> str:
    return NOT_LETTERS.sub("", unicodedata.normalize("NFKC", text).casefold().replace(" ", "").replace("_", ""))


def offers_in(
    listed: list[Any], value_path: str, label_path: str, normalised: Callable[[Any], str | None]
) -> Iterable[Offer]:
    """Callers and webhooks send what they have, so an entry with no usable value is left out."""
    value_keys, label_keys = value_path.split("."), label_path.split(".")
    for each in listed:
        is_object = type(each) is dict
        raw = _at(each, value_keys) if is_object else each
        if not isinstance(raw, (str, int, float)) or not (value := normalised(raw)):
            continue
        if is_object:
            synonyms = each.get("synonyms")
            words = list(map(str, synonyms)) if type(synonyms) is list else ()
            yield Offer(value, str(_at(each, label_keys) or ""), words, each)
        else:
            yield Offer(value)


def _at(found: Any, keys: list[str]) -> Any:
    for key in keys:
        found = found.get(key) if type(found) is dict else None
    return found

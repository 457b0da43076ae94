"""Korean parts of speech, from Kiwi. Its model is large, so it is loaded only when a word has to be looked up."""

import threading
from functools import cache
from typing import Any, NamedTuple

LOADING = threading.Lock()
NOUNS = ("NNG", "NNP", "SL", "SH", "SN", "XR", "XPN", "NR")
LONGEST = 80
"""In characters. Of a longer text, the end says what it is."""


class Morpheme(NamedTuple):
    form: str
    tag: str
    """Of the Sejong tag set: N for nouns, V for verbs, E for endings and J for particles."""
    start: int
    is_unknown: bool

    @property
    def is_name(self) -> bool:
        return self.tag == "NNP" or (self.is_unknown and self.tag == "NNG")


def morphemes(text: str) -> list[Morpheme]:
    with LOADING:
        kiwi = _kiwi()
    return [Morpheme(each.form, each.tag, each.start, each.oov) for each in kiwi.tokenize(text[-LONGEST:])]


@cache
def _kiwi() -> Any:
    from kiwipiepy import Kiwi

    # The optional dictionaries would double its memory.
    return Kiwi(num_workers=1, load_default_dict=False, load_typo_dict=False, load_multi_dict=False)

"""What a number counts or measures, beside what a slot asks for: "20 lbs" is no answer to "how many kg?"."""

import re
from typing import Literal

from scenarist.dialog.i18n import all_locales
from scenarist.dialog.nlu.grammar.mentions import Mention
from scenarist.dialog.nlu.lexicon import NumberWords
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.utterance import fold

NUMBER_WORDS = [locale.lexicon.numbers for locale in all_locales()]
"""Of every language, since "kg" is written in all of them."""
MEASURES = {unit for words in NUMBER_WORDS for units in words.measures.values() for unit in units.split()}
END_OF_DIGITS = re.compile(r"\d(?![\d.,])")


def compare_units(mention: Mention, name: str, parse: Parse) -> Literal["same", "other"] | None:
    """None if either has no unit. Two words that only count may mean the same, and some count almost anything."""
    if (
        mention.kind not in ("number", "duration")
        or not (asked := _asked(name, parse))
        or not (said := _said(mention, parse))
    ):
        return None
    if (said & asked).difference(parse.lexicon.numbers.general_counters):
        return "same"
    return None if MEASURES.isdisjoint(said | asked) else "other"


def is_measured(name: str, parse: Parse) -> bool:
    return not MEASURES.isdisjoint(_asked(name, parse))


def _said(number: Mention, parse: Parse) -> set[str]:
    text = parse.message.text
    inside = END_OF_DIGITS.search(text, number.start, number.end)  # the mention of "5kg" holds its unit
    ends = [number.end, inside.end()] if inside else [number.end]
    found = ((words, words.counter_after.match(text, end)) for words in NUMBER_WORDS for end in ends)
    return {unit for words, each in found if each for unit in _units(each, words)}


def _asked(name: str, parse: Parse) -> set[str]:
    if name not in parse.index.units:
        text = fold(f"{parse.slots[name].label} | {parse.slots[name].question}")
        found = ((words, each) for words in NUMBER_WORDS for each in words.counter_asked.finditer(text))
        parse.index.units[name] = {unit for words, each in found for unit in _units(each, words)}
    return parse.index.units[name]


def _units(found: re.Match[str], words: NumberWords) -> list[str]:
    word = found[found.lastindex or 0]
    return words.measures.get(word, word).split()

"""A day or a month that is mistyped at a date question: "firday", "wensday". What it may mean is confirmed."""

from collections.abc import Callable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import WORD

SHORTEST, TWO_SLIPS = 6, 8
"""In letters of the right word. One slip makes another word of a shorter one: "march", "match"."""
MOST_UNKNOWN = 2


def read_mistyped_day(parse: Parse, read_answer: Callable[[str], Understanding | None]) -> Understanding | None:
    message, words, name = parse.message, parse.lexicon.dates, parse.asking
    if not name or parse.asked_type != "date" or len(unknown := message.unexplained(parse.spans)) > MOST_UNKNOWN:
        return None
    known = [each for each in (*words.weekdays, *words.months, *words.offsets) if len(each) >= SHORTEST]
    meant = {word: near for word in unknown if (near := _nearest(word, known))}
    heard = read_answer(WORD.sub(lambda word: meant.get(word[0], word[0]), message.text)) if meant else None
    if not heard or not (readings := [heard.slots[name]] if name in heard.slots else heard.options.get(name)):
        return None
    return Understanding(dialog_act="inform", options={name: readings}, sure=False)


def _nearest(word: str, known: list[str]) -> str | None:
    near = process.extractOne(word, known, scorer=OSA.distance, score_cutoff=2)
    return near[0] if near and 0 < near[1] <= 1 + (len(near[0]) >= TWO_SLIPS) else None

"""A stored text that is put right without naming what was wrong: "the house number is 21", "sorry, 21 Oak Street"."""

import re
from itertools import groupby

from rapidfuzz import fuzz

from scenarist.dialog.nlu.corrections.parts import ALIKE, MOST_SLOTS, trimmed
from scenarist.dialog.nlu.filling.candidates import SHORTEST_CODE
from scenarist.dialog.nlu.filling.phrases import CODE, phrases_for
from scenarist.dialog.nlu.interpretations import EVIDENT, Interpretation, as_question
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import Span, fold

SIGNED_CODE = re.compile(f"[@#]?{CODE.pattern}")


def read_retyped(parse: Parse) -> Interpretation | None:
    return None if parse.message.questions else _named_part(parse) or _near_code(parse) or _near_copy(parse)


def _named_part(parse: Parse) -> Interpretation | None:
    for words, (kind, place) in parse.lexicon.acts.part_names.items():
        if (start := parse.message.text.find(words)) < 0 or kind == parse.asked_type:
            continue
        names = [name for name in parse.index.by_type.get(kind, []) if name in parse.situation.slots]
        if len(names) != 1 or parse.doubts(names[0], Span(start, start + 1)):
            continue
        edit = _with_name if kind == "person_name" else _with_digits
        if text := edit(names[0], parse.message.shown[start + len(words) :], place, parse):
            found = _corrected(names[0], text, parse)
            if found and _may_be_of_another(names[0], start, parse):
                return found._replace(heard=as_question(found.heard, parse))
            return found
    return None


def _may_be_of_another(name: str, start: int, parse: Parse) -> bool:
    """As in "my card's last four digits"."""
    before = parse.message.without(parse.labels)[:start].split()[-1:]
    return bool(parse.stems(parse.lexicon.acts.change.sub(" ", "".join(before))) - parse.stems_of(name))


def _with_name(name: str, said: str, place: int, parse: Parse) -> str | None:
    words, new = str(parse.situation.slots[name]).split(), phrases_for(name, said, parse)
    if len(new) != 1 or " " in new[0].text:
        return None
    if len(words) == 1 and fuzz.ratio(fold(words[0]), fold(new[0].text)) < ALIKE:
        words.insert(-place, "")  # the other name is added
    words[place] = new[0].text
    return " ".join(words)


def _with_digits(name: str, said: str, place: int, parse: Parse) -> str | None:
    stored = str(parse.situation.slots[name])
    new = [run for run in _runs(said) if run.isdigit()]
    parts = _runs(stored)
    numbers = [at for at, run in enumerate(parts) if run.isdigit()]
    if len(new) != 1 or not numbers:
        return None
    if parse.slots[name].value_type == "phone":
        return stored[: -len(new[0])] + new[0] if len(new[0]) <= 4 else None
    parts[numbers[0]] = new[0]
    return "".join(parts) if len(numbers) == 1 else None


def _runs(text: str) -> list[str]:
    """Of digits, and of all else."""
    return ["".join(run) for _, run in groupby(text, key=str.isdigit)]


def _near_code(parse: Parse) -> Interpretation | None:
    """A code that is typed again with a slight difference, while no other text is being asked for."""
    codes = [each for each in SIGNED_CODE.findall(parse.message.shown) if len(each) >= SHORTEST_CODE]
    codes = [each for each in codes if not each.isalpha()]
    if len(codes) != 1 or not parse.is_correcting or (parse.asked_type == "text" and not parse.is_amending):
        return None
    if any(each.kind != "number" and each.kind in parse.index.by_type for each in parse.values):
        return None
    stored = {name: old for name in parse.index.texts if isinstance(old := parse.situation.slots.get(name), str)}
    near = [n for n, old in stored.items() if SIGNED_CODE.fullmatch(old) and _is_near(old, codes[0])]
    return _corrected(near[0], codes[0], parse) if len(near) == 1 else None


def _is_near(old: str, new: str) -> bool:
    return fuzz.ratio(fold(old), fold(new)) >= ALIKE


def _near_copy(parse: Parse) -> Interpretation | None:
    """After a "sorry" or an "oh", words that nearly repeat an answer, or a part of it, take its place."""
    if not (parse.says_change or parse.message.says(parse.lexicon.acts.hesitation)):
        return None
    message, stored = parse.message, parse.situation.slots
    opening = parse.lexicon.acts.hesitation.match(message.text)
    said = trimmed(Span(opening.end() if opening else 0, len(message.text)), parse)
    for name in [each for each in reversed(parse.index.texts) if isinstance(stored.get(each), str)][:MOST_SLOTS]:
        if parse.index.shape_of(name) is None or parse.slots[name].value_type == parse.asked_type == "person_name":
            continue
        if name == parse.last_filled and parse.is_amending and parse.asks_for_prose and said.isdigit():
            return _corrected(name, _with_digits(name, said, 0, parse) or stored[name], parse)
        new = [each.text for each in phrases_for(name, said, parse)]
        if len(new) == 1 and fuzz.ratio(said, new[0]) >= ALIKE and (text := _in_place(new[0], stored[name])):
            return _corrected(name, text, parse)
    return None


def _in_place(new: str, stored: str) -> str | None:
    """The stored text, with the new words in place of as many that are nearly the same."""
    words, count = stored.split(), len(new.split())
    scores = [fuzz.ratio(fold(new), fold(" ".join(words[at : at + count]))) for at in range(len(words) - count + 1)]
    if len(words) == 1 or not ALIKE <= max(scores, default=0) < 100 or new.isdigit():
        return None
    at = scores.index(max(scores))
    return " ".join([*words[:at], new, *words[at + count :]])


def _corrected(name: str, text: str, parse: Parse) -> Interpretation | None:
    value = parse.source.settle(parse.slots[name], [text])
    if not isinstance(value, str) or value == parse.situation.slots[name]:
        return None
    return Interpretation(Understanding(dialog_act="correct", slots={name: value}), EVIDENT - 0.5)

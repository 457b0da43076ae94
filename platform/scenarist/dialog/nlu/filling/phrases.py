"""The value in a span of free text, without the sentence around it."""

import re

from scenarist.dialog.format.values import compile_pattern
from scenarist.dialog.i18n import LATIN, locale_of
from scenarist.dialog.nlu.filling.candidates import SHORTEST_CODE
from scenarist.dialog.nlu.filling.evidence import is_offered
from scenarist.dialog.nlu.grammar.dates import Day
from scenarist.dialog.nlu.grammar.mentions import Reading
from scenarist.dialog.nlu.lexicon import TextValue
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.utterance import WORD, fold

CODE = re.compile(r"[A-Za-z\d](?:[!-~]*[A-Za-z\d])?")


def read_text(name: str, text: str, parse: Parse, *, is_announced: bool = False) -> Reading | None:
    """A value that is in doubt comes back as a list, for the user to confirm."""
    slot, shape = parse.slots[name], parse.index.shape_of(name)
    whole = " ".join(text.split())
    if not WORD.search(whole):
        return None
    if slot.pattern is not None and (fitting := _fitting(slot.pattern, whole)):
        return parse.source.settle(slot, fitting)
    if shape is None:
        if is_announced and (tail := parse.lexicon.sentences.dictated_after.search(whole)):
            return parse.source.settle(slot, [whole[: tail.start()]])
        return parse.source.settle(slot, [whole]) if is_prose(whole, parse) else None
    phrases = phrases_for(name, text, parse)
    is_trusted = is_announced and shape == "person_name" and len(phrases) == 1 and len(phrases[0].text) > 2
    is_trusted = is_trusted and not phrases[0].is_place and (phrases[0].text.isascii() or " " not in phrases[0].text)
    if shape == "person_name" and locale_of(parse.source.language).letters != LATIN and not is_announced:
        # Where names are written in another script, one Latin word is seldom a whole name.
        phrases = [each._replace(certain=False) if CODE.fullmatch(each.text) else each for each in phrases]
    if not is_announced and (is_usual := parse.role_words(name).is_usual):
        phrases = [each._replace(certain=each.certain and is_usual(each.text)) for each in phrases]
    if shape == "address" and parse.index.role(name) != "flat":  # digits alone are a postal code or a house number
        phrases = [each._replace(certain=each.certain and not _is_only_digits(each.text, parse)) for each in phrases]
    elif not is_announced and shape != "address":
        phrases = [
            each._replace(
                certain=each.certain and _is_accounted_for(each, name, parse) and is_offered(each, name, text, parse)
            )
            for each in phrases
        ]
    if shape in ("name", "unknown") and text.endswith("?") and not parse.message.says(parse.lexicon.sentences.request):
        phrases = [each._replace(certain=each.certain and not each.text.islower()) for each in phrases]
    if shape == "name" and not is_announced and (codes := _doubtful_codes(name, text, phrases, parse)):
        reading = parse.source.settle(slot, codes)
        return [reading] if isinstance(reading, str) else reading
    if shape == "name" and len(phrases) == 1 and (code := _after_its_kind(phrases[0].text, slot.label)):
        return parse.source.settle(slot, [code, phrases[0].text])
    if parse.index.role(name) == "title" and is_prose(whole, parse):
        return _title(name, whole, phrases, parse)
    is_open = phrases and not phrases[0].certain and phrases[0].text[0].isupper()  # "Google in London"
    certain = [phrase.text for phrase in phrases if is_trusted or (phrase.certain and not is_open)]
    if certain:
        return parse.source.settle(slot, certain)
    # Nothing says what kind of text this slot takes, so the whole sentence may be what is wanted.
    is_a_part = shape == "unknown" or (shape == "name" and any(each.is_attached or each.is_touched for each in phrases))
    may_be_prose = is_a_part and text == parse.message.shown and " " in whole and is_prose(whole, parse)
    doubtful = parse.source.settle(slot, [whole] if may_be_prose else [phrase.text for phrase in phrases])
    return [doubtful] if isinstance(doubtful, str) else doubtful


def _doubtful_codes(name: str, text: str, phrases: list[TextValue], parse: Parse) -> list[str]:
    """Two codes, or one that is said to be something else: "the tracking number is 1Z999"."""
    found = [each for each in CODE.finditer(text) if len(each[0]) >= SHORTEST_CODE and any(map(str.isdigit, each[0]))]
    if len(phrases) != 1 or not found or any(each[0] not in phrases[0].text for each in found):
        return []
    if len(found) > 1:
        gap = fold(text[found[0].end() : found[1].start()]).strip()
        return [each[0] for each in found] if gap in (*parse.lexicon.sentences.row_between, ",") else []
    before = fold(text[: found[0].start()]).rpartition("\n")[2]
    if not parse.lexicon.topics.subject.search(f"{before}#"):
        return []
    is_foreign = parse.stems(before.rpartition(",")[2]) - parse.stems_of(name) - parse.stems(parse.index.topic)
    return [found[0][0]] if is_foreign else []


def _after_its_kind(text: str, label: str) -> str | None:
    """The label's last word may only introduce a code, or be a part of it: "number 12", "Model 3"."""
    first, _, rest = text.partition(" ")
    kind = fold(label).rpartition(" ")[2]
    return rest if len(kind) > 1 and fold(first).endswith(kind) and any(map(str.isdigit, rest)) else None


def _is_only_digits(text: str, parse: Parse) -> bool:
    flat = parse.lexicon.slots.flat_words
    return all(
        word[0].isdigit() or parse.message.is_plain(word) or word.strip(".,") in flat for word in fold(text).split()
    )


def _is_accounted_for(phrase: TextValue, name: str, parse: Parse) -> bool:
    """Whether the rest of its clause only carries it. In "a restaurant called Olive", Olive is nobody's name."""
    shape, own = parse.index.shape_of(name), parse.stems_of(name)
    foreign = [word for word in phrase.leftover if parse.lexicon.topics.stem(word) not in own]
    if phrase.is_wanted and (parse.needs_cue(name) or parse.role_words(name).is_usual) and not phrase.is_full_name:
        return False
    if shape == "person_name" or parse.role_words(name).is_usual:
        if foreign and parse.role_words(name).never.search(f"{parse.message.text[: phrase.start]}#"):
            return False  # "send flowers to Emma"
        return len(foreign) <= (phrase.is_familiar and not (phrase.is_touched and shape == "name"))
    if phrase.text.isdigit() and len(phrase.text) < 3:
        if parse.role_words(name).cue or name in parse.situation.options:
            return False  # it is no place's name, and may be meant for a pick
        if parse.index.role(name) == "none":
            return not parse.message.text.partition(" ")[2]  # "at 7" and "3 people" answer other questions
    is_attached = phrase.is_attached and not parse.role_words(name).cue  # "Hotels in Napa" does give a town
    return not foreign or not (phrase.is_touched or is_attached or shape == "unknown")


def _title(name: str, whole: str, phrases: list[TextValue], parse: Parse) -> Reading | None:
    """A title is kept whole. Where its first words may only carry it, as "it's about" does, both are offered."""
    whole, cut = whole.rstrip("."), [each.text for each in phrases if each.certain and not each.leftover]
    return parse.source.settle(parse.slots[name], [whole, *cut] if len(phrases) == 1 else [whole])


def phrases_for(name: str, text: str, parse: Parse) -> list[TextValue]:
    phrases = parse.lexicon.find_phrases(text, parse.index.shape_of(name) or "unknown")
    labels = {parse.message.text_of(label) for label in parse.labels}
    phrases = [each for each in phrases if fold(each.text) not in labels and not _is_talk(fold(each.text), parse)]
    if parse.index.role(name) == "recipient":
        phrases = [each._replace(certain=each.certain and not each.is_place) for each in phrases]
    if parse.slots[name].value_type == "address" or not parse.values:
        return phrases
    # An amount or a date is not the name of a company or a town, and is seldom a word of one.
    values = {
        said: each.kind
        for each in parse.values
        if (parse.role_words(name).cue or each.kind in parse.index.by_type) and each.kind != "enum"
        if len(said := parse.message.text_of(each)) > 2
        if any(map(str.isdigit, said)) or said.endswith(parse.lexicon.numbers.figure_ends)
    }
    relative = (each for each in parse.values if isinstance(each, Day) and each.is_relative)
    days = [parse.message.text_of(each).split()[-1] for each in relative]
    phrases = [each._replace(certain=False) if fold(each.text).partition(" ")[0] in days else each for each in phrases]
    inside = [f" {text} " for text, kind in values.items() if kind != "number"]
    moments = [parse.message.text_of(each) for each in parse.values if each.kind in ("date", "time")]
    phrases = [
        each._replace(certain=False) if " " in each.text and any(fold(each.text) in text for text in moments) else each
        for each in phrases
    ]
    return [
        each._replace(certain=each.certain and not any(text in f" {fold(each.text)} " for text in inside))
        for each in phrases
        if fold(each.text) not in values
    ]


def is_prose(text: str, parse: Parse) -> bool:
    """Anything but gibberish, a greeting, a bare yes or no, or a word about the question itself."""
    words, acts = " ".join(WORD.findall(fold(text))), parse.lexicon.acts
    if not words or parse.lexicon.is_gibberish(words) or acts.about_the_question.search(words):
        return False
    is_short = words.count(" ") < 3
    return not (is_short and (_is_talk(words, parse) or acts.unsure.search(words)))


def _is_talk(words: str, parse: Parse) -> bool:
    """Such as "thanks", "hold on" or "okay"."""
    acts = parse.lexicon.acts
    if acts.act_of(words) in ("small_talk", "wait", "any"):
        return True
    found = acts.small_talk.match(words) or acts.unsure.match(words)
    if found and len(words) - found.end() < 3 and " " not in words[found.end() :]:
        return True
    return all(map(parse.message.is_plain, words.split()[1:])) and acts.verdict(words, "") is not None


def _fitting(pattern: str, text: str) -> list[str]:
    """The whole text, or else each code in it, that has the form which the author asks for."""
    fits, codes = compile_pattern(pattern).fullmatch, CODE.findall(text)
    for spellings in ([text], codes, [code.upper() for code in codes if re.search(r"\d", code)]):
        if fitting := [each for each in spellings if fits(each)]:
            return fitting
    return []

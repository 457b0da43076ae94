"""Free text in English: a name, a company or a place, without the sentence around it."""

import re
from collections.abc import Iterator

from scenarist.dialog.language.en.words import COMMON, GIVEN_NAMES, LINKS, PLAIN
from scenarist.dialog.language.lexicon import Phrase, Shape
from scenarist.dialog.language.message import fold
from scenarist.dialog.language.patterns import compiled

Token = re.Match[str]

ABBREVIATION = r"(?i:dr|mrs?|ms|prof|st|mt|jr|sr|inc|ltd|co|corp|apt|ave|rd|blvd|ste)\.|(?:[A-Za-z]\.){2,}|[A-Z]\.(?= [A-Z])"
TOKEN = re.compile(rf"{ABBREVIATION}|[^\s,.!?;]+(?:[.,!][^\s,.!?;a-z][^\s,.!?;]*(?<![a-z])|\.(?:com|net|org|io))*|[,.!?;\n]")
INTRODUCED = compiled(
    r"(?:^|[\n,.!:] ?|\b(?:is|'s|its|it's|am|i'm|im|be|to|at|in|on|from|for|near|around|with|about|called|named|call me|serv\w+|like|want|prefer"
    r"|try|find|get|some|something|use|visit|leaving|yes|yeah|ok|sure|just|maybe|eat|have|need|craving|enjoy) )(?:an? |the |some |good )*$"
)
REJECTED = compiled(r"(?:\bnot|n't|\binstead of|\brather than)(?: \w{1,4}){0,2} $")
KEYBOARD_ROWS = "qwertyuiop asdfghjkl zxcvbnm poiuytrewq lkjhgfdsa abcdefg"
PERSON = re.compile(r"[^\W\d_]+(?:(?:[ '’-]|\. ?|, )[^\W\d_]+){0,5}\.?")
LONGEST = {"person_name": 5, "address": 20, "name": 8, "unknown": 8}


def find_phrases(text: str, shape: Shape) -> list[Phrase]:
    tokens = list(TOKEN.finditer(text))
    words = [token[0] for token in tokens if token[0][0].isalpha()]
    # In a sentence that is all capitals, or capitalises every word, capitals tell nothing.
    has_case = sum(word.lower() in PLAIN and word[0].isupper() and word != "I" for word in words) < 3 or any(map(str.islower, words))
    has_case = has_case and not (text.isupper() and len(words) > 2)
    found = [(run, phrase) for run in _runs(tokens, shape, has_case) if (phrase := _phrase(run, text, shape))]
    proper = [phrase for run, phrase in found if not phrase.text.islower() and not _opens_sentence(run, text)]
    return proper or [phrase for _, phrase in found]


def _runs(tokens: list[Token], shape: Shape, has_case: bool) -> Iterator[list[Token]]:
    """Each row of words that are not everyday ones, with the small words and commas that a name can hold."""
    named = [_is_name(place, tokens, shape, has_case) for place in range(len(tokens))]
    run: list[Token] = []
    for place, token in enumerate(tokens):
        if named[place]:
            if run and _changes_case(run, token, shape):
                yield run
                run = []
            run.append(token)
        elif run and _links(place, tokens, named, shape):
            run.append(token)
        elif run:
            yield run
            run = []
    if run:
        yield run


def _is_name(place: int, tokens: list[Token], shape: Shape, has_case: bool) -> bool:
    word = tokens[place][0]
    if word in ",.!?;\n-&":
        return False
    if (folded := fold(word).strip("\"'():")) not in COMMON:
        return any(map(str.isalnum, word))
    following = tokens[place + 1][0] if place + 1 < len(tokens) else ""
    goes_on = following[:1].isalnum() and fold(following) not in COMMON
    if shape == "person_name" and folded in GIVEN_NAMES and word[0].isupper() and (following[:1].isupper() or len(tokens) == 1):
        return folded in ("will", "may", "hope", "guy") or goes_on
    if not has_case or word.islower() or folded.partition("'")[0] == "i":
        # Typed with no capitals, "new york" and "acme company" still hold an everyday word.
        after_name = place > 0 and tokens[place - 1][0].islower() and tokens[place - 1][0].isalpha() and tokens[place - 1][0] not in COMMON
        return (folded in ("new", "long", "big", "little", "old") and goes_on) or (folded in ("city", "company") and after_name)
    if place and tokens[place - 1][0] not in ".!?\n":
        return folded not in PLAIN or (goes_on and tokens[place - 1][0] != ",") or (tokens[place - 1][0].istitle() and tokens[place - 1][0].lower() not in PLAIN)
    return folded in NAME_OPENERS and following[:1].isupper() and following != "I"


NAME_OPENERS = frozenset(["the", "new", "long", "big", "little", "old", "first", "best", "home", "hotel", "good", "great", "city", "one", "next", "happy"])


def _changes_case(run: list[Token], token: Token, shape: Shape) -> bool:
    """ "Japanese cooking" is a name and then another word, unless that is all there is."""
    last = run[-1][0]
    if shape == "address" or not (last[0].isalpha() and token[0][0].isalpha()) or last in LINKS or token[0] in LINKS:
        return False
    return last.islower() != token[0].islower() and run[0].string[: run[0].start()].strip() != ""


def _links(place: int, tokens: list[Token], named: list[bool], shape: Shape) -> bool:
    word = tokens[place][0]
    ahead = place + 2 if [token[0] for token in tokens[place : place + 2]] == ["of", "the"] else place + 1
    if ahead >= len(tokens) or not named[ahead]:
        return False
    if word == ",":  # "Paris, France", but not "Acme, thanks"
        is_alike = tokens[ahead][0][0].isupper() or tokens[place - 1][0].islower()
        return shape == "address" or (shape != "person_name" and is_alike)
    return word in LINKS or word == "-" or (shape == "address" and word.isalpha() and word not in ("is", "not"))


def _phrase(run: list[Token], text: str, shape: Shape) -> Phrase | None:
    start, end = run[0].start(), run[-1].end()
    value, before = text[start:end].strip('"“”:'), fold(text[max(0, start - 40) : start])
    if len(run) > LONGEST[shape] or _is_gibberish(value) or REJECTED.search(before):
        return None
    if shape == "person_name" and not PERSON.fullmatch(value):
        return None
    others = [word for word in re.findall(r"[\w']+", fold(text[:start] + text[end:]))]
    if value.islower() or _opens_sentence(run, text):
        # Nothing marks it as a name, so it must be all that the message says, or stand where a name would.
        is_alone = all(word in PLAIN for word in others)
        if not INTRODUCED.search(before) or not (is_alone or (before.strip() and shape != "person_name")):
            return None
        is_adjective = shape == "person_name" and re.search(r"(?:\bam|'m|\bim|like|love|want) $", before) and len(run) == 1
        return Phrase(value, start, certain=not is_adjective and all(word in COMMON for word in others))
    return Phrase(value, start, certain=shape != "address" or len(run) > 1 or not others or any(map(str.isdigit, value)))


def _opens_sentence(run: list[Token], text: str) -> bool:
    """Whether its only capital is the one that any sentence begins with."""
    begins = text[: run[0].start()].rstrip(" ")[-1:] in ".!?\n"
    return begins and text[run[0].start() + 1 : run[-1].end()].islower() and run[0][0][0].isalpha()


def _is_gibberish(value: str) -> bool:
    word = value.lower()
    if not (word.isascii() and word.isalpha()) or (value.isupper() and len(word) <= 5):
        return False
    along_a_row = any(word[at : at + 4] in KEYBOARD_ROWS for at in range(len(word) - 3) if word[at : at + 4] not in ("erty", "wert"))
    return along_a_row or re.search(r"(.)\1\1|^[^aeiouy]{5,}$|[^aeiouy]{7}|^(..)\2\2", word) is not None

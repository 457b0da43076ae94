"""Free text in English: a name, a company or a place, without the sentence around it."""

import re
from collections.abc import Iterator

from scenarist.dialog.locales.en.names import (
    WELL_KNOWN_PHRASES,
    is_everyday,
    is_familiar,
    is_full_name,
    is_person,
    is_place,
    is_topic,
    is_verb,
)
from scenarist.dialog.locales.en.topics import ANSWERING
from scenarist.dialog.locales.en.words import (
    CARRIERS,
    COMMON,
    FRAMING,
    GIVEN_NAMES,
    KINDS,
    LINKS,
    NAME_PARTS,
    NOT,
    PLAIN,
    WANTING,
)
from scenarist.dialog.nlu.lexicon import Shape, TextValue
from scenarist.dialog.nlu.patterns import compiled, word_set
from scenarist.dialog.nlu.utterance import WORD, fold

TOKEN = compiled(
    r"(?i:dr|mrs?|ms|prof|st|mt|jr|sr|inc|ltd|co|corp|apt|ave|rd|blvd|ste)\.",
    r"(?:[A-Za-z]\. ?){1,5}[A-Za-z]\.|[A-Z]\.(?= [A-Z])|[a-z]\.(?= [a-z]{3})",
    r"[^\s,.!?;]+(?:[.,]\d[^\s,.!?;]*|\.(?:com|net|org|io))*",
    r"[,.!?;]|\n+",
)
INTRODUCED = compiled(
    r"(?:^|[\n,.!:] ?|\b(?:is|'s|its|it's|am|i'm|im|be|to|at|in|on|from|for|near|around|with|about|under|called|named"
    r"|to say|call me|serv\w+|like|want|prefer|try|find|get|some|something|use|visit|leaving|yes|yeah|ok|sure"
    r"|just|maybe|eat|eating|have|need|craving|enjoy) )(?:an? |the |some |good )*$"
)
REJECTED = compiled(
    rf"(?:{NOT}|\binstead of|\brather than|\bhate|\bany\w* but|\bexcept|\bother than)(?: \w{{1,4}}){{0,2}} $"
)
NOT_BEFORE_A_PERSON = word_set("in at on near the a an love call find search show tell ask text email")
OPENS_EITHER = compiled(r"(?:Yes|No|Ok|OK|Just|Go|Get|Make|My|All|We|Hello|Pick|Take) [A-Z][\w ]+")
"""Title case, with a first word that may or may not be a part of the name: "Yes Bank", "Just Eat"."""
DESCRIBING = compiled(
    r"(?:\b(?:is|am|are|its|im|be|so|too|very)|'s|'m|'re) [a-z]{2,}(?:ing|ous|ful|less|ed|ly|ive|ble)$",
    r"^(?:please )?be \w+$",
)
PERSON = re.compile(r"[^\W\d_]+(?:(?:[ '’-]|\. ?)[^\W\d_]+){0,7}\.?")
DESCRIBERS = frozenset({"is", "am", "i'm", "im", "like", "love", "want"})
AFTER_A_SUBJECT = word_set(", in at of is sounds seems should would will works food cuisine cooking")
AFTER_A_NOUN = word_set("with about of on regarding for in at to from")
BETWEEN_ADDRESSES = word_set("is not to into from or but")
BEFORE_A_VERB = word_set("i we i've we've just")
CARRYING = PLAIN | CARRIERS | ANSWERING | FRAMING | {"ugh", "oops", "under", "eat", "craving", "don't"}
MODALS = word_set("i'll we'll will can could may let's")
KEYBOARD_ROWS = "qwer yuiop asdfghjkl zxcvbnm poiuy lkjhgfdsa abcdefg"
MOST_WORDS = {"person_name": 6, "address": 25, "name": 9, "unknown": 9}


class _Sentence:
    def __init__(self, text: str, shape: Shape) -> None:
        self.text, self.shape = text, shape
        self.tokens = list(TOKEN.finditer(text))
        self.words = [token[0] for token in self.tokens]
        self.folded = [fold(word).strip("\"'():") for word in self.words]
        # Capitals tell nothing where every word has one.
        small = [word for word, folded in zip(self.words, self.folded, strict=True) if folded in PLAIN]
        self.has_case = len(small) < (2 if text.isupper() else 3) or any(map(str.islower, self.words))
        self.is_name = [self._is_name(place) for place in range(len(self.words))]

    def word(self, place: int) -> str:
        """A full stop beyond either end."""
        return self.words[place] if 0 <= place < len(self.words) else "."

    def is_uncommon(self, place: int) -> bool:
        return any(map(str.isalnum, self.word(place))) and self.folded[place] not in COMMON

    def opens_sentence(self, place: int) -> bool:
        return self.word(place - 1)[0] in ".!?\n"

    def _is_name(self, place: int) -> bool:
        """An everyday word needs a capital that is not just the sentence's, or a name beside it."""
        word, folded, following = self.words[place], self.folded[place], self.word(place + 1)
        if folded not in COMMON or folded.partition("'")[0] == "i":
            return self.is_uncommon(place)
        if not self.has_case or word.islower():
            is_in_lower_case = self.text[1:].islower() or not self.has_case
            beside = self.is_uncommon(place + 1) if NAME_PARTS.get(folded) == "first" else self.is_uncommon(place - 1)
            is_owned = place == len(self.words) - 1 > 0 and self.folded[place - 1].endswith("'s")  # "joe's place"
            is_last_letter = folded == "a" and place == len(self.words) - 1  # "vitamin a"
            is_a_part = (
                folded in NAME_PARTS or is_last_letter or (is_owned and folded not in CARRYING and self.shape == "name")
            )
            if self.shape == "address" and folded in ("oh", "or", "in") and place == len(self.words) - 1:
                return is_in_lower_case and self.is_uncommon(place - 1)  # American states
            if self.shape == "unknown" and len(self.words) == 2 and self.folded[1] in KINDS:
                return self.folded[0] in NAME_PARTS or self.is_uncommon(0)
            if self.shape == "person_name" and folded in GIVEN_NAMES and len(self.words) == 2:
                return place == 0 and is_familiar(self.words[1])  # "will smith"
            return is_in_lower_case and is_a_part and beside
        goes_on = (following[0].isupper() and following != "I") or following == "&"
        if self.shape == "person_name" and folded in GIVEN_NAMES and (goes_on or following == "."):
            return folded not in PLAIN - {"will", "may"} or self.is_uncommon(place + 1) or self.is_uncommon(place - 1)
        if self.opens_sentence(place):
            return goes_on and folded not in CARRIERS and (self.shape, folded) != ("person_name", "under")
        if self.word(place - 1) == "," and word in ("OR", "IN", "ME", "HI", "OH"):  # American states
            return True
        is_beside_a_name = self.is_uncommon(place - 1) or (goes_on and self.word(place - 1) != ",")
        return folded not in PLAIN or (is_beside_a_name and folded not in ("please", "thanks", "thank"))

    def runs(self) -> Iterator[range]:
        """Each row of such words, with the small words and commas that a name can hold."""
        start = None
        for place in range(len(self.words) + 1):
            is_name = place < len(self.words) and self.is_name[place]
            if start is not None and (self._changes_case(start, place) if is_name else not self._links(place)):
                yield range(start, place)
                start = None
            if is_name and start is None:
                start = place

    def _changes_case(self, start: int, place: int) -> bool:
        """A name starts at its capital. It goes on in "Palo alto", but not in "Chinese lately" or "Yumi's savings"."""
        last, word = self.words[place - 1], self.words[place]
        if self.shape == "address" and place - start == 1 and last.islower() and word[0].isdigit():
            return start > 0 and self.folded[start - 1] in BEFORE_A_VERB  # "we bought 5 Pine Road"
        if self.shape == "address" or not (last[0].isalpha() and word[0].isalpha()) or last in LINKS or last == "by":
            return False
        if word.islower():
            if (
                self.shape == "person_name"
                and place - start > 1
                and last.istitle()
                and word not in LINKS
                and is_everyday(word)
            ):
                return True  # "Tom Hill haircut"
            is_inflected = len(last) > 4 and word.endswith(("s", "ly", "ing", "ed"))
            return not last.islower() and (is_inflected or last.endswith("'s")) and start > 0
        return start > 0 and all(each.islower() for each in self.words[start:place])

    def _links(self, place: int) -> bool:
        word = self.word(place)
        ahead = place + 2 if (word, self.word(place + 1)) == ("of", "the") else place + 1
        if ahead >= len(self.words) or not self.is_name[ahead]:
            return False
        if self.shape == "address":
            return self._links_an_address(place)
        if word == ",":  # "Paris, France", but not "Acme, obviously"
            return self.shape != "person_name" and (self.words[ahead][0].isupper() or self.word(place - 1).islower())
        return word in LINKS or word == "-" or (word == "by" and self.shape != "person_name")

    def _links_an_address(self, place: int) -> bool:
        last, word, following = (self.word(place + step) for step in (-1, 0, 1))
        if word == "," and following[0].isdigit() and self.folded[max(place - 2, 0)] in ("my", "our", "his", "her"):
            return False  # "at my mom's, 7 Pine Road"
        if word in ",-":
            return not (following.islower() and self.word(place + 2) in BETWEEN_ADDRESSES)  # ", moving to"
        if word in BETWEEN_ADDRESSES:
            return word == "to" and last.isdigit()  # "12 to 14 Pine Road"
        return word.isalpha() and not (word in AFTER_A_NOUN and last.islower() and last.endswith(("ed", "ing")))

    def has_capital(self, run: range) -> bool:
        """Besides the one that any sentence begins with."""
        text = self.text_of(run)
        return not (text[1:] if self.opens_sentence(run.start) and text[0].isalpha() else text).islower()

    def text_of(self, run: range) -> str:
        return self.text[self.tokens[run.start].start() : self.tokens[run[-1]].end()].strip('"“”:')

    def phrase(self, run: range) -> TextValue | None:
        start, value = self.tokens[run.start].start(), self.text_of(run)
        value = re.sub("['’]s$", "", value) if self.shape == "person_name" else value
        if value.count("(") > value.count(")"):  # a remark, of which only the start looked like a name
            value = value.rpartition("(")[0].rstrip(" ,")
        before = fold(self.text[max(0, start - 40) : start])
        if not value or len(run) > MOST_WORDS[self.shape] or is_gibberish(value) or REJECTED.search(before):
            return None
        is_common = all(self.folded[place] in COMMON - GIVEN_NAMES for place in run)
        is_a_thing = run.start and (self.folded[run.start - 1] in NOT_BEFORE_A_PERSON or before.endswith("look up "))
        if self.shape == "person_name" and (is_common or is_a_thing or not PERSON.fullmatch(value)):
            return None
        others = {word for place, word in enumerate(self.folded) if place not in run and WORD.search(word)}
        if self.has_capital(run):
            is_vague = self.shape == "address" and len(run) == 1 and value.isalpha()
            certain: bool | None = not is_vague and (others <= COMMON or self.shape != "unknown")
        else:
            certain = self._is_certain_without_capital(run, value, before, others)
        if certain and self.shape == "person_name":
            is_marked = value.istitle() and not self.opens_sentence(run.start)  # "it's for Jasbir"
            certain = is_person(value) or (is_marked and (len(value) < 3 or not is_everyday(self.folded[run.start])))
        if certain is None:
            return None
        if self.shape == "unknown" and self._is_talk(run):
            certain = False
        clause = self._clause_of(run)
        left = [place for place in clause if place not in run and self._is_telling(place)]
        # An everyday noun beside it only says what kind of thing it is: "Thai food".
        touches = any(
            place in left and self.folded[place] not in COMMON - NAME_PARTS.keys()
            for place in (run.start - 1, run.stop)
        )
        opens_as_a_noun = (
            clause.start in left and clause.start < run.start and not self._is_verb_or_adverb(clause.start)
        )
        if self.shape == "unknown" and value.islower():  # nothing marks it, so all else must be a mere frame
            framing = (PLAIN | CARRIERS) - {"there", "there's"}
            left = [
                at for at, word in enumerate(self.folded) if at not in run and WORD.search(word) and word not in framing
            ]
            left += [run.start - 1] * (self.word(run.start - 1) == "to")
            # To have or to need something is not to choose it, though "I'll have" is.
            is_an_order = not MODALS.isdisjoint(self.folded)
            left += [at for at, word in enumerate(self.folded) if word in ("have", "need") and not is_an_order]
        if self.shape == "unknown" and run.start == 1 and self.words[0].istitle() and self.folded[0] in AFTER_A_NOUN:
            left.append(0)  # "Of Mice and Men"
        leftover = [self.folded[place] for place in left]
        if self.shape == "unknown" and self.word(run.stop) in ("for", "to", "with", "about") and value.islower():
            certain = certain and not (run.start == 0 and is_verb(self.folded[0]))  # "sing for me"
        is_wanted = any(self.folded[place] in WANTING for place in clause if place < run.start)
        is_full = self.shape == "person_name" and is_full_name(value)
        is_known, is_a_place = is_familiar(value), is_place(value)
        certain = certain and not (is_a_place and self.shape == "person_name")
        return TextValue(
            value, start, certain, leftover, touches, opens_as_a_noun, is_known, is_full, is_wanted, is_a_place
        )

    def _is_talk(self, run: range) -> bool:
        """An order ("dim the lights", "play Adele") or a topic ("the history of Rome") is seldom a thing's name."""
        first, second, last = self.words[run.start], self.word(run.start + 1), self.words[run[-1]]
        if is_topic(last):
            return True
        if len(run) == 1 or not first.islower() or second == "and":
            return False
        if second in ("of", "the"):
            return is_everyday(first)
        return "and" not in self.folded and is_verb(first, mostly=len(run) == 2 and second.islower())

    def _clause_of(self, run: range) -> range:
        breaks = [place for place, word in enumerate(self.words) if word[0] in ",.!?;\n" and place not in run]
        start = max((place + 1 for place in breaks if place < run.start), default=0)
        return range(start, min((place for place in breaks if place >= run.stop), default=len(self.words)))

    def _is_telling(self, place: int) -> bool:
        return WORD.search(self.folded[place]) is not None and self.folded[place] not in CARRYING

    def _is_verb_or_adverb(self, place: int) -> bool:
        """By what follows it. A noun that opens a title has a preposition next: "Problem with", "Question about"."""
        return self.folded[place].endswith(("ing", "ly", "ed")) or self.folded[place + 1] not in AFTER_A_NOUN

    def _is_certain_without_capital(self, run: range, value: str, before: str, others: set[str]) -> bool | None:
        """Nothing marks it as a name, so it must be all that is said, or stand where a name would. Otherwise None."""
        of_a_person, following = self.shape == "person_name", self.word(run.stop)
        is_approved = self.word(run.stop + 1) in ("fine", "ok", "okay")
        if self.opens_sentence(run.start) and value[0].isupper() and following in AFTER_A_SUBJECT:
            return others <= COMMON and (not of_a_person or following in (",", "should") or is_approved)
        has_lead = bool(before.strip()) and (not of_a_person or before.endswith((" to ", "under ")))
        if not INTRODUCED.search(before) or DESCRIBING.search(before + value) or not (others <= PLAIN or has_lead):
            return None
        is_a_remark = of_a_person and (value.endswith("ing") or others & DESCRIBERS)
        has_no_number = self.shape == "address" and not any(map(str.isdigit, value))
        is_vague = has_no_number or (len(run) == 1 and (is_a_remark or self.shape == "address"))
        is_some_place = re.search(r"\b(?:on|in|at) (?:an?|the) $" if len(run) == 1 else r"\b(?:on|in) an? $", before)
        is_talk = self.shape == "unknown" and before.endswith("something ")
        return others <= COMMON and not (is_vague or is_some_place or is_talk)


def find_phrases(text: str, shape: Shape) -> list[TextValue]:
    if shape == "name" and (bare := text.strip(" .!")).lower() in WELL_KNOWN_PHRASES:
        return [TextValue(bare, text.index(bare), is_familiar=True)]
    sentence = _Sentence(text, shape)
    found = [(run, phrase) for run in sentence.runs() if (phrase := sentence.phrase(run))]
    if len(found) == 2 and found[1][1].text.lower() == "-".join(found[0][1].text.split()[-1].lower()):
        del found[1]  # it only spells the first: "Lee, L-E-E"
        found[0] = found[0][0], found[0][1]._replace(certain=True)
    if len(found) == 1 and found[0][1].text != text and shape != "person_name" and OPENS_EITHER.fullmatch(text):
        return [TextValue(text, certain=False), found[0][1]._replace(certain=False)]
    return [phrase for _, phrase in found if not phrase.text.islower()] or [phrase for _, phrase in found]


def is_gibberish(text: str) -> bool:
    word = text.lower()
    if not (word.isascii() and word.isalpha()) or (text.isupper() and len(word) <= 5):
        return False
    is_along_a_row = any(word[at : at + 4] in KEYBOARD_ROWS for at in range(len(word) - 3))
    return is_along_a_row or re.search(r"(.)\1\1|^[^aeiouy]{5,}$|[^aeiouy]{7}|^(..)\2\2", word) is not None

"""Finds in one message each thing that it asks an assistant for."""

from collections.abc import Callable
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from scenarist.dialog.i18n import Language
from scenarist.dialog.nlu.intent_reader import PART_ALONE
from scenarist.dialog.nlu.targets import SCENARIO
from scenarist.dialog.nlu.terms import parts_of, read_terms, words_for

if TYPE_CHECKING:
    from scenarist.dialog.nlu.intents import Match

MAX_ANSWERS = 3
MAX_MATCHED = 64
"""Of a message with more clauses, neighbours are matched together."""
OWN_REQUEST = 0.7
"""The chance from which a part of a message asks for a scenario by itself."""


class UserRequest(NamedTuple):
    name: str
    match: "Match"
    text: str
    """Its own words, with the clauses after them that ask for nothing."""

    @property
    def is_scenario(self) -> bool:
        return self.name.startswith(SCENARIO)


class UserRequests(NamedTuple):
    whole: "Match"
    found: list[UserRequest]
    rest: str = ""
    """What may be meant for the running scenario: the words before a request, and those around a question."""


def find_requests(match_of: Callable[[str], "Match"], text: str, language: Language) -> UserRequests:
    whole, parts = match_of(text), parts_of(text, language)
    alone = [UserRequest(whole.name, whole, text)] if whole.name else []
    if len(parts) < 2 or whole.score == 1:
        return UserRequests(whole, alone)
    size = ceil(len(parts) / MAX_MATCHED)  # at least 1, since there are two parts or more
    parts = ["".join(parts[at : at + size]) for at in range(0, len(parts), size)]
    found: list[UserRequest] = []
    rest, previous, words = "", "", words_for(text, language)
    for part in parts:
        match = match_of(part)
        is_retraction = found and found[-1].name == match.name and words.takes_back(previous + part)
        previous = "" if read_terms(part, language).weighty else part
        if match.name and not is_retraction and _stands_alone(match, part, whole, language):
            found.append(UserRequest(match.name, match, part))
        elif found and found[-1].is_scenario:
            found[-1] = found[-1]._replace(text=found[-1].text + part)
        else:
            rest += part
    found.sort(key=lambda each: not words.comes_first(each.text))
    names = {each.name for each in found}
    if len(names) == 1 and whole.name not in (None, *names) and whole.score > found[0].match.score:
        return UserRequests(whole, alone)
    return UserRequests(whole, found, rest) if found else UserRequests(whole, alone)


def _stands_alone(match: "Match", part: str, whole: "Match", language: Language) -> bool:
    """People tell a story before a question, and its sentences are like other questions."""
    if match.name == whole.name:
        return True
    if match.names[0].startswith(SCENARIO):
        return match.score >= OWN_REQUEST
    is_plain = match.score >= (OWN_REQUEST if "?" in part else PART_ALONE)
    return is_plain and (read_terms(part, language).asks or (not whole.sure and match.name in whole.names[:1]))

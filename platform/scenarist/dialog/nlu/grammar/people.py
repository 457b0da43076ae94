"""A party that is told as a sum: "me and my wife", "2 adults and 2 children"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from scenarist.dialog.nlu.grammar.mentions import Mention, ReaderInput
from scenarist.dialog.nlu.grammar.numbers import Numeral, whole_value
from scenarist.dialog.nlu.utterance import NEAR, Span, Utterance, overlap

Chain = list[re.Match[str]]


@dataclass(kw_only=True, eq=False)
class Headcount(Numeral):
    """Only a slot for a whole party takes it."""

    is_slight: bool = False
    """It is said of many things, as "just me" is, so it replaces no answer."""


def find(source: ReaderInput, numerals: Sequence[Mention]) -> Iterator[Mention]:
    message = source.message
    chains = _chains(message)
    for terms in chains:
        span = Span(terms[0].start(), terms[-1].end())
        inside = [each for each in numerals if overlap(each, span)]
        total = Decimal(sum(_count(term, message) for term in terms))
        count = Headcount(span.start, span.end, kind="number", values=[total], is_bare=False)
        has_speaker = any(term["speaker"] or term["grown"] or _is(term, "all") or _is(term, "couple") for term in terms)
        company = _company(terms, message)
        if len(terms) == 1 and _is(terms[0], "party"):
            count.is_slight = True
            yield count
        elif any(term["some"] for term in terms):
            if inside:  # "me, my friends and 2 kids" is not 2
                count.doubt = "range"
                yield count
        elif has_speaker:
            if len(terms) > 1 or (_is(terms[0], "pair") and terms[0]["number"]):
                if others := [
                    term for each in chains if each is not terms and _company(each, message) for term in each
                ]:
                    count.values, count.doubt = [total + sum(_count(term, message) for term in others)], "unsure"
                yield count
        elif any(term["speaker"] for each in chains if len(each) > 1 for term in each):
            continue  # they were added to the speaker's own sum
        elif len(inside) == len(numerals) and (company or len(terms) > 1):
            count.values, count.is_slight = [total + 1] if company else [total + 1, total], True
            count.doubt = None if company and _is(company, "speaker") else "unsure"
            yield count


def _company(terms: Chain, message: Utterance) -> re.Match[str] | None:
    text, start, end = message.text, terms[0].start(), terms[-1].end()
    around = f"{text[max(0, start - NEAR) : start]}#{text[end : end + NEAR]}"
    return message.lexicon.people.company.search(around)


def _chains(message: Utterance) -> list[Chain]:
    chains: list[Chain] = []
    for term in message.lexicon.people.term.finditer(message.text):
        if chains and _joins(chains[-1], term, message):
            chains[-1].append(term)
        else:
            chains.append([term])
    return chains


def _joins(terms: Chain, term: re.Match[str], message: Utterance) -> bool:
    last = terms[-1]
    joiner = message.lexicon.people.joiner.fullmatch(message.text, last.end(), term.start())
    if not joiner or (term["grown"] and term["grown"] == last["grown"]):
        return False
    if term["speaker"] and any(each["speaker"] for each in terms):
        return False  # "me and my wife, I think"
    is_subject = last.start() == message.clause_of(Span(*last.span())).start and not (last["grown"] or _is(last, "all"))
    if last["number"] and _is(term, "goes_on") and not is_subject:
        return False  # "4 adults and I want a table"
    if _is(last, "all") or _is(term, "all"):  # beside a mere comma it is the total: "3 people, me and my parents"
        return bool(joiner["adding"])
    return bool(joiner[0].strip() or (last["number"] and term["number"]) or not term[0].isascii())


def _count(term: re.Match[str], message: Utterance) -> int:
    said = term.groupdict()
    if party := said.get("party"):
        return message.lexicon.people.parties[party]
    numeral = said["number"] or said.get("extra")
    number = whole_value(numeral, message.lexicon.numbers) if numeral else 1
    return (number or 0) * (2 if _is(term, "pair") else 1)


def _is(term: re.Match[str], group: str) -> bool:
    """A group may mark a term without taking any of its text."""
    return term.groupdict().get(group) is not None

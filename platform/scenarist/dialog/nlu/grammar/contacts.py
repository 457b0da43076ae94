"""Email addresses, phone numbers and postal codes. They are found by shape, and validation decides the rest."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from scenarist.dialog.format.slots import Slot, ValueType
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.grammar.mentions import Mention, Proposal, ReaderInput
from scenarist.dialog.nlu.grammar.numbers import bare_digits

# Alphabets only, so that a Korean ending is not taken for a part of the address.
LETTER = r"a-z\dà-öø-\u052f\u1e00-\u1eff"
LOCAL = rf"{LETTER}._%+&#$^~/=-"
IN_SHAPES = frozenset("@0123456789")
FEWEST_DIGITS, MOST_TRIES = 7, 10
PROVIDERS = ("gmail.com", "hotmail.com", "outlook.com", "yahoo.com", "icloud.com", "naver.com", "hanmail.net")
LIKE_A_PROVIDER = ("mail.com", "email.com", "ymail.com", "cloud.com")
SHAPES: dict[ValueType, re.Pattern[str]] = {
    "email": re.compile(
        rf"(?<![{LOCAL}])[{LETTER}_]['{LOCAL}]*@(?:[{LETTER}@._-]|[,;](?=[a-z]{{2,3}}\b(?![@.])))*[{LETTER}]"
    ),
    "phone": re.compile(
        r"(?<![a-z\d])(?<!\d[.,-])(?:\+\d(?:[ .()-]{0,2}\d){7,14}|\(?0\d{1,4}\)?[ .-]{0,3}\d{3,4}[ .-]{0,3}\d{3,4}"
        r"|(?:1[ .-]?)?\(?\d{3}\)?[ .-]?\d{3}[ .-]?\d{4}|1[568]\d\d-\d{4})(?!-?\d)"
    ),
    # American, British and Canadian. Codes of digits alone are found as numbers.
    "postal_code": re.compile(
        r"\b(?:\d{5}-\d{4}|\d{3}-\d{3}|[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d)(?![a-z\d-])"
    ),
}


class Spelled(Mention):
    """Digits in words, one at a time."""


def find(source: ReaderInput) -> Iterator[Mention]:
    for kind, shape in SHAPES.items() if not IN_SHAPES.isdisjoint(source.message.text) else ():
        for found in shape.finditer(source.message.text):
            yield Mention(*found.span(), kind=kind)
    yield from _phones(source)
    for found in source.message.lexicon.numbers.digit_by_digit.finditer(source.message.text):
        yield Spelled(*found.span(), kind="phone")


def _phones(source: ReaderInput) -> Iterator[Mention]:
    """Valid numbers in any grouping. The pattern above also finds those that are mistyped."""
    text = source.message.text
    if not source.regions or sum(map(str.isdigit, text)) < FEWEST_DIGITS:
        return
    from phonenumbers import Leniency, PhoneNumberMatcher

    # It would not take a number that touches a letter, as a Korean ending does.
    text = "".join(char if char.isascii() else " " for char in text)
    for region in source.regions:
        for found in PhoneNumberMatcher(text, region, Leniency.VALID, MOST_TRIES):
            yield Mention(found.start, found.end, kind="phone")


def _with_usual_domain(address: str) -> list[str]:
    """If its domain is one slip from a large provider's."""
    local, _, domain = address.lower().rpartition("@")
    near = [each for each in PROVIDERS if OSA.distance(domain, each, score_cutoff=1) <= 1]
    is_known = domain in near or domain in LIKE_A_PROVIDER
    return [] if is_known else [f"{address[: len(local)]}@{each}" for each in near[:1]]


def propose(mention: Mention, slot: Slot, source: ReaderInput) -> Proposal:
    words, digits = source.message.lexicon.numbers, bare_digits(mention, source)
    if isinstance(mention, Spelled):
        return ["".join(str(words.values[word]) for word in words.token.findall(source.message.text_of(mention)))]
    if mention.kind == slot.value_type or (len(digits) >= 4 and slot.value_type != "email"):
        typed = source.message.shown[mention.start : mention.end]
        return [*_with_usual_domain(typed), typed] if mention.kind == "email" else [typed]
    return Refusal("invalid") if len(digits) == 3 and slot.value_type == "postal_code" else []

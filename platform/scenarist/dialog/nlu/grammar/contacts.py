"""Email addresses, phone numbers and postal codes. They are found by shape, and validation decides the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rapidfuzz.distance import OSA

from scenarist.dialog.format.slots import Slot, ValueType
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.grammar.mentions import Mention, Proposal, ReaderInput
from scenarist.dialog.nlu.grammar.numbers import bare_digits

# Alphabets only, so that a Korean ending is not taken for a part of the address.
LETTER = r"a-z\dà-öø-\u052f\u1e00-\u1eff"
LOCAL = rf"{LETTER}._%+&#$^~/=-"
IN_SHAPES = frozenset("@0123456789")
FEWEST_DIGITS, MOST_TRIES, MOST_PIECES = 7, 10, 60
PIECE = re.compile(r"[a-z\d]+|[^\W\da-z_]+|[@_-]|\.(?=[a-z\d])")
DICTATED = re.compile(r"w(?:[._-]w){0,5}@w(?:[.-]w){0,3}\.w")
"""Of a row of pieces, with `w` for each word."""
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


@dataclass(kw_only=True, eq=False)
class Dictated(Mention):
    """An email address with its signs in words, or set apart."""

    address: str


def find(source: ReaderInput) -> Iterator[Mention]:
    for kind, shape in SHAPES.items() if not IN_SHAPES.isdisjoint(source.message.text) else ():
        for found in shape.finditer(source.message.text):
            yield Mention(*found.span(), kind=kind)
    yield from _phones(source)
    if "email" in source.slot_types and not SHAPES["email"].search(source.message.text):
        yield from _dictated(source)
    for found in source.message.lexicon.numbers.digit_by_digit.finditer(source.message.text):
        yield Spelled(*found.span(), kind="phone")


def _dictated(source: ReaderInput) -> Iterator[Mention]:
    """It is confirmed, since nothing shows where it begins. "Reach me at acme.com" is none."""
    signs = source.message.lexicon.slots.email_signs
    pieces = [(each, signs.get(each[0], each[0])) for each in islice(PIECE.finditer(source.message.text), MOST_PIECES)]
    shape = "".join(said if said in "@._-" else "w" if said.isascii() else " " for _, said in pieces)
    for found in DICTATED.finditer(shape):
        own = pieces[found.start() : found.end()]
        if not (found[0].startswith("w@") and source.message.is_plain(own[0][1])):
            address = "".join(said for _, said in own)
            yield Dictated(own[0][0].start(), own[-1][0].end(), kind="email", doubt="unsure", address=address)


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
    if isinstance(mention, Dictated):
        return [mention.address] if slot.value_type == "email" else []
    if mention.kind == slot.value_type or (len(digits) >= 4 and slot.value_type != "email"):
        typed = source.message.shown[mention.start : mention.end]
        return [*_with_usual_domain(typed), typed] if mention.kind == "email" else [typed]
    return Refusal("invalid") if len(digits) == 3 and slot.value_type == "postal_code" else []

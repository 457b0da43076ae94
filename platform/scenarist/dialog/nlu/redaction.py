"""Finds and masks what looks like a national ID number or a payment card number."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import NamedTuple

from scenarist.dialog.nlu.guards import guard_words

# U+3161 and U+1173 are a Hangul vowel that looks like a dash.
GAP = r"[\s\-‐-―−﹣－.．·/_~\u3161\u1173\u200b-\u200d\u2060\ufeff]"
# `\d` takes the digits of every script, so full-width ones too.
RUN = re.compile(rf"\d(?:(?:{GAP}{{0,5}}|(?<=\d{{4}}), ?(?=\d{{4}}))\d){{12,}}")
SIX_DIGITS = re.compile(r"\d(?:\D*+\d){5}")  # most values have fewer, and need no further look
GROUP = re.compile(r"\d+")
RESIDENT_SHAPES = ((13,), (6, 7), (8, 7), (6, 1, 6), (2, 2, 2, 7), (4, 2, 2, 7))
CARD_SHAPES = ((4, 4, 4, 4, 3), (4, 4, 4, 4), (4, 6, 5), (4, 6, 4), (4, 4, 4, 3), (8, 8), (6, 13))
ISSUER = re.compile(r"4|5[0-8]|2[2-7]|3[04-8]|6|9[04]")
DAYS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


class PrivateNumber(NamedTuple):
    start: int
    end: int
    digits: str
    mask: str

    def is_in(self, value: object) -> bool:
        """However it is spaced. A numeric value has lost its leading zeros."""
        return (self.digits.lstrip("0") or self.digits) in digits_of(str(value))


def redact(text: str, but: Collection[PrivateNumber] = ()) -> str:
    """The text with each such number's digits replaced by `*`. A resident number keeps its birth date."""
    pieces, copied = [], 0
    for number in find_private(text):
        if number not in but:
            pieces += [text[copied : number.start], number.mask]
            copied = number.end
    return "".join(pieces) + text[copied:]


def find_private(text: str) -> list[PrivateNumber]:
    """In order, and none within another."""
    if not SIX_DIGITS.search(text):
        return []
    found = [number for run in RUN.finditer(text) for number in _in_run(run)]
    rest = list(text) if found else []
    for number in found:
        rest[number.start : number.end] = "*" * (number.end - number.start)
    # What is called an ID number is masked even if it is mistyped, or only its secret half.
    named_id = guard_words().before_id + r"(?P<number>\d{3}[- ]\d\d[- ]\d{4}|\d{6,9})(?!\d)"
    for named in re.finditer(named_id, "".join(rest) or text, re.IGNORECASE):
        found.append(PrivateNumber(*named.span("number"), digits_of(named["number"]), _stars(named["number"])))
    return sorted(found)


def digits_of(text: str) -> str:
    return "".join(str(unicodedata.decimal(char)) for char in text if char.isdecimal())


def has_long_number(value: object) -> bool:
    """Whether it has as many digits as an ID or card number, even if it is not one."""
    return RUN.search(str(value)) is not None


def _stars(number: str) -> str:
    return re.sub(r"\d", "*", number)


def _in_run(run: re.Match[str]) -> Iterator[PrivateNumber]:
    """A run is 13 or more digits with short gaps. It may hold several numbers, such as a card and its expiry date."""
    before = run.string[max(0, run.start() - 30) : run.start()]
    spans = [group.span() for group in GROUP.finditer(run[0])]
    groups = [digits_of(run[0][start:end]) for start, end in spans]
    at = 1 if before.endswith(("+", "＋")) and len(groups[0]) < 16 else 0  # an international phone number
    while at < len(groups):
        rest, named = groups[at : at + 20], before if at == 0 else ""
        if count := _resident_groups(rest, named):
            mask = "".join(rest[:count])[:-7] + "-*******"
        elif count := _card_groups(rest, named, is_whole_run=at == 0 and "," not in run[0]):
            mask = _stars(run[0][spans[at][0] : spans[at + count - 1][1]])
        else:
            at += 1
            continue
        start, end = run.start() + spans[at][0], run.start() + spans[at + count - 1][1]
        yield PrivateNumber(start, end, "".join(rest[:count]), mask)
        at += count


def _resident_groups(groups: list[str], before: str) -> int:
    """How many of the first groups make a resident number. Those issued since 2020 have no check digit."""
    counts = _fitting(groups, RESIDENT_SHAPES)
    if not counts or _is_called_public(before):
        return 0
    number = "".join(groups[: counts[0]])[-13:]
    month, day = int(number[2:4]), int(number[4:6])
    return counts[0] if 1 <= month <= 12 and 1 <= day <= DAYS[month - 1] and number[6] in "12345678" else 0


def _card_groups(groups: list[str], before: str, is_whole_run: bool) -> int:
    """How many of the first groups make a card number."""
    counts = [1, *_fitting(groups, CARD_SHAPES)]
    if is_whole_run and (len(set(map(len, groups))) == 1 or sum(map(len, groups)) == 16):
        counts.append(len(groups))  # digit by digit, in pairs, or with a gap out of place
    numbers = {count: number for count in counts if 13 <= len(number := "".join(groups[:count])) <= 19}
    # One in ten order numbers passes the check by chance.
    called_otherwise = _is_called_public(before)
    for count, number in numbers.items():
        if ISSUER.match(number) and passes_luhn(number) and (count > 1 or not called_otherwise):
            return count
    # A mistyped card number gives away nearly as much as the right one.
    called_a_card = re.search(guard_words().card, before, re.IGNORECASE)
    for count, number in numbers.items():
        looks_like_one = is_whole_run and count == len(groups) == 4
        if len(number) in (15, 16) and not called_otherwise and (looks_like_one or called_a_card):
            return count
    return 0


def _is_called_public(before: str) -> bool:
    words = guard_words()
    introduction = rf"{words.public_name}\s*{words.number_word}?\s*{words.copula}?[\s:#]*$"
    return re.search(introduction, before, re.IGNORECASE) is not None


def _fitting(groups: list[str], shapes: tuple[tuple[int, ...], ...]) -> list[int]:
    lengths = tuple(map(len, groups[:5]))
    return [len(shape) for shape in shapes if lengths[: len(shape)] == shape]


def passes_luhn(number: str) -> bool:
    doubled = (sum(divmod(int(digit) * 2, 10)) for digit in number[-2::-2])
    return (sum(doubled) + sum(map(int, number[::-2]))) % 10 == 0

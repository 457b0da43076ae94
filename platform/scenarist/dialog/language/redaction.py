"""Masks resident registration numbers and payment card numbers, before a message is stored or sent anywhere."""

import re
import unicodedata

_DASH = r"\-‐-―−﹣－"
_GAP = rf"[\s{_DASH}.．·/_,\u200b-\u200d\u2060\ufeff]"
# `\d` takes the digits of every script, so full-width ones too.
_RUN = re.compile(rf"\d+(?:{_GAP}{{1,3}}\d+)*")
_GROUP = re.compile(r"\d+")
_THIRTEEN_DIGITS = re.compile(rf"\d(?:{_GAP}{{0,3}}\d){{12}}")
_CARD_SHAPES = ((4, 4, 4, 4, 3), (4, 4, 4, 4), (4, 6, 5), (4, 6, 4), (4, 4, 4, 3), (8, 8), (6, 13))
_RESIDENT_SHAPES = ((13,), (6, 7), (8, 7), (6, 1, 6), (2, 2, 2, 7), (4, 2, 2, 7))
_ISSUER = re.compile(r"4|5[0-8]|2[2-7]|3[04-8]|6|9[04]")
_CARD_WORD = re.compile(r"card|visa|amex|카드", re.IGNORECASE)
_OTHER_WORD = re.compile(
    r"(?:order|tracking|invoice|reference|booking|barcode|isbn|imei|주문|송장|예약|바코드)\D{0,16}$", re.IGNORECASE
)
_DAYS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def redact(text: str) -> str:
    """The text with each such number's digits replaced by `*`. A resident number keeps its birth date."""
    return _RUN.sub(_mask_run, text) if _THIRTEEN_DIGITS.search(text) else text


def _mask_run(run: re.Match[str]) -> str:
    """A run is digits with short gaps. It may hold a number among others, such as a card and its expiry date."""
    if len(run[0]) < 13:
        return run[0]
    groups = list(_GROUP.finditer(run[0]))
    digits = ["".join(str(unicodedata.decimal(char)) for char in group[0]) for group in groups]
    before = run.string[max(0, run.start() - 30) : run.start()]
    pieces, copied = [], 0
    at = 1 if before.endswith(("+", "＋")) else 0  # a country code
    while at < len(groups):
        rest, named = digits[at : at + 5], before if at == 0 else ""
        if count := _resident_groups(rest, named):
            mask = "".join(rest[:count])[:-7] + "-*******"
        elif count := _card_groups(rest, named):
            mask = re.sub(r"\d", "*", run[0][groups[at].start() : groups[at + count - 1].end()])
        else:
            at += 1
            continue
        pieces += [run[0][copied : groups[at].start()], mask]
        at += count
        copied = groups[at - 1].end()
    return "".join(pieces) + run[0][copied:]


def _resident_groups(groups: list[str], before: str) -> int:
    """How many of the first groups make a resident number. Those issued since 2020 have no check digit."""
    count = _shaped(groups, _RESIDENT_SHAPES)
    if not count or _OTHER_WORD.search(before):
        return 0
    number = "".join(groups[:count])[-13:]
    month, day = int(number[2:4]), int(number[4:6])
    return count if 1 <= month <= 12 and 1 <= day <= _DAYS[month - 1] and number[6] in "12345678" else 0


def _card_groups(groups: list[str], before: str) -> int:
    """How many of the first groups make a card number."""
    if not _ISSUER.match(groups[0]) and not _CARD_WORD.search(before):
        return 0
    counts = [len(shape) for shape in ((len(groups[0]),), *_CARD_SHAPES) if _shaped(groups, (shape,))]
    numbers = {count: number for count in counts if 14 <= len(number := "".join(groups[:count])) <= 19}
    for count, number in numbers.items():
        # One in ten order numbers passes the check by chance, so a plain run that is called an order is left.
        if _passes_luhn(number) and (count > 1 or not _OTHER_WORD.search(before)):
            return count
    # A mistyped card number gives away nearly as much as the right one.
    likely = _CARD_WORD.search(before) and not _OTHER_WORD.search(before)
    return next((count for count, number in numbers.items() if likely and len(number) in (15, 16)), 0)


def _shaped(groups: list[str], shapes: tuple[tuple[int, ...], ...]) -> int:
    lengths = tuple(map(len, groups[:5]))
    return next((len(shape) for shape in shapes if lengths[: len(shape)] == shape), 0)


def _passes_luhn(number: str) -> bool:
    doubled = (sum(divmod(int(digit) * 2, 10)) for digit in number[-2::-2])
    return (sum(doubled) + sum(map(int, number[::-2]))) % 10 == 0

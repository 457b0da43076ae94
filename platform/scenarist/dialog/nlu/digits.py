"""Patterns for what every language writes in digits."""

from decimal import Decimal

DIGITS = r"(?:\d{1,3}(?:(?:,\d{3}){1,6}|(?: \d{3}){2,5})|\d{1,18})(?:\.\d{1,9})?(?!\d|[.,]\d)"
"""A number in digits. It never ends inside a longer one, so "1,23" and "1.2.3" are not read in part."""
NOT_IN_DIGITS = r"(?<![a-z\d])(?<!\d[.,])"
MINUS_SIGN = r"(?<![\d)] )(?<![\w)-])-"
FRACTION = rf"{NOT_IN_DIGITS}(?<!/)(?:(?P<whole>\d{{1,3}}) )?(?P<number>\d{{1,3}})/(?P<denominator>\d{{1,3}})(?![\d/])"
SIGNS = {"½": Decimal("0.5"), "¼": Decimal("0.25"), "¾": Decimal("0.75")}
IN_SIGNS = r"(?:(?:\d{1,3} ?)?[½¼¾]|\d(?:\.\d{1,9})?e[+-]?1?\d(?![a-z\d])|\d\d?(?:,\d\d){1,3},\d{3}(?!\d))"
"""Such as 2½, 2.5e3 and 1,00,000."""
SIGN_TOKEN = r"[½¼¾]|\d(?:\.\d{1,9})?e[+-]?\d\d?|\d\d?(?:,\d\d){1,3},\d{3}"
SIGNED = rf"(?P<minus>{MINUS_SIGN})?{NOT_IN_DIGITS}(?P<number>{DIGITS})"
CLOCK = rf"{NOT_IN_DIGITS}(?<!:)(?P<hour>\d\d?) ?: ?(?P<minute>\d\d)(?::\d\d)?(?!\d)"

"""What a message is reduced to before it is compared with examples."""

from typing import NamedTuple

LIGHT = 0.4
"""The weight of a word that is common in any field. A word that carries a topic weighs 1."""


class Terms(NamedTuple):
    weights: dict[str, float]
    asks: bool
    """Whether it is worded as a question or a request. A name or an address is not."""
    declines: bool
    """Whether it says that something is not wanted."""


def groups(table: str) -> list[list[str]]:
    """One group a line. `_` joins the words of a phrase."""
    return [[word.replace("_", " ") for word in line.split()] for line in table.strip().splitlines()]

"""A slot's claim to a part of a message."""

from dataclasses import dataclass
from enum import IntEnum

from scenarist.dialog.nlu.grammar.mentions import Reading
from scenarist.dialog.nlu.message import Span


class Ground(IntEnum):
    """Why a value is taken to be for a slot. The stronger ground wins."""

    FITS = 1
    ASKED = 2
    CUED = 3
    NAMED = 4


@dataclass(frozen=True)
class Claim:
    slot: str
    reading: Reading
    ground: Ground
    span: Span
    is_explicit: bool = True
    """False for a bare number that is read as money, a date, a time or the like."""
    is_remark: bool = False
    """The value may be said of something else, so its reading is only offered."""

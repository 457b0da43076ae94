"""Resident registration numbers and card numbers: a long run of digits, which validation then judges."""

import re
from collections.abc import Iterator

from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.grammar.mentions import Mention, Proposal, ReaderInput
from scenarist.dialog.nlu.redaction import GAP
from scenarist.dialog.slot_types import SLOT_TYPES

RUN = re.compile(rf"(?<![\d+])\d(?:{GAP}{{0,3}}\d){{11,}}")
"""Longer than a phone number. One digit short is still found, so that it is refused and not ignored."""


def find(source: ReaderInput) -> Iterator[Mention]:
    kinds = [kind for kind in source.slot_types if SLOT_TYPES[kind].is_secret]
    return (Mention(*found.span(), kind=kind) for found in RUN.finditer(source.message.text) for kind in kinds)


def propose(mention: Mention, slot: Slot, source: ReaderInput) -> Proposal:
    if mention.kind == slot.value_type:
        return [source.message.text_of(mention)]
    return Refusal("invalid") if mention.kind == "number" and mention.end - mention.start > 3 else []

"""Whole interpretations of a message, weighed against each other by what each leaves unexplained."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import Span, overlap

# Costs, in unexplained words.
EVIDENT = 0.0
"""A command, or a change that names the very value that is stored."""
TYPED = 0.5
"""A value that has a grammar."""
ANY_TEXT = 1.5
"""A name or a sentence, which would fit whatever was typed."""
DOUBTED = 3.0
"""It stores nothing."""
VALUE_LEFT_OUT = 2.0
TOO_CLOSE = 0.75
"""An answer and a correction that are closer than this are settled by asking."""


class Interpretation(NamedTuple):
    heard: Understanding
    cost: float
    covers: Sequence[Span] | None = None
    """What it accounts for, if that is not the whole message."""
    values: Sequence[Span] = ()
    """The values that it places, which count against an interpretation that leaves them out."""
    is_rival: bool = False
    """Whether it takes for a correction what may be an answer."""


def best_of(candidates: Iterable[Interpretation | None], parse: Parse) -> Understanding | None:
    """Of equals, the first wins."""
    found = [each for each in candidates if each]
    values = [span for each in found for span in each.values]

    def cost(each: Interpretation) -> float:
        left_out = [] if each.covers is None else [v for v in values if not any(overlap(v, c) for c in each.covers)]
        return each.cost + VALUE_LEFT_OUT * len(left_out)

    if not (ranked := sorted(found, key=cost)):
        return None
    close = [each for each in ranked if cost(each) - cost(ranked[0]) < TOO_CLOSE]
    answers = any(parse.asking in (*each.heard.slots, *each.heard.options) for each in close if not each.is_rival)
    rival = next((each for each in close if each.is_rival), None)
    return as_question(rival.heard, parse) if rival and answers else ranked[0].heard


def as_question(heard: Understanding, parse: Parse) -> Understanding:
    """Offers each new value beside the one that it would replace."""
    stored = parse.situation.slots
    options = {name: [value, stored[name]] for name, value in heard.slots.items() if name in stored}
    return Understanding(dialog_act="inform", options=options | heard.options, sure=False)

"""Replies to an offer to undo something, where words of agreement may mean the opposite: "ok, keep it"."""

import re

from scenarist.dialog.nlu.lexicon import Verdict
from scenarist.dialog.nlu.parse import Parse

LAST_SENTENCE = re.compile(r"[^.!?\n]*\W*$")


def offers_to_undo(parse: Parse) -> bool:
    if not parse.asks_yes_or_no or parse.situation.options or parse.asks_for_a_fact:
        return False
    acts, last = parse.question_acts, LAST_SENTENCE.search(parse.question[-200:])
    asked = last[0] if last else ""
    return bool(acts.undoing.search(asked)) and not (acts.leaving_as_is.search(asked) or acts.negation.search(asked))


def verdict_on_undoing(verdict: Verdict | None, parse: Parse) -> Verdict | None:
    """`verdict` is what the message would be to any other question."""
    acts, message = parse.lexicon.acts, parse.message
    if acts.undoing.search(acts.not_undoing.sub(" ", message.text)):
        return verdict
    if not (acts.not_undoing.search(message.text) or message.says(acts.leaving_as_is)):
        return None if verdict == "yes" and message.says(acts.going_on) else verdict
    first, _, rest = " ".join(each.words for each in message.clauses).partition(" ")
    is_bare = rest and not (acts.leaving_as_is.search(first) or acts.going_on.search(first))
    opening = acts.verdict(first, "") if is_bare else None
    is_negated = acts.negation.search(acts.not_undoing.sub(" ", rest if opening else message.text))
    is_unclear = opening == "yes" or is_negated or message.says(acts.unsure) or message.questions or parse.values
    return None if is_unclear else "no"

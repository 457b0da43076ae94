"""Yes and no at a question that is no confirmation. "Ok, keep it" and "just book it" agree, but not to what it asks."""

import re
from typing import Literal

from scenarist.dialog.i18n import locale_of_message
from scenarist.dialog.nlu.lexicon import Verdict
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.patterns import Pattern
from scenarist.dialog.nlu.utterance import Span

QuestionKind = Literal["undo", "change", "extra", "fact"]
LAST_SENTENCE = re.compile(r"[^.!?\n]*\W*$")


def question_kind(parse: Parse) -> QuestionKind | None:
    """By its last sentence. None for a confirmation, where any agreement is a yes."""
    if not parse.asks_yes_or_no or parse.situation.options:
        return None
    words = locale_of_message(parse.question, parse.source.language).lexicon.polarity
    asked = LAST_SENTENCE.findall(parse.question[-200:])[0]
    if words.leaving_as_is.search(asked) or parse.question_acts.negation.search(words.asks_for_changes.sub(" ", asked)):
        return None
    if words.asks_for_changes.search(asked):
        return "change"
    if parse.asks_for_a_fact:
        return "fact"
    return "undo" if words.undoing.search(asked) else "extra" if words.offers_an_extra.search(asked) else None


def verdict_for(kind: QuestionKind, verdict: Verdict | None, parse: Parse) -> Verdict | None:
    """`verdict` is what the message would be at a confirmation."""
    words = parse.lexicon.polarity
    if kind == "undo":
        return _on_undoing(verdict, parse)
    if kind == "change":
        return _on_changes(verdict, parse)
    passing_over = [words.leaving_as_is, words.dismissing]
    if kind == "extra":
        passing_over += [words.going_on]
    elif not words.yes_word.match(parse.message.text):  # "yes, I have an order" does answer a question of fact
        passing_over += [words.going_on, words.proceeding]
    return None if verdict == "yes" and _says_unasked(passing_over, parse) else verdict


def _on_undoing(verdict: Verdict | None, parse: Parse) -> Verdict | None:
    words, message = parse.lexicon.polarity, parse.message
    if words.undoing.search(words.not_undoing.sub(" ", message.text)):
        return verdict
    if message.says(words.not_undoing) or message.says(words.leaving_as_is):
        return _unless_unclear("no", words.not_undoing, parse)
    return None if verdict == "yes" and message.says(words.going_on) else verdict


def _on_changes(verdict: Verdict | None, parse: Parse) -> Verdict | None:
    """To "is anything wrong?", "looks good" is a no and "that's wrong" is a yes."""
    words = parse.lexicon.polarity
    if parse.message.complaints:
        return None if verdict == "no" else verdict
    if not _says_unasked([words.approving, words.going_on, words.leaving_as_is, words.proceeding], parse):
        return verdict
    is_plain = verdict is not None or not parse.message.unexplained(_spans_of(words.approving, parse))
    return _unless_unclear("no", words.approving, parse) if is_plain else None


def _unless_unclear(verdict: Verdict, said: Pattern, parse: Parse) -> Verdict | None:
    """A negation that is a part of what `said` matches does not turn it."""
    words, acts, message = parse.lexicon.polarity, parse.lexicon.acts, parse.message
    text = " ".join(each.words for each in message.clauses)
    rest = said.sub(" ", words.no_word.sub(" ", text, count=1) if words.no_word.match(text) else text)
    is_unclear = words.yes_word.match(text) or acts.negation.search(rest) or message.says(acts.unsure)
    return None if is_unclear or message.questions or parse.values else verdict


def _says_unasked(patterns: list[Pattern], parse: Parse) -> bool:
    """A word of the question itself is an answer to it."""
    said = " ".join(each.words for each in parse.message.clauses)
    return any(found[0] not in parse.question for pattern in patterns for found in pattern.finditer(said))


def _spans_of(pattern: Pattern, parse: Parse) -> list[Span]:
    return [Span(*each.span()) for each in pattern.finditer(parse.message.text)]

"""What a message does apart from giving values: agreeing, refusing, stopping, asking to hear it again."""

from collections.abc import Iterable
from typing import Literal

from rapidfuzz import fuzz

from scenarist.dialog.format.scenario import CANCEL, END
from scenarist.dialog.language.message import WORD, Message, fold, tidy
from scenarist.dialog.language.patterns import Pattern

SAME_SENTENCE = 88
"""Percent. "신청할게요" is 77% like "신청 취소할게요", so an example of stopping must be met almost word for word."""


def yes_or_no(message: Message, question: str = "") -> Literal["yes", "no"] | None:
    """None unless every clause that gives a verdict gives the same one, with no doubt or condition beside it."""
    talk = message.lexicon.talk
    statements = [clause for clause in message.clauses if not clause.is_question]
    if statements and statements[0].has_question_mark and len(statements[0].words.split()) < 3:
        return None
    verdicts = [talk.verdict(clause.words, question) for clause in statements]
    if len(given := set(verdicts) - {None}) != 1 or any(talk.unsure.search(clause.words) for clause in statements):
        return None
    if given == {"yes"}:
        others = [clause.words for clause, verdict in zip(statements, verdicts, strict=True) if verdict is None]
        if any(talk.hedge.search(clause.words) for clause in statements):
            return None
        if any(talk.wrong.search(words) or talk.objection.search(words) for words in others):
            return None
    return given.pop()


def commands(message: Message, pattern: Pattern) -> bool:
    """Said as a wish or a request, and not asked about: "can you cancel it?", but not "can I cancel later?"."""
    return any(
        pattern.search(clause.words) and (not clause.is_question or message.lexicon.talk.polite_order.search(clause.words))
        for clause in message.clauses
    )


def wants_to_stop(message: Message, examples: Iterable[tuple[str, str]]) -> str | None:
    """The built-in intent, by the language's own patterns or by the author's (example, intent) pairs."""
    talk = message.lexicon.talk
    if message.says(talk.carry_on):
        return None
    said = letters_of(message.text)
    for example, intent in examples:
        is_alike = fuzz.ratio(said, letters_of(example)) >= SAME_SENTENCE and not message.questions
        if is_alike and bool(talk.negation.search(message.text)) == bool(talk.negation.search(fold(example))):
            return intent
    return CANCEL if commands(message, talk.cancel) else END if commands(message, talk.end) else None


def letters_of(text: str) -> str:
    return "".join(WORD.findall(fold(tidy(text))))

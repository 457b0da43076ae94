"""What a reply to "did you mean…?" keeps of the things that were offered."""

import re
from collections.abc import Sequence

from scenarist.dialog.i18n import Language
from scenarist.dialog.nlu.grammar.numbers import whole_value
from scenarist.dialog.nlu.terms import read_terms, words_for
from scenarist.dialog.nlu.utterance import Span, Utterance, letters_of

BARE_NUMBER = re.compile(r"\W*(\d)\W*")


def by_label(text: str, labels: Sequence[str]) -> int | None:
    said = letters_of(text) or text
    return next((at for at, label in enumerate(labels) if (letters_of(label) or label) == said), None)


def by_position(text: str, count: int, language: Language) -> list[int] | None:
    """The places that "the second one" or "not the first" leaves. None for any other message."""
    if (bare := BARE_NUMBER.fullmatch(text)) and 0 < int(bare[1]) <= count:
        return [int(bare[1]) - 1]
    message = Utterance(text, language)
    said = {
        Span(*found.span()): count if found["last"] else whole_value(found["number"], message.lexicon.numbers) or 0
        for found in message.lexicon.numbers.position.finditer(message.text)
    }
    if not said or not all(0 < place <= count for place in said.values()):
        return None
    if message.lexicon.acts.negation.sub(" ", " ".join(message.unexplained(said))).strip():
        return None
    if wanted := {place - 1 for span, place in said.items() if not message.is_negated(span)}:
        return sorted(wanted)
    return [at for at in range(count) if at + 1 not in said.values()]


def by_verdict(text: str, count: int, language: Language) -> list[int] | None:
    """A yes keeps all, and a no or "neither" none."""
    message = Utterance(text, language)
    if words_for(text, language).neither(text):
        return []
    verdicts = {message.lexicon.acts.verdict(each.words, "") for each in message.clauses} - {None}
    if len(verdicts) != 1 or len(message.unexplained([])) > 1:
        return None
    return [*range(count)] if verdicts == {"yes"} else []


def by_words(text: str, wordings: Sequence[Sequence[str]], language: Language) -> list[int] | None:
    """Those whose label, or else whose examples, have all the words of a short reply: "the contact one"."""
    terms = read_terms(text, language)
    if not (said := terms.weighty or set(terms.weights)) or (terms.asks and len(said) > 2):
        return None
    for count in (1, None):
        known = [{term for each in own[:count] for term in read_terms(each, language).weights} for own in wordings]
        if 0 < len(having := [at for at, own in enumerate(known) if said <= own]) < len(wordings):
            return [at for at in range(len(wordings)) if (at in having) != terms.declines]
    return None

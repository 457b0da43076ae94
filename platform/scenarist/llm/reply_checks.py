"""What a model's wording must pass before it replaces the author's."""

import re
import unicodedata

from scenarist.dialog.format.values import UNPRINTABLE
from scenarist.dialog.i18n import LATIN, all_locales
from scenarist.dialog.nlu.guards import guard_words
from scenarist.dialog.nlu.terms import LIGHT, in_any_language, read_terms

EXTRA_LENGTH = 300
LINKS = re.compile(r"(?:https?://|www\.)\S*[\w/]|[a-z0-9-]{1,63}[.@][a-z][a-z0-9-]{1,62}(?:\.[a-z]{2,63})*", re.ASCII)
SENTENCE = re.compile(r"(?:[^.!?\n]|\.(?=\w))+")


def mentions_secret(text: str) -> bool:
    return re.search(guard_words().secret, _plain(text), re.ASCII) is not None


def fault_in_answer(reply: str, authored: str, facts: str) -> str | None:
    """Why `reply` cannot answer a question in place of `authored`, if it cannot. `facts` are the author's words."""
    if fault := _fault_in_any(reply, authored, facts):
        return fault
    known = {sentence: _topics(sentence) for sentence in SENTENCE.findall(_plain(facts))}
    for sentence in SENTENCE.findall(_plain(reply)):
        said = _subjects(sentence)
        source = max(known, key=lambda each: len(said & known[each]), default="")
        if said and sum(any(term in topics for topics in known.values()) for term in said) * 2 <= len(said):
            return "unrelated"
        if said and _denies(sentence) != _denies(source):
            return "changed_meaning"
    return None if _subjects(reply) else "unrelated"  # a bare "Yes!" cannot be checked against anything


def fault_in_rewording(reply: str, authored: str, facts: str) -> str | None:
    """A rewording must keep the author's figures in their order, deny what they deny, and ask what they ask."""
    if fault := _fault_in_any(reply, authored, facts):
        return fault
    said, meant = _plain(reply), _plain(authored)
    remaining = iter(_figures(said))
    if not all(figure in remaining for figure in _figures(meant) if any(map(str.isdigit, figure))):
        return "changed_figure"
    if _asks(meant) and not _asks(said):
        return "dropped_question"
    if _denies(said) != _denies(meant) or _commitments(said) != _commitments(meant):
        return "changed_meaning"
    topics = _topics(meant)  # a bare greeting has none, and anything may stand for it
    return "unrelated" if topics and topics.isdisjoint(_topics(said)) else None


def _fault_in_any(reply: str, authored: str, facts: str) -> str | None:
    if not reply or len(reply) > 2 * len(authored) + EXTRA_LENGTH:
        return "bad_length"
    said, known = _plain(reply), _plain(f"{authored}\n{facts}")
    if mentions_secret(reply):
        return "asks_for_secret"
    if not set(_figures(said)) <= set(_figures(known)):
        return "invented_figure"
    if not set(LINKS.findall(said)) <= set(LINKS.findall(known)):
        return "invented_link"
    if not _commitments(said) <= _commitments(known):
        return "invented_promise"
    return "other_language" if _scripts(reply) != _scripts(authored) else None


def asks_the_same(reply: str, authored: str, label: str) -> bool:
    """Whether a slot's question still names the slot, or keeps most of its topic words."""
    said, named = _topics(reply), _topics(label)
    meant = _subjects(authored) or _topics(authored)
    return bool(named and named <= said) or not meant or len(meant & said) * 2 > len(meant)


def _plain(text: str) -> str:
    visible = "".join(char for char in UNPRINTABLE.sub("", text) if unicodedata.category(char) != "Cf")
    return unicodedata.normalize("NFKC", visible).casefold()


def _figures(text: str) -> list[str]:
    """A figure keeps its unit, so that a fee of "5 dollars" does not vouch for a delivery in "5 days"."""
    figures = rf"[$£€₩]?\d+(?:[.,:/-]\d+)*(?:\s?(?:%|{guard_words().unit}))?|{guard_words().figure}"
    return [re.sub(r"[\s,]|(?<=[ap])\.", "", figure) for figure in re.findall(figures, text)]


def _asks(text: str) -> bool:
    return "?" in text or re.search(guard_words().request, text) is not None


def _denies(text: str) -> bool:
    return re.search(guard_words().denial, text) is not None


def _commitments(text: str) -> set[str]:
    return set(re.findall(guard_words().commitment, text))


def _subjects(text: str) -> set[str]:
    """Its topics, without the words that are common in any field."""
    weighty = {term for term, weight in read_terms(text).weights.items() if weight > LIGHT}
    return weighty - in_any_language(lambda words: words.answers)


def _topics(text: str) -> set[str]:
    return set(read_terms(text).weights)


def _scripts(text: str) -> set[str]:
    """Those, other than Latin, that make up more than a quarter of its letters."""
    scripts, length = {locale.letters for locale in all_locales()} - {LATIN}, sum(map(str.isalpha, text))
    return {letters for letters in scripts if len(re.findall(f"[{letters}]", text)) * 4 > length}

"""Korean text to terms: particles and endings go, synonyms become one term, and other stems their syllable pairs.

Pairs make spacing matter little: "골드카드" and "골드 카드" share most of their terms.
"""

import re
from functools import lru_cache

from scenarist.dialog.language.intents import korean_words as words
from scenarist.dialog.language.intents.terms import LIGHT, Terms, groups


def _any_of(listed: str | list[str]) -> str:
    return "|".join(sorted(listed.split() if isinstance(listed, str) else listed, key=len, reverse=True))


SYNONYMS = {each: line[0] for line in groups(words.SYNONYMS) for each in line}
COMMON = frozenset(words.COMMON.split())
WORD = re.compile("[가-힣]{1,40}")
STOP = re.compile(f"(?:{_any_of(words.STOP)})$|(?:{_any_of(words.STOP_STEMS)})")
LISTED = re.compile(f"({_any_of([*SYNONYMS, *(word for word in COMMON if len(word) > 1)])})")
PREDICATE = re.compile(f"(?:{_any_of(words.LIGHT_VERBS)}).*|(?:{_any_of(words.ENDINGS)})$")
PARTICLE = re.compile(f"들?(?:{_any_of(words.PARTICLES)})$|들$")
SUFFIX = re.compile(f"(?:{_any_of(words.PARTICLES + words.ENDINGS + words.VERB_TAILS)}){{1,3}}$|{PREDICATE.pattern}")
SET_ASIDE = re.compile("[가-힣]{1,12} ?(?:말고|아니라|아니고|대신에?)(?= +[가-힣])")
"""The A of "A 말고 B"."""
# Most two-syllable words are nouns ("온도", "휴가"), so only endings that no noun has are cut after one syllable.
SHORT_ENDING = re.compile("(?:[은는을를에줘]|[어아나까래게]요|[습입]니[다까]|[으에][로서]|[었았겠].+|으?려[고면]요?)$")
WISH = re.compile("고 ?싶[가-힣]*")
ASKS = re.compile(rf"\?|{_any_of(words.ASKING)}")
DECLINES = re.compile(
    r"안 ?할|안 ?하[겠려고]|지 ?(?:마|말아|않을|않겠)|싶지 ?않|필요 ?없|기 ?싫|안 ?\w{1,3}[래게]요?\b"
)


def terms(text: str) -> Terms:
    said = WISH.sub("", SET_ASIDE.sub(" ", text))
    weights = {term: weight for word in WORD.findall(said) for term, weight in _word_terms(word)}
    return Terms(weights, ASKS.search(text) is not None, DECLINES.search(text) is not None)


@lru_cache(maxsize=8192)
def _word_terms(word: str) -> tuple[tuple[str, float], ...]:
    found: list[tuple[str, float]] = []
    *pieces, tail = LISTED.split(word)
    for position, piece in enumerate(pieces):
        if position % 2:
            term = SYNONYMS.get(piece, piece)
            found.append((term, LIGHT if term in COMMON else 1.0))
        elif not (position and SUFFIX.match(piece)):
            found += _pairs(piece)
    if not (pieces and SUFFIX.match(tail)):
        found += _pairs(tail)
    return tuple(found)


def _pairs(word: str) -> list[tuple[str, float]]:
    if not word or STOP.match(word):
        return []
    if ending := SHORT_ENDING.match(word, 1) or PREDICATE.search(word, 2) or PARTICLE.search(word, 2):
        word = word[: ending.start()]
    if len(word) == 1:
        return [(word, LIGHT if word in COMMON else 0.8)]
    return [(word[at : at + 2], (len(word) - 1) ** -0.5) for at in range(len(word) - 1)]

"""What a model's wording must pass before it replaces the author's."""

import re
import unicodedata

from scenarist.dialog.format.values import UNPRINTABLE
from scenarist.dialog.nlu.intents.languages import read_terms
from scenarist.dialog.nlu.intents.terms import LIGHT

EXTRA_LENGTH = 300
UNITS = (
    "%|percent|[ap]\\.?m\\b|k\\b|(?:second|minute|hour|day|week|month|year|dollar|pound|euro)"
    "|(?:business|working) day|[십백천만억조]* ?(?:원|달러)|[십백천만억조]+|퍼센트|개월|영업일|시간|[년월일주시분초]"
)
# A figure keeps its unit, so that a fee of "5만원" does not vouch for a delivery in "5일".
FIGURES = re.compile(
    rf"[$£€₩]?\d+(?:[.,:/-]\d+)*(?:\s?(?:{UNITS}))?"
    r"|\b(?:zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|billion|dozen|half"
    r"|(?:one|an?) (?:hour|day|week|month|year|dollar|pound|euro|percent)"
    r"|today|tonight|tomorrow|yesterday|noon|midnight|(?:next|this|last) (?:week|weekend|month|year)"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|(?<=in )may|may(?= \d)|june|july"
    r"|august|september|october|november|december)\b"
    r"|오늘|내일|모레|어제|당일|익일|하루|이틀|사흘|나흘|닷새|열흘|보름|일주일|[월화수목금토일]요일|내년|(?:다음|이번)\s?[주달]"
    r"|[일이삼사오육칠팔구]?[십백천만억][일이삼사오육칠팔구십백천만억]*\s?(?:원|달러|퍼센트|개월|년|일(?![가-힣]{2}))"
    r"|(?<![가-힣])[일이삼사오육칠팔구]\s?(?:퍼센트|개월|주일|영업일)|(?<![가-힣])[삼사오육칠팔구]\s?[일년](?![가-힣]{2})"
    r"|(?<![가-힣])(?:한|두|세|네|다섯|여섯|일곱|여덟|아홉|열)\s?(?:달|주(?!소)|시(?!작))"
)
LINKS = re.compile(r"(?:https?://|www\.)\S*[\w/]|[a-z0-9-]{1,63}[.@][a-z][a-z0-9-]{1,62}(?:\.[a-z]{2,63})*", re.ASCII)
SECRETS = re.compile(
    r"pass\s?(?:word|code|phrase)|\b(?:cv[cv]2?|csc|pin|otp|2fa|ssn)\b|(?<!postal )(?<!post )(?<!zip )\bcodes?\b"
    r"|social security|(?:card|account) (?:number|details)|digits on|security (?:number|question|answer)"
    r"|비밀\s?번호|비번|암호|패스워드|(?:인증|보안|승인|확인|카드|계좌|핀|주민(?:등록)?)\s?번호|코드|보안\s?카드|뒷\s?(?:자리|면)",
    re.ASCII,
)
ASKS = re.compile(r"\?|\b(?:please|tell me|let me know)\b|세요|십시오|까요|나요|부탁")
DENIAL = re.compile(
    r"\b(?:no(?! problem| worries)|not|never|cannot|unable|without)\b|n['’]t\b"
    r"|않|없|못|불가|아[니닙]|어렵|\b안\b|안[돼되됩]"
)
COMMITMENTS = re.compile(
    r"\b(?:(?<!feel )free|refund|discount|guarantee|approv|reject|declin|cancel|confirmed|waive|compensat)"
    r"|무료|면제|환불|할인|보장|승인|거절|취소|확정|보상"
)
SENTENCE = re.compile(r"(?:[^.!?\n]|\.(?=\w))+")
HANGUL = re.compile("[가-힣]")


def mentions_secret(text: str) -> bool:
    return SECRETS.search(_plain(text)) is not None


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
    if ASKS.search(meant) and not ASKS.search(said):
        return "dropped_question"
    if _denies(said) != _denies(meant) or _commitments(said) != _commitments(meant):
        return "changed_meaning"
    topics = _topics(meant)  # a bare greeting has none, and anything may stand for it
    return "unrelated" if topics and topics.isdisjoint(_topics(said)) else None


def _fault_in_any(reply: str, authored: str, facts: str) -> str | None:
    if not reply or len(reply) > 2 * len(authored) + EXTRA_LENGTH:
        return "bad_length"
    said, known = _plain(reply), _plain(f"{authored}\n{facts}")
    if SECRETS.search(said):
        return "asks_for_secret"
    if not set(_figures(said)) <= set(_figures(known)):
        return "invented_figure"
    if not set(LINKS.findall(said)) <= set(LINKS.findall(known)):
        return "invented_link"
    if not _commitments(said) <= _commitments(known):
        return "invented_promise"
    return "other_language" if _is_korean(reply) != _is_korean(authored) else None


def asks_the_same(reply: str, authored: str, label: str) -> bool:
    """Whether a slot's question still names the slot, or keeps most of its topic words."""
    said, named = _topics(reply), _topics(label)
    meant = _subjects(authored) or _topics(authored)
    return bool(named and named <= said) or not meant or len(meant & said) * 2 > len(meant)


def _plain(text: str) -> str:
    visible = "".join(char for char in UNPRINTABLE.sub("", text) if unicodedata.category(char) != "Cf")
    return unicodedata.normalize("NFKC", visible).casefold()


def _figures(text: str) -> list[str]:
    return [re.sub(r"[\s,]|(?<=[ap])\.", "", figure) for figure in FIGURES.findall(text)]


def _denies(text: str) -> bool:
    return DENIAL.search(text) is not None


def _commitments(text: str) -> set[str]:
    return set(COMMITMENTS.findall(text))


def _subjects(text: str) -> set[str]:
    """Its topics, without the words that are common in any field."""
    return {term for term, weight in read_terms(text).weights.items() if weight > LIGHT and term not in ("yes", "아니")}


def _topics(text: str) -> set[str]:
    return set(read_terms(text).weights)


def _is_korean(text: str) -> bool:
    return len(HANGUL.findall(text)) * 4 > sum(map(str.isalpha, text))

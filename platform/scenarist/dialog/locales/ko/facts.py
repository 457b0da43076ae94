"""A Korean question of fact, which people answer by repeating its verb: 있죠, 처음이에요, 안 필요해요."""

import re

from scenarist.dialog.locales.ko.morphemes import Morpheme, morphemes
from scenarist.dialog.locales.ko.sentences import ending_in
from scenarist.dialog.nlu.lexicon import Verdict
from scenarist.dialog.nlu.patterns import compiled, word_set

ASKS_FOR_A_FACT = compiled(
    r"^(?!.*(?:동의|맞|괜찮|확인|진행|신청|준비|이해))"
    rf"(?:.*(?:(?![겠]){ending_in('ㅆ', 'ㅄ')}(?:니|나요?|어요?|으세요|으신가요|습니까)"
    r"|있을까요|[인신한건]가요|[이하]세요)"
    r"|(?!.*(?:예약|접수|결제|주문|제출|확정|취소|원하|희망|[되돼]나요|\{\{)).*나요)\?"
)
ASKS_FOR_A_WISH = compiled(r"(?:실래요|시겠어요|시겠습니까)\?")
SATISFIED = compiled(r"좋[아습네죠]|알[겠았]|(?:문제|이상|상관)[는은가이]? ?없|오케이")
ASKS_IF_WELCOME = compiled("가능|필요|원하")
SAME_WORD = {"없": "있", "첫": "처음", "계시": "있"}
DENYING = word_set("안 못 않 못하 아니 없")
EMPTY = word_set("하 같 당연히 물론 아직 이미 벌써 다 따로 딱히 전혀 하나 조금 좀 많이 아쉽 요 있 싶")
TELLING = ("NNG", "NNP", "NR", "XR", "SL", "SN", "VV", "VA", "MAG", "MM")
MOST_WORDS = 5


def is_only_satisfied(words: str, question: str) -> bool:
    """To "다친 분이 있나요?", 문제 없어요 is no yes."""
    said = SATISFIED.search(words)
    return said is not None and said[0][:2] not in question and not ASKS_IF_WELCOME.search(question)


def repeated_verb(words: str, question: str) -> Verdict | None:
    """None if it has a verb that the question lacks, another tense, or a condition."""
    question = re.split("[.!?]", question.rpartition("?")[0])[-1] + "?"
    may_repeat = words.count(" ") < MOST_WORDS and not {*question, *"있없첫하해했합안"}.isdisjoint(
        words.replace(" ", "")
    )
    if not may_repeat:  # so Kiwi need not load
        return None
    asked, said = morphemes(question), morphemes(words)
    if _denials(asked) or _denials(said) > 1 or _is_past(asked) != _is_past(said) or not _is_a_statement(said):
        return None
    known, told, verb = _telling(asked), _telling(said), _last_verb(asked)
    if known and not _denials(said) and _is_a_full_verb(verb):  # 강아지 키워요, to 반려동물을 키우시나요?
        told = _telling([each for each in said if not each.tag.startswith(("N", "MM", "SN"))])
    if not known or not {*told} <= {*known, *EMPTY} or _verbs(verb, known).isdisjoint(told):
        return None
    return "no" if _denials(said) else "yes"


def _telling(parts: list[Morpheme]) -> list[str]:
    words = (each.form for each in parts if each.tag.startswith(TELLING) and each.form not in DENYING - {"없"})
    return [SAME_WORD.get(word, word) for word in words]


def _last_verb(asked: list[Morpheme]) -> Morpheme | None:
    return next((each for each in reversed(asked) if each.tag.startswith(("V", "XS"))), None)


def _verbs(last: Morpheme | None, known: list[str]) -> set[str]:
    """What an answer has to repeat. Any noun will do after "is it?", and 해요 stands for 흡연해요."""
    tag = last.tag if last else ""
    return {*known} if tag == "VCP" else {known[-1], *(["하"] if tag == "XSV" else [])}


def _is_a_full_verb(last: Morpheme | None) -> bool:
    return last is not None and last.tag.startswith("VV") and last.form not in ("하", "있", "되", "가", "오")


def _denials(parts: list[Morpheme]) -> int:
    return sum(each.form in DENYING for each in parts)


def _is_past(parts: list[Morpheme]) -> bool:
    return any(each.tag == "EP" and each.form[0] in "었았였" for each in parts)


def _is_a_statement(parts: list[Morpheme]) -> bool:
    endings = [each for each in parts if each.tag in ("EF", "EC")]
    joining = {each.form for each in endings if each.tag == "EC"}
    return (bool(endings) or [each.form for each in parts[-1:]] == ["요"]) and joining <= {
        "지",
        "게",
        "고",
        "구",
        "는데",
        "은데",
    }

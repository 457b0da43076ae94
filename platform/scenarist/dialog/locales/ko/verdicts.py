"""Yes and no in Korean."""

import re

from scenarist.dialog.locales.ko.facts import ASKS_FOR_A_FACT, ASKS_FOR_A_WISH, is_only_satisfied, repeated_verb
from scenarist.dialog.locales.ko.sentences import END_OF_CLAUSE, FILLER, SENTENCES, WILL, WONT, ending_in
from scenarist.dialog.locales.ko.talk import EXAMPLES, NEGATION
from scenarist.dialog.nlu.lexicon import Verdict
from scenarist.dialog.nlu.patterns import compiled, either, spelled
from scenarist.dialog.nlu.utterance import WORD

YES_WORD = re.compile(
    r"(?:(?:아+|음+|어) )?(?:(?:[네넵넹넴녜예옙응웅엉]++[에엡엥]*+)"
    r"(?: |$|[ㄱ-ㅣ]|(?=동의|맞|좋|진행|신청|알겠|그렇|해))|어$"
    r"|ㅇㅇ+|ㅇㅋ|ㄱㄱ|ㅇ$|[👍👌⭕✅🙆]|(?:yes|ok|okay|y)(?![a-z]))"
)
NO_WORD = re.compile(
    r"(?:(?:아+|음+|어) )?(?:(?:아니[요오용여]|아뇨|아녀|아니아니|아니야|아냐|아니에요|아니예요|아닙니다|아닌데요?|노노"
    r"|놉)|(?:아니|노)(?: |$)|ㄴㄴ|ㄴ$|[👎❌🙅✋🚫]|(?:no|n)(?![a-z]))"
)
AGREEING = "(?:동의|찬성|승인|수락|진행|신청|접수|예약|계속|허락|결제|주문|제출|확정)"
YES = compiled(
    rf"^(?:\S+ ){{0,6}}?\S{{0,8}}?{AGREEING}"
    rf"(?:[을를도]? ?(?:{WILL}|했(?:어요|습니다)|하[고구며]요?|해야죠)|$){END_OF_CLAUSE}",
    rf"^{FILLER}(?:(?:그게|그거|다|모두|전부|정보|내용)[이가]? ?){{0,3}}"
    rf"(?:맞(?:아요?|습니다|네요?|죠|음|다)|좋(?:아[요용]?|습니다|죠|네요|다)|그[래려]요?|그럼요|그러[죠세]요?(?: 뭐)?"
    rf"|그럽시다|그럴[게께]요|그렇(?:습니다|죠|지|다)|물론(?:이죠|입니다|이에요|이지|요)?|당연(?:하죠|하지|합니다|히요?|이죠|하죠요)"
    rf"|알겠(?:습니다|어요?)|알았어요?|확인(?:합니다|이요)?"
    rf"|(?:그렇게|그리|그대로|이대로)? ?(?:해 ?주세요|해 ?줘|할게요|하겠습니다|하세요|하죠|합시다|부탁\w*))"
    rf"{END_OF_CLAUSE}",
)
NO = compiled(
    rf"(?:{AGREEING}|그렇|생각|원|맞|좋|괜찮|하고 ?싶)[은는을를도]? ?(?:하고 ?싶)?하?[지치][는도]? ?(?:않|마|말|못)\w*"
    rf"(?: 거[예에]요| 겁니다| 주세요)?$",
    rf"(?:^|{AGREEING}[은는을를도]? ?| )(?:안|못) ?"
    rf"(?:할{WONT}|해요?|하는데요|합니다|하겠\w+|함|돼요?|됩니다|괜찮\w+|좋\w+|맞\w+){END_OF_CLAUSE}",
    rf"{AGREEING}할 ?수 ?없",
    rf"(?:^| )(?:싫(?:어요?|습니다|은데요?|다)|(?:거부|거절|반대|비동의|미동의|부동의|사양) ?{WILL}?|필요 ?없\w+"
    rf"|틀[렸려립]\w+){END_OF_CLAUSE}",
)
OWN_SUBJECT = re.compile(r"(\w+)[이가기] (?:싫|틀|안 )\w+")
"""What is disliked or wrong in "운동하기 싫다" need not be what was asked."""
ASKED_IN_THE_PAST = re.compile(rf"([가-힣]{{0,4}}(?![있겠]){ending_in('ㅆ')})(?:니|나요?|어요?|습니까|죠)\?")
OFFERED = re.compile(rf"([가-힣]{{0,6}}{ending_in('ㄹ')})까요\?$")
CLOSING_RIEUL = ord("갈") - ord("가")
APPROVING_ROOT = either(
    f"[네예]?{AGREEING}|맞|좋|그[래려럼러렇럽럴리]|물론|당연|알[겠았]|오[케키]|확[인실]|콜|고고|예스|정확|사실|옳|당근|괜찮",
    "(?:문제|이상)$|(?:문제|이상|상관|틀림)?없|[그이]대로|이렇게|[네넵넹넴녜예옙응웅엉엡엥]+",
    "[하해합했되돼됩될읽봤]|잘(?!도)",
    "부탁|감사|고[맙마생]|수고|약관|내용|정보|사항|항목|개인정보|수집|이용|제공|신청서|바로|빨리|빠르게|얼른|어서|서둘러|급|당장|즉시|후딱|드디어|기꺼이|충분",
    "아주|정말|진짜|너무|완전|매우|완벽|드[리려립릴]|주|바[꿀랍]|잡아|넣어|만들어|처리|완료|등록|보[내낼]|뵐|뵙|그날|그때|뭐$|yes|ok|okay|y",
)
PLAIN_ENDING = (
    "[하해합했할함겠습니다요용세셔셨십시죠어아았었봤야구워도됩게께주줘드려립릴고네이에예입켜을를은가와과히로지래음]*"
)
APPROVING = compiled(APPROVING_ROOT + PLAIN_ENDING)
STANDARD_ENDINGS = spelled(
    {
        "니다": "니더|니당|니닷|니다요",
        "합니다": "함다",
        "습니다": "슴다",
        "죠": "지요|지유",
        "주세요": "주이소|주시오|주십쇼|주쇼|주세용|주세여|주세유",
        **{f"{last}요": f"{last}유|{last}용|{last}여" for last in "해돼어아래려게줘"},
    }
)


def in_standard_speech(words: str) -> str:
    """Without the endings of a dialect or of playful typing: 합니더, 해유, 주세용."""
    return " ".join(map(_standard_word, words.split(" ")))


def _standard_word(word: str) -> str:
    for length in (3, 2):
        if standard := STANDARD_ENDINGS.get(word[-length:]):
            return word[:-length] + standard
    return word


def _echo(words: str, question: str) -> Verdict | None:
    """To "…있나요?" and "…했나요?", the verb alone is the answer."""
    if re.search("있|필요", question) and (said := re.fullmatch(r"(?:\S+ )?(있|없)(?:어요?|습니다|음)", words)):
        return "yes" if said[1] == "있" else "no"
    if (wish := re.fullmatch(rf"([가-힣]{{2}})[을를]? ?{WILL}(?<!니다)(?<![^게래어해세줘]요)", words)) and wish[
        1
    ] in question:
        return "yes"  # "이체해 줘" to "이체를 진행할까요?"
    if (offered := OFFERED.search(question)) and (answer := _to_an_offer(words, offered[1])):
        return None if NEGATION.search(question) else answer
    if not (asked := ASKED_IN_THE_PAST.search(question)) or NEGATION.search(question):
        return None
    said = re.fullmatch(
        rf"(?:(?:다|당연히|벌써|이미|아직) ?)?([안못] ?)?(?:했|해 ?봤|{asked[1]})(?:어요?|습니다|는데요|[죠지음])",
        words,
    )
    return said and ("no" if said[1] else "yes")


def _to_an_offer(words: str, verb: str) -> Verdict | None:
    """`verb` is as it stands before 까요: 보낼."""
    stem = verb[:-1] if verb.endswith("을") else verb[:-1] + chr(ord(verb[-1]) - CLOSING_RIEUL)
    said = words.replace(" ", "")
    wishes = (f"{verb}게요", f"{verb}래요", f"{stem}겠습니다", f"{stem}요", f"{stem}주세요", f"{stem}줘")
    if said in wishes:
        return "yes"
    return "no" if (said[:1] in ("안", "못") and said[1:] in wishes) or said.startswith(f"{stem}지마") else None


def _is_at_hand(word: str, question: str) -> bool:
    return word[:2] in question or SENTENCES.is_plain(word) or APPROVING.fullmatch(word) is not None


def verdict(clause: str, question: str) -> Verdict | None:
    clause = in_standard_speech(clause)
    is_a_fact = ASKS_FOR_A_FACT.search(question) is not None
    if is_a_fact and re.fullmatch("아직(?:은|이[에예]?)?요?|아직입니다", clause):
        return "no"
    if not (is_a_fact or ASKS_FOR_A_WISH.search(question)) or YES_WORD.match(clause) or NO_WORD.match(clause):
        return _as_said(clause, question)
    if is_a_fact and is_only_satisfied(clause, question):
        return None
    return _as_said(clause, question) or repeated_verb(clause, question)


def _as_said(clause: str, question: str) -> Verdict | None:
    says_yes, says_no = YES_WORD.match(clause), NO_WORD.match(clause)
    opening = says_yes or says_no
    rest = clause[opening.end() :].strip() if opening else clause
    echo = _echo(rest, question)
    if (act := EXAMPLES.act_of(rest)) == "yes":
        return None if says_no else "yes"
    if act == "no":
        return None if says_yes else "no"
    if not opening and (other := OWN_SUBJECT.fullmatch(rest)) and not _is_at_hand(other[1], question):
        return None
    if NO.search(rest) or echo == "no":
        return None if says_yes or len(NEGATION.findall(rest)) > 1 else "no"
    if echo or (YES.search(rest) and (not NEGATION.search(rest) or "없" in rest)):
        return None if says_no else "yes"
    is_negative = NEGATION.search(re.sub("상관없|틀림없", "", rest))
    if says_no:  # without its polite ending, 아니 is as often "well, …"
        is_plain = all(map(SENTENCES.is_plain, WORD.findall(rest))) and not is_negative
        return "no" if is_plain or not says_no[0].endswith("아니 ") else None
    return "yes" if says_yes and not is_negative else None

"""How Korean sentences are built: particles, endings, questions and negation."""

import re
from functools import lru_cache

from scenarist.dialog.locales.ko.morphemes import NOUNS, morphemes
from scenarist.dialog.nlu.lexicon import EMOJI, Neighbour, SentenceWords
from scenarist.dialog.nlu.patterns import IN_A_MESSAGE, compiled, either, listed, one_of, spelled, word_set


def ending_in(*consonants: str) -> str:
    """A class of the syllables that close with one of these consonants."""
    closers = " ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"
    firsts = range(ord("가"), ord("힣"), len(closers))
    return f"[{''.join(chr(first + closers.index(each)) for first in firsts for each in consonants)}]"


PARTICLE = either(
    "으?[로루]", "에서?", "부[터턴]", "까[지진]", "이?랑", "이?나",
    "보다", "하고", "한테", "에게", "[은는이가을를도만의와과]",
)  # fmt: skip
TO_SOMEONE = r"(?:(?:(?<!\b[김박최].)이)?(?:한테|에게)|께)"
"""The 이 of 지영이한테 only follows the name. No given name starts as 박송이 does, so there it is a part."""
COPULA = either(
    "입니[다당까]", "[이]?[에예][요용여]", "[이]?[고구]요?", "이?[요용욤여염]", "이?야", "이?죠", "이?네요", "이?다",
    "임", "이?며", "인데요?", "이?었", "였", "이?라", "이?면", "인가", "이?거든",
)  # fmt: skip
# Words that follow a value with no space between them, when people type none.
NEXT_WORD = either(
    "정도", "쯤", "가량", "남짓", "내외", "안팎", "동안", "이상", "이하", "미만", "초과", "이내", "넘", "사이", "조금",
    "좀", "[초중후]반", "말고", "아니", "빼고", "대신", "또는", "밖에", "싫", "취소", "좋",
    "할[게께래까]", "하[겠고려죠자]",
    "[해했]", "합니", "주[세시십문]", "줘", "부탁", "바[꾸꿔꿀]", "변경", "수정", "정정", "신청", "선택", "발급",
    "예약", "원[해합하]", "[됐되돼됩]", "안[되돼됐]", "일[했하해한]", "근무", "재직", "다[녔니녀닙]", "받",
    "[벌버][어고는니]", "법니", "[걸거것꺼]|(?<=[싼한])[게건]", "명[은는이 ]", "짜리", "씩", "맞",
    "드[려릴]", "보내", "[갈가][게께요겠]",
    "갑시", "하[게면여]", "할수록", "스[러럽]", "중에", "이서", "곳", "쪽", "데[로루가]",
    "먹[고을어으겠는]", "연봉", "생(?![가-힣])", "생[이입]", "태어", "[전후뒤](?![가-힣])", "[전후뒤][에요이]",
)  # fmt: skip
# The copula has too many endings to list, so these are only their beginnings.
LONG_COPULA = (
    "(?:이[고구었라랍래잖]|이랑께|임다|라예|이?유(?![가-힣])|였|입니|인[디듯데]|인가 ?[봐봅]|일[걸껄텐듯]|일 [거것듯]"
    "|이면|이어[야도서]|여야)"
)
ENQUIRING = either("있[나어을는으]", "없[나을]", "찾[아고는]", "추천", "가능", "알아[보봐]", "괜찮", "어때")
WORD_END = (
    rf"(?:쯤|정도|경|께|즈음)?{PARTICLE}{{0,2}}"
    rf"(?:{COPULA}(?![가-힣])|(?![가-힣])|{LONG_COPULA}|{NEXT_WORD}|{ENQUIRING})"
)

MEASURES = spelled(
    {
        "kg": "킬로그램|키로그램",
        "kg km": "킬로|키로",
        "km": "킬로미터|키로미터",
        "g": "그램|그람",
        "t": "톤",
        "m": "미터",
        "cm": "센티미터|센티|센치",
        "in": "인치",
        "mi": "마일",
        "l": "리터",
        "m2": "제곱미터|평방미터|㎡",
        "%": "퍼센트|프로",
        "pyeong": "평|평형|평수",
        "floor": "층|층수",
        "door": "호",
        "grade": "학년",
        "age": "살|세",
    }
)
COUNTER = either(
    one_of(MEASURES),
    "명|분(?!의)|사람|식구|인분|인|개(?!월)|장|잔|병|마리|권|대|박스|박|점|회|번(?! ?째)|자리|판|그릇|벌",
    "가지|그루|송이|조각|상자|봉지|팩|통|칸|세트|문제|페이지|쪽|도(?=[입이예였])|자루|배(?![가-힣])|표|골|채|편|척|가구|마력",
    "칼로리|바퀴|차례|켤레|건|좌석|석|곳|군데",
)
CHANGING = "(?:바[꾸꿔꿀꿨뀌]|변경|수정|정정|고[쳐칠치])"
MOVING = "(?:올[려릴]|늘[려릴]|줄[여일]|낮[춰출]|미[뤄룰루]|늦[춰출추]|앞?당[겨길기]|옮[겨길기]|연기)"
"""These speak of a change only after the new value."""

# The endings with which people say what they will and will not do, and the words that they put first.
POLITE = "(?:요|용|여|염)?"
WILL = either(
    f"(?:할[게께래]|해|하겠어|할 ?거[야예에]?|할[려라]고|하려고|하려구|하죠|하자|할란다){POLITE}", "하겠습니다",
    "합니[다당]", "할랍니다", "한다", "함", "할 ?겁니다", "하려고 ?(?:합니다|해요)",
    "하고 ?싶(?:어요?|습니다|은데요?|네요|다)", "(?:시켜|해) ?(?:주세요|줘요?|주십시오)",
    "해 ?(?:주실래요|주시겠어요|줄래요?|주실 ?수 ?있[나어을]\\w*)", "부탁 ?(?:해요?|합니다|드려요|드립니다|드릴게요)?",
    "원(?:해요|합니다)", "바랍니다", "해야겠(?:어요|네요|습니다|다)", "하라고요?", "한다고요?", "이?요", "입니다",
)  # fmt: skip
WONT = "(?:[게께]요?|래요?|겠습니다|겠어요|[랍렵]니다| ?거[예에]요| ?겁니다)"
FILLER = (
    "(?:(?:아++|어|음++|흠|네|예|아뇨|아니[요오]?|그냥|그럼|이제|일단|저는?|전|좀|죄송(?:한데|하지만|해요|합니다)"
    "|미안(?:한데|하지만)|됐(?:어요?|고|습니다)|역시|오늘은|이번엔|다|전부) ?){0,5}"
)
THIS = (
    "(?:(?:이거|이|그거|카드|발급|신청|가입|접수|예약|주문|진행|상담|대화|채팅|여기서|이만"
    "|이쯤에서)[은는을를도]? ?){0,4}"
)
END_OF_CLAUSE = "[ ㄱ-ㅣ]*$"

PLAIN_WORDS = word_set(
    """
    네 넵 넹 예 응 아 어 음 오 앗 참 흠 아뇨 아니 아니오 아니요 그럼 그러면 그냥 그리고 근데 그런데 일단 우선 역시 사실
    혹시 다시 좀 조금 꼭 딱 저 제 나 내 전 난 저희 우리 그 그거 이거 그걸 이걸 걸 거 꺼 것 쪽 건 게 한 약 대략 대충
    거의 정도 쯤 가량 남짓 동안 총 모두 전부 다 이제 지금 현재 세전 양력 생 째 간 짜리 할게 할께 할래 하겠습니다 하겠어
    하죠 하자 합니다 해 해서 했 하 하고 할 주세 주십시오 주시겠어 주실래 줘 줄래 부탁 드립니다 드려 드릴게 싶어
    싶습니다 싶은데 원해 원합니다 좋아 좋겠어 좋겠네 좋습니다 좋네 낫겠 같아 같습니다 신청 선택 진행 발급 예약 주문
    바꿔 바꿀게 바꿀래 바꾸고 바꾸겠습니다 변경 수정 정정 말고 아니고 아니라 대신 취소 됐어 됐습니다 됐고 되었습니다
    됩니다 돼 되 받을게 받아 받고 받습니다 받을래 보내 갈게 맞아 맞습니다 근무 재직 중 죄송 죄송해 죄송한데 미안 감사
    감사해 고맙습니다 잠깐 잠시 잘못 오타 실수 수고하세 최대한 당장 바로 이어야 여야 하면 하면서 할수록 이서 ok please
    """
)
PLAIN = re.compile(rf"(?>{one_of(PLAIN_WORDS)}|{COPULA}|{PARTICLE}|[ㄱ-ㅣ])*+")
SEEMS_PLAIN = listed("한도, 나이, 나가, 가게, 도로, 과거, 이하, 고생")
"""Words that are spelled like a row of plain words and particles."""
NOT_A_VALUE = r"(?:[은는이가을를도] ?)?"
DEGREE = "(?:너무|정말|진짜|좀|조금|절대|전혀|딱히|아직|아무래도)"
# 김하나요 and 신한이죠 are answers, so these endings count only on a verb.
ASKING_ENDING = either(
    "(?:[되있없했됐맞았었겠]|[능요용청송력야] ?하)나요",
    " [가오드받쓰]나요",
    "[인한는은된런떤던운신]가요",
    f"{ending_in('ㄹ')}까요?",
    "[습입합됩]니까",
    "는지요?",
    f"(?:(?<!{ending_in('ㄹ')} )(?<!{ending_in('ㄹ')})건|[뭔뭐])데요?",  # 갈 건데요 tells a plan
)
REGIONS = ("서울", "부산", "대구", "인천", "광주", "대전", "울산", "세종", "경기", "강원", "제주")
SETTINGS = listed(
    "곳, 데, 식당, 음식점, 맛집, 숙소, 자리, 좌석, 방, 객실, 테이블, 지역, 근처, 예약, 중에, 쪽, 추천, 정보, 부근, "
    "주변, 선에, 편이, 수준, 어때, 때문, 위주, 문의, 가격"
)
"""Nouns that go with a choice of any kind, and are no part of its name."""


@lru_cache(IN_A_MESSAGE)
def is_plain(word: str) -> bool:
    return PLAIN.fullmatch(word) is not None and not word.startswith(SEEMS_PLAIN)


def inflections(name: str) -> list[str]:
    """Of an adjective that is written as it stands before a noun: 비싼 is also 비싸고, 비싸게 and 비쌌으면."""
    if not name.endswith(("한", "싼")) or name == "한":
        return []
    head, (plain, past, future) = name[:-1], "하했할" if name.endswith("한") else "싸쌌쌀"
    adverbs = [f"{head}싸게"] * (plain == "싸")  # 하게 is an ending that any choice may have
    return adverbs + [
        head + each for each in (f"{plain}고", f"{plain}면서", f"{plain}면", f"{past}으면", f"{future}수록")
    ]


def may_extend(neighbour: Neighbour) -> bool:
    """Nouns in a row make one name: 바닐라 라떼. A particle, or an adjective's ending, keeps them apart."""
    word, value = neighbour.word, neighbour.value
    if neighbour.is_plain or word.startswith(SETTINGS) or (word.startswith(REGIONS) and not value.startswith(REGIONS)):
        return False
    if word.isascii():
        return True
    if neighbour.comes_first:
        parts = morphemes(f"{word} {value}")
        last = next((each for each in reversed(parts) if each.start < len(word)), parts[0])
        # A day can be counted from anything: 시험 끝나고 사흘 뒤.
        is_anchor = neighbour.kind == "date" and (last.tag == "NNB" or word.endswith(("나고", "나서", "하고", "부터")))
        return is_anchor or (last.tag in NOUNS and not parts[-1].tag.startswith("E"))
    if neighbour.kind != "enum" or re.match(NEXT_WORD, word):
        return False
    parts = morphemes(f"{value} {word}")
    own, following = (
        [each for each in parts if each.start < len(value)],
        [each for each in parts if each.start > len(value)],
    )
    is_verb = any(each.tag in ("XSV", "XSA") for each in following[1:2])
    return bool(own and following) and own[-1].tag in NOUNS and following[0].tag in NOUNS and not is_verb


def is_joined(word: str, rest: str) -> bool:
    """A whole verb that is typed with no space before it: 목욕시킬래요, 세탁맡기려고요."""
    verb = rest.partition(" ")[0]
    if len(word) < 2 or len(verb) < 3 or word[-1].isascii():
        return False
    following = [each for each in morphemes(word + verb) if each.start >= len(word)]
    tags = [each.tag for each in following]
    is_a_verb = any(tag.startswith(("VV", "XSV")) for tag in tags[:1]) or tags[:2] == ["NNG", "XSV"]
    return is_a_verb and following[0].start == len(word) and "ETM" not in tags[-1:]


SENTENCES = SentenceWords(
    clause_break=compiled(
        r"[!?;…\n][!?.;\n ]*",
        r"(?<![a-z])\.(?:\.+ ?|(?<!\d\.) ?(?!\d)| (?=[가-힣]))",
        r"(?<!\d), ?|, (?!\d)|,(?=[가-힣])",
        r"(?:(?<=[^필중주수 ]요)|(?<=니다)|(?<=[좋하렇]죠)|(?<=[는한인은던]데)) (?![?])",
        r"(?<=[이했하녔니됐었였있없호층시리\d]고)(?<!그리고)(?<![분람]하고)(?<!(?:담[원사]|직원)하고) "
        r"(?![싶있]|나[서면니]|난 )",
        r"(?:(?<=[^필중주수 ]요)|(?<=니다))(?:[~^ㅋㅎㅠㅜ]|[\U0001f300-\U0001faff]){1,20} (?![?])",
        r"(?<!아니) (?=근데|그런데|그리고)",
    ),
    decoration=compiled(EMOJI, "(?<![ㄱ-ㅣ])[ㅋㅎㅠㅜ]++(?![ㄱ-ㅣ])"),  # ㅇㅋ and ㅎㅇ are words
    question=compiled(
        r"\?",
        r"(?<![가-힣])(?:왜(?=[요죠냐물필그이 ]|$)|뭐(?!든| (?:한|그냥|대충|\d)|(?<=[죠지] 뭐)[.!~]*$)"
        r"|뭔|뭘|무슨|무엇|어떤|어느(?! 정도)|어디(?! ?한 ?번)|언제|누[구가])"
        r"(?!지어|\S{0,2}(?: \S{1,5})?든|[나라]도|나 )",
        r"얼마(?! ?(?:안|전|냐면))|어떻게|어떡|어때(?:요|$)|어떤가|궁금|알려 ?[주줘줄]|설명 ?(?:좀|해)|알고 ?싶|가르쳐"
        r"|추천 ?(?:좀|해)",
        r"(?<![가-힣])몇 ?[가-힣]{1,2}(?:이에요|예요|인가|까지|부터)",
        rf"{ASKING_ENDING}[.! ]*$",
    ),
    request=compiled(
        r"^(?!.*(?:알려|설명|추천|왜|뭐|얼마|어떻|[하되으이]면 )).*"
        r"(?:주실 ?(?:래|수)|주시겠|주세요|줄래|줄 ?수"
        rf"|(?:{CHANGING}|{MOVING})(?:할? ?수 ?[있없]|해?도 ?(?:[되될돼]|괜찮)|[이은]? ?(?:가능|[되될돼])))",
        r"^(?!.*(?:뭐|뭘|어떤|무슨)).*로 ?할까",
        r"^(?!.*(?:왜|뭐|얼마|몇)).*(?:쯤|정도|[\d천백만원년달시명]|개월)(?:이?요)?\?+$",  # an answer, hesitantly
    ),
    enquiry=compiled(
        r"^(?!.*(?:(?<![다없있])(?<![있없]으)면 |왜|얼마|어떻|차이|혜택)).*?([^\s?]+?)"
        r"(?:[은는이가을를도]|으?로|에)? ?(?:좀 |예약 ?|이용 ?|혹시 |어디 |뭐가? |(?:아시|하|파)는 [데곳] )*"
        r"(?:(?:있|없|되|괜찮)(?:나|을까|는지|어요|으세|으신|습니까|죠)|[돼될]까?요|가능|어때|어떤가|어떨까"
        r"|추천|(?:있으면 )?알려 ?[주줘]|찾아|어디가 (?:좋|괜찮)|(?<=[은는])요)"
        r"[^.]{0,12}[?.! ]*$"
    ),
    fact_words=listed("왜, 얼마, 몇, 언제, 어떻, 무슨, 뭐, 뭘, 뭔, 차이, 혜택, 영업, 휴무, 오늘, 지금, 랑, 으면, 하면"),
    dependent=compiled(
        r"^(?!(?:네+|예|넵|응|아니|아뇨)[ ,]*$"
        r"|.*(?:싶은|려는|려고 ?하는|찾고 ?있는|찾는)데[, ]*$).*[^요다고죠.!\n, ][, ]*$",
        r"^(?!네|넵|예 )\S*(?:접수|예약|결제|주문|신청|제출|진행)하고[, ]*$",  # it says when, and is no yes
    ),
    aside=compiled(
        r"(?:알려|말씀|연락) ?드[릴리려]|말할[게께]|기다려|날씨|던데|[다래]더라|할까 ?(?:고민|생각|싶|말까)"
        r"|고민 ?(?:중|이|되|돼)",
        r"(?:좋은|즐거운|행복한|편안한) ?하루|하루 ?잘 보내|오늘도 ?(?:수고|고생|감사|좋은|[화파]이팅)|열일",
        r"(?:친구|동료|남편|아내|엄마|아빠)[가는은이도] .*(?:[쓰써썼벌]|있|했|이[에예]요)|이미 .*있",
        r"(?:작년|지난 ?번|저번|예전)(?:엔|에는) .*(?:었|였|했)어요$",
        r"^(?:(?:예?전|이전|옛날)(?:에는?|엔)|이?전 ?(?:직장|회사))",
    ),
    is_plain=is_plain,
    may_extend=may_extend,
    inflections=inflections,
    word_before=compiled(
        "|".join(f"(?<={region})(?=[동서남북]|중[앙심])" for region in REGIONS),
        r"(?<![가-힣a-z\d])|(?<=[은는이가을를고냥럼전네요아음엔서제])|(?<=[a-z\d])(?=[가-힣])|(?=[가-힣]{2,4}[은는]\S)",
    ),
    word_after=compiled("(?<=[a-z])(?=[가-힣])|[은는](?!행)", rf"(?![a-z])(?<!\d(?=\d))(?!(?<=원)[해합하]){WORD_END}"),
    is_joined=is_joined,
    bare_after=compiled(
        rf"(?![a-z%]| ?(?:명|살|세(?![전후])|개|원대|킬로|미터|퍼|프로|[층호동](?![가-힣])"
        rf"|(?:[판잔병권]|그릇|마리|인분|박스|세트){WORD_END}))"
        rf"(?:(?<=\d{{5}})번)?{WORD_END}"
    ),
    noun_after=compiled(
        rf"(?<=[른은한운싼]) (?![걸거것게쪽편]|{one_of(SETTINGS)})\w",
        rf"(?<![요른은한운싼])(?<![하싸]고)(?<!면서) "
        rf"(?!{NEXT_WORD}|{one_of(SETTINGS)}|으?로|이?요|입니다|하나|[한\d] ?[장개]|[ㄱ-ㅣ])\w",
    ),
    adverbs=listed("르게, 하게, 쁘게, 싸게, 속히, 급히, 천천히, 적당히, 조용히, 빨리"),
    remark_after=compiled(r"[은는] ?(?!요|있[나어을]|[되돼]|가능|어때|어떤가)\S", r" ?하면 (?!좋|[돼되될됩]|괜찮|어)"),
    dictated_after=compiled(
        r"(?<=\S) ?(?:이?라고 ?(?:적어|써|넣어) ?[주줘]|(?P<change>으?로 ?(?:바꿔|바꿀|변경|수정)))[가-힣 ]{0,7}[.!~]*$"
    ),
    topic_after=compiled(r"(?: ?이름|명)[은는이]? ?", r"(?:은요?|는요?|[이가을를도]) |[은는]| ?[:=] ?| (?=\S)"),
    label_gap=compiled(r"명?[은는이가을를도]?요?[ :=,]{0,3}(?:[가-힣]{1,4} ){0,3}(?:약|한|월|연)?"),
    label_gap_after=compiled(r"[은는이가] (?=\S+(?:요|니다)[.!]*$)"),
    contrast=compiled("[인는은]데|지만"),
    label_aside=compiled("[은는까지]{0,2} ?(?:포함|별도|빼고|제외)"),
    supposed=compiled(
        r"(?:안 ?[되돼된]|없|못 ?[가-힣]|불가[능하]*|어려[우울])[으다]?면(?! ?안)[^.!?#]*#",
        r"[았었했였]으면 [^.!?#]*#.*텐데",
        r"#[^.!?]*면 (?:언제|얼마|며칠)|#[은는] (?:\S+ )?\S{2,}(?:인가|이신가)",
    ),
    row_between=listed("랑, 이랑, 하고, 와, 과, 나, 이나, /"),
    negated_before=compiled(r"(?:\bnot|(?<![가-힣])안) $"),
    negated_after=compiled(
        rf"(?:으?로|이?라고| ?신청| ?발급| ?선택| ?[건거것게곳데쪽])?{NOT_A_VALUE} ?"
        rf"(?:{DEGREE} ?)?(?:말고|말구|아니[고구라에야었네죠]|아닌|아닙|아냐"
        rf"|빼고|제외|대신|보다는?|싫|별로|(?<=[은는] )됐고|아님|필요 ?없"
        r"|취소|안 ?(?:할|해|하|돼|되|됩|받|쓸|원|와|보내)|못 ?[해하가]|(?:원?하지) ?[마말않]"
        r"|원치|비싸|부담"
        r"|바[빠쁘]|어려[워울]|힘들|곤란|불가|했는데|했었는데|하려다)",
        rf" ?{COUNTER}{NOT_A_VALUE} ?(?:말[고구]|아니[고구라]|대신)",
        r"[이가은는] ?없(?:어서|어요(?!\?)|고|는데|습니다|네)|[은는] ?좀[.…ㅠㅜ ]*$",
        r"[은는] ?(?:다음|담|나중)(?: ?번)?에",
        r"(?: ?[명분개])?도 ?(?:없|[못안] )|만 ?(?:아니|빼)",
        rf"(?: ?{COUNTER})?에서 ?\S+(?: \S+)?로 ?(?:{CHANGING}|{MOVING})",
    ),
)

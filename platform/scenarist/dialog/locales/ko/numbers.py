"""Korean numerals (Sino-Korean, native and mixed with digits), money and durations."""

import re
import string
from decimal import Decimal

from scenarist.dialog.locales.ko.sentences import COUNTER, MEASURES, WORD_END
from scenarist.dialog.nlu.digits import DIGITS, FRACTION, IN_SIGNS, MINUS_SIGN, NOT_IN_DIGITS, SIGNS
from scenarist.dialog.nlu.lexicon import DurationWords, MoneyWords, NumberWords
from scenarist.dialog.nlu.patterns import compiled, counted, each, either, initials, listed, one_of, spelled
from scenarist.dialog.slot_types.duration import DurationUnit

SINO = counted("영|공|제로 일 이 삼 사 오 육 칠 팔 구", start=0)
NATIVE_ONES = counted("하나|한|첫 둘|두 셋|세|석 넷|네|넉 다섯 여섯 일곱 여덟 아홉")
NATIVE_TENS = counted("열 스물|스무 서른 마흔 쉰 예순 일흔 여든 아흔", start=10, step=10)
VALUES = SINO | NATIVE_ONES | NATIVE_TENS | {"혼자": 1}
SCALES = {"십": 10, "백": 100, "천": 1000, "만": 10**4, "억": 10**8, "조": 10**12}

ONES = "(?:하나|둘|셋|넷|다섯|여섯|일곱|여덟|아홉)"
TENS = "(?:열|스물|서른|마흔|쉰|예순|일흔|여든|아흔)"
NATIVE_ALONE = f"(?:{TENS}(?: ?{ONES})?|{ONES})"
# 한, 두, 세 and 네 are numerals only before what they count: alone, 한 is "about" and 네 is "yes".
NATIVE = f"(?:(?:{TENS} ?)?(?:다섯|여섯|일곱|여덟|아홉|[한두세네석넉])|{TENS}|스무)"
SCALED = (
    rf"(?:(?:{DIGITS} ?|[일이삼사오육칠팔구]|(?<![가-힣])[일이삼사오육칠팔구] )?[십백천만억]"
    rf"|(?:{DIGITS}|[일이삼사오육칠팔구]|(?<=[십백천]))조(?![금건정]))"
)
# A last 이 is far more often a particle (오천이요) than a two, and the 일 of 오천일걸요 is no one.
LAST = either(
    rf"{DIGITS}",
    rf" {DIGITS}(?! ?[년개달월일시번살명주]|[/:-]\d)",
    f"(?<=[십백천 ]){NATIVE}(?= ?{COUNTER})",
    NATIVE_ALONE,
    " ?(?:일(?! ?[걸껄거것겁듯텐때수까])|(?!사이(?![요에예고다야]))[삼사오육칠팔구])",
    "(?<=십)이(?= )|이(?=[는가를도] )",
    f" ?이(?=$|[.,!]|입니|예요|이[요에]| ?(?:원|달러|센트|엔|유로|년|개월|주|일|시간|초|{COUNTER}))",
)
DIGIT = "[영공일이삼사오육칠팔구]"
POINT = (
    rf"(?: ?[점쩜](?: ?{DIGIT}){{1,9}}?"
    rf"(?:[만억]|(?! {DIGIT}(?![가-힣]))(?=이[다요에었]|[입예였도배초은는을를]|{COUNTER}|[^가-힣]|$)"
    rf"|(?<![일이구])(?=[가-힣])(?={WORD_END})))?"
)
NUMERAL = rf"(?:{SCALED}(?: ?{SCALED}){{0,19}}+{LAST}?|{DIGITS}|\.\d{{1,9}}|[영일이삼사오육칠팔구])"
# After a space, or after a particle or a word for pay, for those who type no spaces.
START = (
    rf"(?:(?=\d|(?<!\S)\.\d){NOT_IN_DIGITS}"
    rf"|(?=[영공일이삼사오육칠팔구십백천만억하한두둘세셋석네넷넉다여아열스서마쉰예])"
    rf"(?!만 ?\d|만 [일이삼사오육칠팔구십]{{1,3}} ?(?:년|개월))"
    rf"(?:(?<![가-힣\d])|(?<=[은는봉득입고전후침녁밤낮벽일월연약])|(?<=[봉득입간]이)))"
)
MINUS = rf"(?:(?P<minus>(?<![천만원] ){MINUS_SIGN}|(?:마이너스|영하|지하|음수) ?))?"
ONE_SYLLABLE = "[영일이삼사오육칠팔구십백천만억열쉰]"
ENDING = "(?:이?요|입니다|이에요|예요|이다)?[.! ]*$"
WHOLE = r"(?!(?<=[\d일이삼사오육칠팔구])[십백천만억])"  # not the 1 of 1만5천, when no word can end after all of it
VAGUE = "(?:한두|두세|세네|두어)"
PARTS = rf"{MINUS}{START}(?:(?P<whole>{NUMERAL})[와과] )?(?P<denominator>{NUMERAL}) ?분의 ?(?P<number>{NUMERAL})"

NUMBER_FORMS = each(
    rf"{MINUS}{START}(?=\.?\d|[백천]{NATIVE}|만 ?명|[십백천] ?점 ?{DIGIT}|[영일이삼사오육칠팔구] ?[십백천만억조점쩜]"
    rf"|[십백천만억](?: ?[십백천만억\d]| ?[일이삼사오육칠팔구](?![요에상하고])))(?!만[일이사](?![십백천]))"
    rf"(?!천만(?:에요|에$|의 )|이만 (?!{NUMERAL}|정도|쯤|{COUNTER}{WORD_END}))"
    rf"(?P<number>{NUMERAL}{POINT}){WHOLE}(?:(?<=\d)(?!k\b|[a-z]\d|[a-z]{{3}})|(?= ?{COUNTER}|{WORD_END}))",
    # One syllable is most often some other word, so it must be the whole message or count something.
    rf"(?:^|(?<=[은는] )(?=\S{{0,4}} ?.(?:입니|이[다에]))){MINUS}(?P<number>{ONE_SYLLABLE}|제로)(?={ENDING})",
    rf"{MINUS}{NOT_IN_DIGITS}(?P<number>{IN_SIGNS})",
    rf"(?<![가-힣])(?P<number>절반)(?={ENDING})",
    rf"{START}(?P<number>(?:{NATIVE}|\d{{1,3}}) ?(?:개|잔|병|마리|판|그릇|컵|바퀴) ?반|{NATIVE_ALONE} 반)"
    rf"(?={WORD_END})",
    rf"(?<![가-힣\d])(?P<number>[일이삼사오육칠팔구십백천](?= ?(?:층|인분|점|박))"
    rf"|[일삼사오육칠팔구](?= {COUNTER}{WORD_END})|(?!천만)[십백천](?= ?{COUNTER}|{WORD_END}))",
    rf"{START}(?!한 ?번(?!{ENDING})|하나도|하나만? ?(?:더|물|여|궁)|[둘셋] ?다|{VAGUE})"
    rf"(?P<number>{NATIVE}(?= ?{COUNTER}{WORD_END})|(?!열[^ 하둘셋넷다여일아]){NATIVE_ALONE}(?={WORD_END}|이서"
    rf"|이[십세]))",
    r"(?<![가-힣])(?P<number>혼자)(?=서?(?:요|예요|입니다|[.! ]*$"
    r"| ?(?:[가갈갑묵먹왔]|머[물무]|식사|이용|방문|예약|숙박|하루|이틀|\d)))",
    rf"{PARTS}(?:(?<=\d)|(?= ?{COUNTER}|{WORD_END}))",
    FRACTION,
)


def spellings(before: str, numeral: str, after: str) -> list[str]:
    """Speech drops a last scale word, and 이 can be a particle or a two."""
    if SCALES.keys().isdisjoint(numeral):
        return [numeral]
    is_money = after.lstrip().startswith(tuple(CURRENCIES))
    if re.search(r"억 ?(?:[\d,]{3,5}|[^만억]*[천백][^만억]*)$", numeral):  # 1억 2천 is 1억 2천만
        return [numeral + "만", numeral] if is_money else [numeral + "만"]
    if re.search(r"조 ?[^만억조]*[천백][^만억조]*$", numeral) and not is_money:
        return [numeral + "억"]
    if re.search(r"\d[백천만억]+ ?[이구]$", numeral) and not is_money:  # 5천이, 5천구요
        return spellings(before, numeral[:-1].strip(), "")
    if short := re.search(r"([억천]) ?(?:[1-9오]|(?<=..)[삼사육칠팔구])$", numeral):  # 4천5 and 사천팔 may drop 백
        return [numeral] if is_money else [numeral + ("천만" if short[1] == "억" else "백"), numeral]
    if re.match("십이[요야]|[백천]이 [^아맞넘안좀조되돼됩]", numeral[-1] + after):
        return [numeral, numeral + "이"]
    if re.match("이[십백천만억]", numeral) and re.search("[봉득입간]$", before):  # 연봉이천만원
        return [numeral, numeral[1:]]
    return [numeral]


OR = listed("나, 이나, 또는, 아니면, 혹은")
NUMBERS = NumberWords(
    forms=NUMBER_FORMS,
    marks=initials([*string.digits, *VALUES, *SCALES, *SIGNS, "절반"]),
    values=VALUES,
    scales=SCALES,
    large=10**4,
    points=("점", "쩜"),
    fractions=SIGNS | {"반": Decimal("0.5")},
    spellings=spellings,
    digit_by_digit=compiled(
        r"(?<![가-힣])(?:[공영일이삼사오육칠팔구][ -]?){4,12}?[공영일이삼사오육칠팔구](?=이?요|입니|이에|예요|[.!]*$)"
    ),
    position=compiled(
        rf"(?<![가-힣\d])(?:(?P<last>(?:맨 ?)?마지막)|(?![이사]번|한 ?번(?! ?째))"
        rf"(?P<number>\d{{1,3}}|첫|{NATIVE}(?= ?번 ?째)|[둘셋넷](?=째)|[일이삼사오육칠팔구](?= ?번))"
        rf"(?: ?번 ?째| ?번(?![지가호길])|째))"
    ),
    measures=MEASURES,
    counter_after=compiled(rf" ?({COUNTER})(?=짜리|{WORD_END})"),
    counter_asked=compiled(
        rf"몇 ?({COUNTER})|(?<![가-힣])({one_of(MEASURES)})(?<!세)(?<!호)(?<!살)(?={WORD_END})|([평층]수)"
    ),
    general_counters=listed("개, 명, 분, 사람, 인, 번, 대"),
    figure_ends=("원",),
    range_between=listed("~, -, 에서, 부터, 내지"),
    difference=compiled(
        rf"# ?{COUNTER}?[이가을를만]? ?(?:더|추가|(?P<fewer>빠[져지졌질집]|덜|줄[어었]|못 [오와온가간]))"
    ),
    or_between=(*OR, ","),
    bound_before=compiled(
        r"(?:거의|최소한?|최대|적어도|기껏해야|많아야|많아도|몇|(?<![가-힣])수"
        r"|[저나][랑와] [^\s,]+|[저나] (?:빼고|말고|제외하고|외에?)) ?$",
        r"[가-힣](?<![십백천공일삼사육칠팔구])[일이삼사오육칠팔구]년 ?$",  # the years of 그냥일년 육개월 are not read
        r"(?<![가-힣\d])일$",  # 일이년
    ),
    bound_after=compiled(
        rf"(?: ?{COUNTER})? ?(?:[이은는도가] ?)?(?:(?:조금|좀|약간|살짝|훨씬|채) ?)?"
        r"(?:이상|이하|미만|초과|이내|보다|안쪽|아래|밑|위로|안에|내[에로]|넘(?!어[져졌지])"
        r"|가까[이워]|안 ?[되돼됐될됩됨]|못 ?[되돼됐미]|다 ?[되돼][가어]|의 ?(?:절반|반[만이 ]|[두세] ?배))",
        r"여 |(?<=[년월간])여(?![가-힣])|의 ?\d| ?대?(?: ?[초중후]반)| ?[x×*] ?\d| ?(?:사이|몇|이전|이후)"
        r"|(?<=[년천백만원억])[대차](?![가-힣]{4})",
        # The rest of a value that was read only in part, because no known ending follows it.
        r"(?<=[년월달시간])(?: ?하고)? ?반(?![납품갑가복려드차영대응])|(?<=[열물른흔쉰순든])[한두세네]",
        r"(?<=시) ?(?:[이삼사오]?십|(?:좀 |조금 )?(?:전(?:에|이?요|$)|지나))|(?<=일) 전에",
        r"(?<=[시분반]) \S{1,6} (?:끝[나난]|마[치친])",  # the time is that of what ends
        r"(?<=[영일이삼사오육칠팔구십]) ?[점쩜] ?[영공일삼사오육칠팔구]",
        rf"(?<=년) ?(?:\d\d?|{NATIVE}|십?[일이삼사오육칠팔구십]) ?(?:개월|달)",
        r"(?<=시간) ?(?:\d\d?|[이삼사오]?십?[일이삼사오육칠팔구십]) ?분",
    ),
)

DOLLARS = "USD CAD AUD NZD SGD HKD TWD"
CURRENCIES = spelled(
    {
        "KRW": "원|₩|krw",
        DOLLARS: "달러|불|$",
        "USD": "미국 달러|미국달러|미 달러|us 달러|미화|usd",
        "JPY": "엔|엔화|jpy",
        "CNY": "위안|cny",
        "JPY CNY": "¥",
        "EUR": "유로|€|eur",
        "GBP": "파운드|£|gbp",
        "CAD": "캐나다 달러",
        "AUD": "호주 달러",
        "HKD": "홍콩 달러",
        "SGD": "싱가포르 달러",
        "NZD": "뉴질랜드 달러",
        "TWD": "대만 달러",
        "RUB": "루블",
        "IDR": "루피아",
        "MYR": "링깃",
        "TRY": "리라",
        "BRL": "헤알",
        "AED": "디르함",
        "SEK NOK DKK": "크로나|크로네",
        "PHP MXN": "페소",
        "THB": "바트",
        "INR": "루피",
        "CHF": "프랑",
    }
)
SHORT_GAP = r"[은는이가에도]? ?(?:[가-힣]{1,4} ){0,2}?$"

MONEY = MoneyWords(
    forms=each(
        # 사원, 구원 and 일원 are words.
        rf"{MINUS}{START}(?![일이사오구]원|영원(?!{ENDING})|억원|[이일] ?불)(?P<number>{NUMERAL}{POINT}) ?"
        rf"(?P<currency>{one_of(CURRENCIES)})(?:(?:와|,| ?하고| 그리고)? ?(?P<cents>{NUMERAL}) ?센트)?"
        rf"(?:(?<=\d원)|(?<=[\d십백천][십백천만억]원)|(?={WORD_END}|어치|규모|상당|권))",
        rf"{MINUS}(?P<currency>{one_of(word for word in CURRENCIES if word not in ('원', '불', '엔', '위안'))})"
        rf"(?:로는?)? ?(?P<number>{NUMERAL})",
        rf"{START}(?P<cents>{NUMERAL}) ?센트",
    ),
    marks=initials([*CURRENCIES, "센트"]),
    currencies=CURRENCIES,
    period_before={
        "year": compiled(rf"(?:연봉|연 ?소득|연간|매년|(?:1|일) ?년에|(?<![가-힣])[연년]){SHORT_GAP}"),
        "month": compiled(
            rf"(?:월급|월 ?(?:소득|수입|평균|급여)|매[달월]|달에|다달이|한 ?달|개월에|(?<![가-힣\d])월){SHORT_GAP}"
        ),
        None: compiled(rf"(?:[시일주]급|일당|하루에?|매[일주]|주에|주일에|시간당|분기){SHORT_GAP}"),
    },
    period_after={
        "year": compiled(r" ?/ ?[연년]"),
        "month": compiled(r" ?/ ?[월달]", r"[^\d]{0,8}(?:월급|한 ?달에|매[달월])[가-힣.! ]{0,6}$"),
    },
    period_in_label={
        "year": listed("연봉, 연소득, 연 소득, 연간"),
        "month": listed("월급, 월세, 월소득, 월 소득, 월간"),
    },
    unsaid_scale=10_000,
    least_sum=1000,
    large_sums=listed("보증금, 전세, 매매, 연봉, 소득, 대출, 예산, 자산, 매출, 투자"),
    limits=listed("예산, 한도, 최대, 상한"),
    at_most=compiled("# ?(?:이하|이내|미만|안쪽|안으로|아래|밑)|최대 ?#"),
    each_after=compiled(" ?[명개]씩|(?:에|당) \\S+씩"),
)

UNITS: dict[str, tuple[int, DurationUnit]] = spelled(
    {
        (100, "years"): "세기",
        (1, "years"): "년|해",
        (1, "months"): "개월|달|게월",
        (1, "weeks"): "주|주일",
        (1, "days"): "일|박",
        (1, "hours"): "시간",
        (1, "minutes"): "분",
        (1, "seconds"): "초",
    }
)
DAYS = counted(
    "하루|하룻밤|온종일|하루종일 이틀 사흘 나흘 닷새 엿새 이레 여드레 아흐레 열흘 열하루 열이틀 "
    "열사흘 열나흘 보름|열닷새"
) | {"스무날": 20}
HALF = rf"(?P<fraction> ?반(?={WORD_END}))?"
YES_AND_A_WORD = (
    "네 ?(?:해(?! ?(?:째|동안|정도|[됐되]))|주[고죠시세차]|달[라래]|시간 ?(?:[은이] )?(?:[돼되될]|괜찮|있|맞|좋))"
)
"""네 해주세요 is not four years."""
# "한 달에" is "a month", as in a rate, and 초반 is not a second and a half.
PART_END = rf"(?<!초반)(?!(?<=초)반|(?<=[년달루])에(?!서|요))(?={WORD_END}|[일이삼사오육칠팔구십한두세네]"
PART_END += rf"|간|째|차|여|[치분](?={WORD_END}))"

DURATIONS = DurationWords(
    forms=each(
        # 1990년 is a year and 이달 is this month. Two syllables such as 구분, 사주 and 일일 are words.
        rf"{MINUS}{START}(?<!주 )(?<!주)(?!(?:19|20)\d\d ?년|\d\d ?년 ?(?:도에?|부터|입사|생)|이 ?[달해]|\d\d? ?세기"
        rf"|(?:이 분|[구사이][분주일초]|오[주일]|일일|천일|만일|천년|만년)(?! ?(?:동안|간|[후뒤전]에))"
        rf"|[일삼사오육칠팔구] ?[달해])"
        rf"(?P<number>{NUMERAL}{POINT}) ?(?P<unit>{one_of(UNITS)}){HALF}"
        rf"(?:(?<=\d[년달주])(?!에[^서요]|에$)|(?<=개월)|{PART_END})",
        rf"(?:{START}|(?<=년))(?!{YES_AND_A_WORD})(?P<number>{NATIVE}) ?"
        rf"(?P<unit>세기|해|달|개월|주일?|시간){HALF}{PART_END}",
        r"(?<!\d)(?P<number>\d\d?)(?P<unit>박) ?\d\d?일",
        rf"{PARTS} ?(?P<unit>년|시간){PART_END}",
        rf"(?:(?<=[년월간분일])|(?<=\d주))(?P<number>{NUMERAL}) ?(?P<unit>개월|일|시간|분|초){PART_END}",
        rf"(?<![가-힣])(?P<only>반) ?(?P<unit>년|시간){PART_END}",
        rf"(?<![가-힣])(?P<unit>{one_of(DAYS)}){HALF}{PART_END}",
    ),
    marks=initials([*UNITS, *DAYS]),
    units=UNITS | {word: (days, "days") for word, days in DAYS.items()},
    parts_between=("", ",", *listed("하고, 하고도, 이랑, 과, 와")),
    unit_in_label={
        "years": listed("연수, 년수, 몇 년, 몇년"),
        "months": listed("개월, 몇 달, 몇달"),
        "weeks": listed("몇 주, 몇주"),
        "days": listed("일수, 며칠, 몇 박, 몇박, 박수"),
        "hours": ("시간",),
        "minutes": ("(분)",),
    },
)

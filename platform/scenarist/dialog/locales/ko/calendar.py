"""Korean dates and times."""

from collections.abc import Callable
from datetime import date

from scenarist.dialog.locales.ko.numbers import NUMERAL, START
from scenarist.dialog.locales.ko.sentences import WORD_END
from scenarist.dialog.nlu.digits import NOT_IN_DIGITS
from scenarist.dialog.nlu.grammar.lunar import lunar
from scenarist.dialog.nlu.lexicon import DateWords, TimeWords
from scenarist.dialog.nlu.patterns import compiled, counted, each, initials, one_of, spelled

BELOW_100 = r"(?:\d\d?|[이삼사오]?십 ?[일이삼사오육칠팔구]?|[일이삼사오육칠팔구])"
WHICH_YEAR = "(?P<which_year>올해|금년|내년|내후년|작년|재작년|지난 ?해|다음 ?해)의? ?"
YEAR = (
    rf"(?:'?{START}(?P<year>{NUMERAL}|[영공일이삼사오육칠팔구]{{2}}(?=년))"
    r"(?: ?년도?[생의]?,? ?|(?<=(?<![\d-])[12][09]\d\d)[ .]+)"
    rf"|{WHICH_YEAR})"
)
MONTH = rf"(?P<month>{BELOW_100}|[유시]) ?월달?의? ?"
DAY = rf"(?P<day>{BELOW_100})(?: ?일|(?<=\d)(?={WORD_END}|생)(?! ?[시명:\d]))"
WHICH = "이번|금|다다음|다음|담|차|내|지지난|지난|저번|전"
SHORT_DAY = "[월화수목금토일]"
WEEKDAY = f"(?P<weekday>{SHORT_DAY})(?:요일|욜)"
IN_MONTH = rf"(?:{YEAR}?(?:{START}|(?<![가-힣])){MONTH}|(?P<which_month>{WHICH}|이) ?달의? ?)"
HOLIDAYS: dict[str, tuple[int, int] | Callable[[int], date | None]] = spelled(
    {
        (1, 1): "신정|새해 첫날",
        (2, 14): "밸런타인 데이|발렌타인 데이",
        (3, 1): "삼일절",
        (3, 14): "화이트 데이",
        (5, 1): "근로자의 날|노동절",
        (5, 5): "어린이 날",
        (5, 8): "어버이 날",
        (5, 15): "스승의 날",
        (6, 6): "현충일",
        (7, 17): "제헌절",
        (8, 15): "광복절",
        (10, 3): "개천절",
        (10, 9): "한글날",
        (12, 24): "크리스마스 이브|성탄 전야",
        (12, 25): "크리스마스|성탄절",
        lunar(1, 1): "설날|구정|설",
        lunar(1, 15): "정월 대보름|대보름",
        lunar(4, 8): "부처님 오신 날|석가 탄신일|초파일",
        lunar(5, 5): "단오",
        lunar(8, 15): "추석|한가위",
    }
)
HOLIDAY = "|".join(HOLIDAYS).replace(" ", " ?")

DATES = DateWords(
    forms=each(
        rf"{YEAR}{MONTH}(?:{DAY})?",
        rf"(?:(?P<past>지난 ?)|{START}|(?<![가-힣])(?=[유시]월)){MONTH}{DAY}",
        rf"{IN_MONTH}(?:(?P<last>말일|마지막 ?날)|(?P<nth>첫)째? ?날)",
        rf"{IN_MONTH}(?:(?P<last>마지막)|(?P<nth>[첫두둘세셋네넷\d]) ?번? ?째?) ?{WEEKDAY}",
        rf"(?:{YEAR}|(?P<past>지난 ?)|이번 ?|(?<![가-힣]))(?P<holiday>{HOLIDAY})(?: ?날| 당일)?"
        rf"(?={WORD_END}|전날)(?! ?(?:연휴|전(?! ?날| ?.요일)|때|주|무렵))",
        rf"(?:{WHICH_YEAR}|(?P<which_week>{WHICH}) ?주 ?|(?P<which_month>{WHICH}) ?달 ?)(?P<named_day>오늘)",
        rf"{NOT_IN_DIGITS}(?P<year>(?:19|20)\d\d|\d\d(?= ?년 ?생)) ?년",
        rf"{NOT_IN_DIGITS}(?P<year>\d{{4}}|\d\d) ?년 ?(?P<month>\d\d?)[./ -](?P<day>\d\d?)(?!\d)",
        rf"(?P<which_month>{WHICH}|이) ?달의? ?{DAY}",
        rf"(?P<past>지난 ?)?{NOT_IN_DIGITS}(?P<day>\d\d?|(?<![가-힣])[이삼]?십[일이삼사오육칠팔구]?) ?일"
        rf"(?= ?날|{WORD_END})(?! ?(?:동안|간))",
        rf"(?:(?P<which_week>{WHICH}) ?주의? ?|(?:이번|오는|돌아오는) ?)?{WEEKDAY}",
        rf"(?P<which_week>다음|지난) ?{WEEKDAY}",
        rf"(?:(?P<which_week>{WHICH}) ?주 ?|(?<![가-힣\d]))(?P<weekday>{SHORT_DAY})(?=[~-]{SHORT_DAY})",
        rf"(?<={SHORT_DAY}[~-])(?P<weekday>{SHORT_DAY})(?={WORD_END})",
        rf"{WEEKDAY},? (?P<which_week>{WHICH}) ?주(?! ?[월화수목금토일]요)",
        rf"(?<![가-힣])(?P<named_day>그저께|그제|어제|어젯밤|오늘|금일|(?:내일|낼) ?모레|내일|낼|명일|모레|글피)"
        rf"(?={WORD_END}|오[전후]|아침|저녁|점심|밤)",
    ),
    marks=initials([*HOLIDAYS, *"년월달일욜늘제젯낼레피저~-"]),
    holidays={name.replace(" ", ""): day for name, day in HOLIDAYS.items()},
    months={"유": 6, "시": 10},
    weekdays=counted("월 화 수 목 금 토 일", start=0),
    offsets=spelled(
        {
            -2: "그저께|그제|지지난|재작년",
            -1: "어제|어젯밤|지난|저번|전|작년|지난해",
            0: "오늘|금일|이번|이|금|올해|금년",
            1: "내일|낼|명일|다음|담|차|내|내년|다음해",
            2: "모레|내일모레|낼모레|다다음|내후년",
            3: "글피",
        }
    ),
    later_before=compiled(r"(?:(?P<named_day>오늘|내일|어제)|지금)(?:으?로)?부터 ?$"),
    later_after=compiled(r" ?(?:후|뒤|있다가)(?!반)(?: 오늘)?"),
    earlier_after=compiled(r" ?전(?![후화체부]|부터)(?: 오늘)?"),
    step_after=compiled(
        r"의? ?(?:바로 |(?:지나고|지나서|[으로]{1,2}부터) (?=@))?(?P<earlier>(?=[@ ]*직?전))?"
        rf"(?:(?P<length>@+) ?[전후뒤]|(?:전|다음|담|이튿) ?날|(?:직?[전후]|다음|뒤|지나고|지나서) {WEEKDAY})"
    ),
    step_apart=compiled("(?<![가-힣])(?:그 ?)?(?:(?P<earlier>전)|다음|담|이튿) ?날"),
    shifted_before=compiled(
        r"(?:지난|째 ?주?|\d ?주차?|마지막 ?주?|매주|(?<![가-힣])첫|[첫달월] ?주|[다음번] ?달|\d ?월) ?$"
    ),
    shifted_after=compiled(
        r"의? ?(?:며칠|몇 ?[주달]) ?[전후뒤]| (?:그 )?(?:다음|담|전) ?(?:주|달)(?! ?[월화수목금토일\d])"
    ),
    following=("다음", "담"),
    since_before=compiled(r"입사[가-힣]{0,3} $"),
    since_after=compiled(r"(?: ?[초말])?(?:부터|에? ?(?:입사|들어[왔갔]|취[직업]|시작했))"),
    other_calendar=compiled("음력(?! ?(?:아니|말고))", r"[단불]기 ?\d{4}"),
)

PERIODS = spelled(
    {0: "오전|새벽|am", 1: "아침", 8: "낮|점심|정오", 12: "오후|pm", 13: "저녁", 18: "밤|한밤중|심야|야간|자정"}
)
PERIOD = one_of(PERIODS)
PERIOD_FIRST = f"(?:(?P<period_first>{PERIOD})에? ?)?"
HOUR = (
    r"(?:\d\d?|열 ?[한두]|열|[한두세네]|다섯|여섯|일곱|여덟|아홉|[영일삼사오육칠팔구](?= )|영"
    r"|[삼오육칠팔](?=시(?:[에요 ]|$))|이?십[일이삼사오육칠팔구]?)"
)

TIMES = TimeWords(
    forms=each(
        rf"{PERIOD_FIRST}(?:{START}|(?<![가-힣])|(?<=[늘레심에]))(?P<hour>{HOUR}) ?시(?![간작켜키킬험청원설])"
        rf"(?:(?: ?되기)? ?(?P<minute>반(?={WORD_END})|{BELOW_100}(?= ?분)|\d\d(?={WORD_END})(?! ?[명인개]))(?: ?분)?"
        rf"(?P<to> ?전(?![후화체]|부(?!터)))?| ?정각)?(?: ?(?P<period>[ap]\.?m\b\.?))?",
        rf"{PERIOD_FIRST}(?<![\d:])(?P<hour>\d\d?) ?: ?(?P<minute>\d\d)(?::\d\d)?(?!\d)(?: ?(?P<period>[ap]m))?",
        r"(?<![\d:])(?P<hour>\d\d?) ?(?P<period>[ap]m)",
        rf"(?<![가-힣])(?P<hour>정오|자정)(?: ?(?P<minute>{BELOW_100}) ?분(?:(?P<to> ?전)| ?[후뒤])?)?",
    ),
    marks=frozenset("시:m정"),
    hours={"정오": 12, "자정": 0},
    minutes={"반": 30},
    periods=PERIODS,
    zone_names={"현지": "", "한국": "Asia/Seoul"},
    zone=compiled(
        r"(?:#\S{0,2} \(?(?=\S+? ?(?:시[간각] ?(?:으로|기준|이?요|\)|$)|기준))|(?=[^#]{1,24}#))"
        r"(?P<place>[^\s#]+?) ?(?:시간|시각|기준)(?:(?![^#]*#)|(?:으로는?| ?기준)?(?:으로)? .{0,12}#)",
        r"# ?\(?(?P<zone>[a-z]{1,3}t|utc)\b",
    ),
    period=compiled(rf"(?<![a-z])(?<!좋은 )(?P<period>{PERIOD})(?![a-z은추])"),
)

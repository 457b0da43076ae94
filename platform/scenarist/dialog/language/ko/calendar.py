"""Korean dates and times."""

from scenarist.dialog.language.ko.numbers import NUMERAL, START
from scenarist.dialog.language.ko.sentences import WORD_END
from scenarist.dialog.language.lexicon import Dates, Times
from scenarist.dialog.language.patterns import NOT_IN_DIGITS, compiled, counted, each, one_of, spelled

BELOW_100 = r"(?:\d\d?|[이삼사오]?십 ?[일이삼사오육칠팔구]?|[일이삼사오육칠팔구])"
YEAR = (
    rf"(?:'?{START}(?P<year>{NUMERAL}|[영공일이삼사오육칠팔구]{{2}}(?=년))(?: ?년도?생?,? ?|(?<=\d{{4}})[ .]+)"
    rf"|(?P<which_year>올해|금년|내년|내후년|작년|재작년) ?)"
)
MONTH = rf"(?P<month>{BELOW_100}|[유시]) ?월달? ?"
DAY = rf"(?P<day>{BELOW_100})(?: ?일|(?<=\d)(?={WORD_END}|생)(?! ?[시명:\d]))"
WHICH = "이번|금|다다음|다음|담|차|지지난|지난|저번|전"

DATES = Dates(
    forms=each(
        rf"{YEAR}{MONTH}(?:{DAY})?",
        rf"(?:{START}|(?<![가-힣])(?=[유시]월)){MONTH}{DAY}",
        rf"{NOT_IN_DIGITS}(?P<year>(?:19|20)\d\d|\d\d(?= ?년 ?생)) ?년",
        rf"{NOT_IN_DIGITS}(?P<year>\d{{4}}|\d\d) ?년 ?(?P<month>\d\d?)[./ -](?P<day>\d\d?)(?!\d)",
        rf"(?P<which_month>{WHICH}|이) ?달 ?{DAY}",
        rf"{NOT_IN_DIGITS}(?P<day>\d\d?) ?일(?= ?날|{WORD_END})(?! ?(?:동안|간))",
        rf"(?:(?P<which_week>{WHICH}) ?주의? ?|(?:이번|오는|돌아오는) ?)?(?P<weekday>[월화수목금토일])(?:요일|욜)",
        r"(?P<which_week>다음|지난) ?(?P<weekday>[월화수목금토일])(?:요일|욜)",
        rf"(?<![가-힣])(?P<named_day>그저께|그제|어제|오늘|금일|(?:내일|낼) ?모레|내일|낼|모레|글피)"
        rf"(?={WORD_END}|오[전후]|아침|저녁|점심|밤)",
    ),
    months={"유": 6, "시": 10},
    weekdays=counted("월 화 수 목 금 토 일", start=0),
    offsets=spelled(
        {
            -2: "그저께|그제|지지난|재작년",
            -1: "어제|지난|저번|전|작년",
            0: "오늘|금일|이번|이|금|올해|금년",
            1: "내일|낼|다음|담|차|내년",
            2: "모레|내일모레|낼모레|다다음|내후년",
            3: "글피",
        }
    ),
    later_before=compiled(r"(?:(?P<named_day>오늘|내일|어제)|지금)(?:으?로)?부터 ?$"),
    later_after=compiled(r" ?(?:후|뒤|있다가)(?!반)"),
    earlier_after=compiled(r" ?전(?![후화체부]|부터)"),
    shifted_before=compiled(r"(?:지난|째 ?주?|\d ?주차?|마지막 ?주?|매주|[첫달월] ?주|[다음번] ?달|\d ?월) ?$"),
    shifted_after=compiled(r"의? ?(?:다음 ?날|담날|전날|이튿날)"),
    other_calendar=compiled("음력(?! ?(?:아니|말고))"),
)

PERIODS = spelled({0: "오전|새벽|am", 1: "아침", 8: "낮|점심", 12: "오후|pm", 13: "저녁", 18: "밤|한밤중|심야|야간"})
PERIOD = one_of(PERIODS)
PERIOD_FIRST = f"(?:(?P<period_first>{PERIOD})에? ?)?"
HOUR = (
    r"(?:\d\d?|열 ?[한두]|열|[한두세네]|다섯|여섯|일곱|여덟|아홉|[영일삼사오육칠팔구](?= )|영"
    r"|이?십[일이삼사오육칠팔구]?)"
)

TIMES = Times(
    forms=each(
        rf"{PERIOD_FIRST}(?:{START}|(?<![가-힣])|(?<=[늘레심에]))(?P<hour>{HOUR}) ?시(?![간작])"
        rf"(?: ?(?P<minute>반(?={WORD_END})|{BELOW_100}(?= ?분)|\d\d(?={WORD_END})(?! ?[명인개]))(?: ?분)?"
        rf"(?P<to> ?전(?![후화]))?| ?정각)?",
        rf"{PERIOD_FIRST}(?<![\d:])(?P<hour>\d\d?) ?: ?(?P<minute>\d\d)(?::\d\d)?(?!\d)(?: ?(?P<period>[ap]m))?",
        r"(?<![\d:])(?P<hour>\d\d?) ?(?P<period>[ap]m)",
        r"(?<![가-힣])(?P<hour>정오|자정)",
    ),
    hours={"정오": 12, "자정": 0},
    minutes={"반": 30},
    periods=PERIODS,
    period=compiled(rf"(?<![a-z])(?<!좋은 )(?P<period>{PERIOD})(?![a-z은추])"),
)

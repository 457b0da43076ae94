"""English dates and times."""

from collections.abc import Callable
from datetime import date, timedelta

from dateutil.easter import easter

from scenarist.dialog.locales.en.numbers import BELOW_100, ONES, ORDINAL
from scenarist.dialog.locales.en.sentences import BARE
from scenarist.dialog.nlu.digits import CLOCK, NOT_IN_DIGITS
from scenarist.dialog.nlu.grammar.lunar import lunar
from scenarist.dialog.nlu.lexicon import DateWords, TimeWords
from scenarist.dialog.nlu.patterns import compiled, counted, each, either, listed, one_of, spelled

MONTHS = counted(
    "january|jan february|feb|febuary march|mar april|apr may june|jun july|jul august|aug september|sep|sept "
    "october|oct november|nov december|dec"
)
WEEKDAYS = counted(
    "monday|mon tuesday|tue|tues wednesday|wed|weds thursday|thu|thur|thurs friday|fri saturday|sat sunday|sun", start=0
)
NAMED_DAYS = spelled(
    {
        -2: "the day before yesterday|day before yesterday",
        -1: "yesterday|last night|last nite",
        0: "today|tonight|tonite|2nite|2day",
        1: "tomorrow|tmrw|tmr|tmw|tmrow|tomoz|tomo|2moro|2morrow|tomorow|tommorow|tommorrow",
        2: "the day after tomorrow|day after tomorrow",
    }
)
WHICH = spelled({-1: "last|previous|past", 0: "this|current|the", 1: "next|following|coming"})

MONTH = rf"(?P<month>{one_of(MONTHS)})(?![a-z])\.?"
DAY = rf"(?P<day>{ORDINAL}|\d\d?|{BELOW_100})(?![a-z\d]|:\d| ?[ap]\.?m\b)"
SPOKEN_YEAR = rf"(?:(?P<century>nineteen|twenty)[ -](?:hundred (?:and )?|oh )?(?={BELOW_100}))?"
YEAR = (
    rf"(?:(?:(?: ?,)? (?:of |in )?(?:the year )?| ?[,./-] ?"
    rf"|(?<=[a-z])(?=\d{{4}})){SPOKEN_YEAR}(?P<year>(?(century){BELOW_100}|"
    rf"(?:[12]\d{{3}}|two thousand(?:(?: and)? {BELOW_100})?|nineteen hundred|'\d\d|(?<=[./-])\d\d|\d\d(?=[.!]?$))))"
    rf"(?![a-z\d]|:\d| ?[ap]\.?m\b)"
    rf"|,? (?:of )?(?P<which_year>this|next|last) year)"
)
TO_A_DAY = r" ?- ?(?:[12]\d|3[01])\b"
"""The 20 of "March 5-20" is no year."""
A_PARTY = rf"(?<=for )(?:\d\d?|{BELOW_100}) {one_of(MONTHS)} (?:[12]?\d|3[01])(?:st|nd|rd|th)?\b(?!:| ?[ap]m)"
"""The 5 of "for 5 March 20" is no day."""
NEXT_EVENT = r"(?:arriv|leav|depart|return|check|com|pick|dropp?|collect)(?:ing|e)?\b"
WEEKDAY = rf"(?P<weekday>{one_of(WEEKDAYS)})\b"
FULL_WEEKDAY = rf"(?P<weekday>{one_of(day for day in WEEKDAYS if day not in ('sat', 'sun', 'wed', 'mon'))})\b"
WHICH_WEEK = r"(?:the )?(?P<which_week>this|next|last|following|coming) week"
ON = r"(?:\b(?:on )?the )?"
NEAR_DAY = "(?P<named_day>today|tomorrow|yesterday)"
PAST = r"(?P<past>\b(?:last|this past) )"
IN_MONTH = rf"(?:of|in) (?:{MONTH}{YEAR}?|(?:the (?=next))?(?P<which_month>this|next|last|the) month)"


def from_easter(days: int) -> Callable[[int], date | None]:
    return lambda year: easter(year) + timedelta(days) if 1583 <= year <= 4099 else None


HOLIDAYS: dict[str, tuple[int, int] | Callable[[int], date | None]] = spelled(
    {
        (1, 1): "new year's day|new years day",
        (2, 14): "valentine's day|valentines day",
        (3, 17): "st patrick's day|st. patrick's day",
        (10, 31): "halloween",
        (12, 24): "christmas eve|xmas eve",
        (12, 25): "christmas|christmas day|xmas",
        (12, 26): "boxing day",
        (12, 31): "new year's eve|new years eve",
        from_easter(-2): "good friday",
        from_easter(0): "easter|easter sunday",
        from_easter(1): "easter monday",
        lunar(1, 1): "seollal|chinese new year|lunar new year",
        lunar(8, 15): "chuseok",
    }
)

DATES = DateWords(
    forms=each(
        rf"{PAST}?\b{MONTH}(?P<dashed>-)?[ /-]{{0,3}}(?:the )?{DAY}(?:(?(dashed)|(?!{TO_A_DAY})){YEAR})?",
        rf"{ON}\b(?:(?P<last>last)|(?P<nth>{ORDINAL})) (?:{WEEKDAY}|(?<=last )day) {IN_MONTH}",
        rf"\b(?P<which_year>this|next|last) year(?:'s|,| on)? {MONTH} (?:the )?{DAY}",
        rf"\b(?P<which_year>this|next|last) year(?:'s|,| on)? (?:the )?{DAY} (?:of )?{MONTH}",
        rf"\b(?P<which_year>this|next|last) year(?:'s|,| on| at)? (?P<holiday>{one_of(HOLIDAYS)})",
        rf"{PAST}?\b(?P<holiday>{one_of(HOLIDAYS)}){YEAR}?(?={BARE})",
        r"(?:(?<=since )|(?<=started in )|(?<=joined in ))(?P<year>(?:19|20)\d\d)\b",
        rf"\b(?P<past>this past|past) {WEEKDAY}",
        rf"{ON}{NOT_IN_DIGITS}(?!{A_PARTY})(?P<day>{ORDINAL}|\d\d?|{BELOW_100})(?: day)?(?: of |\. |[ ./-]?){MONTH}"
        rf"(?! (?:be|have|i|we)\b){YEAR}?",
        rf"{NOT_IN_DIGITS}(?<!\d-)(?P<year>[12]\d{{3}}),?[ ./-]{MONTH}[ ./-]?{DAY}",
        rf"{NOT_IN_DIGITS}(?<!\d-)(?P<year>[12]\d{{3}}),?[ ./-](?P<day>\d\d?)[ ./-]{MONTH}",
        rf"\b{MONTH},? (?:of )?(?P<year>\d{{4}})\b",
        rf"{ON}{NOT_IN_DIGITS}(?P<day>{ORDINAL}|\d\d?(?= of)) (?:day )?(?:of |in )?(?:the (?=next))?"
        rf"(?P<which_month>this|next|last|the) month",
        rf"\b(?P<which_month>this|next|last) month,? (?:on )?(?:the )?(?P<day>{ORDINAL})",
        rf"(?:\b(?:on )?the |{NOT_IN_DIGITS}(?=\d))(?P<day>{ORDINAL})(?={BARE}| {NEXT_EVENT})(?! one\b| of\b)",
        rf"\b(?:(?:this )?(?:coming |upcoming )|this |(?P<which_week>next|last|previous) ){WEEKDAY}",
        rf"\b{FULL_WEEKDAY}",
        rf"(?:^(?:on )?|(?<=, )|(?<= on )|(?<= for )){WEEKDAY}(?={BARE}| (?:morning|lunch|afternoon|eve|night))",
        rf"\b{WEEKDAY}(?= (?:at |@ ?)?\d\d?(?::\d\d| ?[ap]m))",
        rf"\b{WEEKDAY}(?= ?- ?{one_of(WEEKDAYS)}\b| to {one_of(WEEKDAYS)}\b)",
        rf"(?:(?<=[a-z]-)|(?<=[a-z] - )|(?<=day to )|(?<=\b[mtwfs]\w\w to )){WEEKDAY}(?={BARE})",
        rf"\b{WEEKDAY},? (?:of |in )?{WHICH_WEEK}",
        rf"\b{WHICH_WEEK}(?:'s|,)? (?:on )?{WEEKDAY}",
        rf"\b(?P<named_day>{one_of(NAMED_DAYS)}|this(?= (?:morning|afternoon|evening)))\b",
    ),
    holidays={name.replace(" ", ""): day for name, day in HOLIDAYS.items()},
    months=MONTHS,
    weekdays=WEEKDAYS,
    offsets={word.replace(" ", ""): offset for word, offset in (NAMED_DAYS | WHICH).items()},
    later_before=compiled(r"(?<!check )(?<!checking )\bin (?:about |another )?$"),
    later_after=compiled(rf" (?:(?:from |after |(?<=week ))(?:(?P<now>now)|{NEAR_DAY})|later|hence)\b"),
    earlier_after=compiled(rf" (?:(?P<now>ago)(?: today)?|back|earlier|before {NEAR_DAY})\b"),
    step_before=compiled(
        rf"(?:(?P<length>@+)|(?:\bthe |^)(?:day|night)|\b(?:the )?(?:first )?{WEEKDAY}) (?:right |just )?"
        r"(?:(?P<earlier>before|prior to)|after|following|(?<=@ )(?P<weeks_only>from|on)) $"
    ),
    related_after=compiled(
        rf" (?:before|after|prior to|following) (?!\d|work|school|noon|midday|breakfast|lunch|dinner|{BELOW_100}\b)",
        r",? (?:of |in )?(?:the|a) (?:\w+ )?week\b| of (?!course)|,? (?:but )?not this\b",
    ),
    step_apart=compiled(r"\bthe (?:day|night|evening|morning) (?:(?P<earlier>before)|after)(?: that| it)?(?![ ]?\w)"),
    articles=("the ",),
    weekday_between=listed("on, on a, which is, which is a, that's, that's a"),
    shifted_before=compiled(
        r"\b(?:first|second|third|fourth|\d(?:st|nd|rd|th)|every|last|past"
        r"|following|prior|other|weeks? (?:on|from|ago)|week(?:end)? (?:of|beginning|starting)) $"
    ),
    shifted_after=compiled(
        rf" (?:after next|after that|next (?:month|year)|(?:of|in) (?:the month|next month|{one_of(MONTHS)}\b)|week\b)",
        r" (?:twenty|nineteen|before last)\b",
    ),
    since_before=compiled(r"\b(?:since|started|joined|began|hired)(?: \w+)?(?: in| on)? $"),
    since_after=compiled(r" (?:onwards?|to now|until now)\b"),
    other_calendar=compiled(r"\blunar\b(?! new year)"),
)

PERIODS = spelled(
    {
        0: "am|a|morning|breakfast",
        8: "lunch|lunchtime|noon|brunch",
        12: "pm|p|afternoon",
        13: "evening|dinner|dinnertime|supper",
        18: "night|nite|tonight|midnight",
    }
)
PART_OF_DAY = one_of(word for word in PERIODS if len(word) > 2 and word != "tonight")  # which is also a date
MERIDIEM = r"[ap]\.? ?m\b\.?|(?<=\d)[ap]\b"
OCLOCK = r"(?: ?o['\" ]? ?clock| sharp|-?ish)"
AFTER = rf"(?:[,.]? ?(?:(?:in the|at|around) (?:early |late )?)?(?P<period>{MERIDIEM}|{PART_OF_DAY}\b))"
BEFORE = rf"(?:\b(?P<period_first>{PART_OF_DAY}),? (?:at |around |about )?)"
HOUR = rf"{NOT_IN_DIGITS}(?<!:)(?P<hour>\d\d?|{one_of([*ONES, 'ten', 'eleven', 'twelve'])})"
MINUTE = rf"(?:[:.]?(?=\d\d)|[ -](?:o )?)(?P<minute>\d\d|(?:oh )?{BELOW_100})(?:(?<=:\d\d):\d\d)?"
AT = "(?:(?<=\\bat )|(?<=\\baround )|(?<=@)|(?<=day about )|(?<=tomorrow about )|(?<=tonight about ))"

AFTER_A_CHANGE = either(*(f"(?<={word} )" for word in ("from", "change", "move", "switch", "the", "my")))
"""After these, "10 to 11" is two hours."""
TIMES = TimeWords(
    forms=each(
        rf"(?!one {PART_OF_DAY}|(?<=for )\d\d? 1[0-2] ?[ap]){HOUR}(?:{MINUTE})?{OCLOCK}?{AFTER}(?:-ish)?",
        rf"{BEFORE}{HOUR}(?:{MINUTE})?{OCLOCK}?(?={BARE})",
        rf"{CLOCK}{OCLOCK}?",
        rf"{HOUR}(?:{OCLOCK}|(?:{MINUTE})?(?= tonight| this {PART_OF_DAY}))",
        rf"\b(?P<hour>{one_of([*ONES, 'ten', 'eleven', 'twelve'])})[ -](?!{one_of(ONES)}\b)(?:o )?"
        rf"(?P<minute>(?:oh )?{BELOW_100})(?={BARE})",
        r"(?<![\d:.])(?P<hour>0\d|1[3-9]|2[0-3])(?:h|(?=\d\d ?h))(?P<minute>[0-5]\d)(?: ?(?:hours|hrs|h))?\b",
        rf"{AT}{HOUR}(?:[. ](?P<minute>\d\d))?(?![a-z\d])(?={BARE})",
        rf"{BEFORE}?{NOT_IN_DIGITS}(?!{AFTER_A_CHANGE}\w+ t)(?:a )?"
        rf"(?P<minute>half|quarter|\d\d?|{BELOW_100})"
        rf"(?: min(?:ute)?s?)? "
        rf"(?:past|after|(?<![1-46-9] )(?<!one )(?<!two )(?<!three )(?<!four )(?P<to>to|till?|before"
        rf"|(?<=quarter )of)|(?<=half )) ?"
        rf"(?P<hour>\d\d?|noon|midnight|{BELOW_100})(?![\d:]){OCLOCK}?(?:{AFTER}|(?={BARE}))",
        r"\b(?:12 |twelve )?(?P<hour>noon|mid[ -]?day|mid[ -]?night)(?:-?ish)?\b",
    ),
    hours=spelled({12: "noon|midday|mid-day|mid day", 0: "midnight|mid-night|mid night"}),
    minutes={"half": 30, "quarter": 15},
    periods=PERIODS,
    zone_names={"local": "", "uk": "Europe/London", "korea": "Asia/Seoul"},
    zone=compiled(
        r"#,? \(?(?:in )?(?:(?P<zone>(?:[pmce][sd]?|ak[sd]|[bhijk]s|sg|hk|[cwe]es?|a[ecw][sd]|nz[sd])t|utc|gmt|eastern"
        r"|pacific|central|mountain|my(?= time))\b(?: ?[+-] ?\d)?|(?P<place>(?:[a-z]+ )?[a-z]+) time\b)"
    ),
    period=compiled(rf"(?<!good )\b(?P<period>{PART_OF_DAY}|tonight|pm|(?<!i )am(?=[.!]*$| please))\b"),
)

"""English numerals, money and durations."""

from decimal import Decimal

from scenarist.dialog.nlu.digits import DIGITS, FRACTION, IN_SIGNS, MINUS_SIGN, NOT_IN_DIGITS, SIGNS
from scenarist.dialog.nlu.lexicon import DurationWords, MoneyWords, NumberWords
from scenarist.dialog.nlu.patterns import compiled, counted, each, listed, one_of, spelled
from scenarist.dialog.slot_types.duration import DurationUnit

ONES = counted("one two three four five six seven eight nine")
TEENS = counted("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", start=10)
TENS = counted("twenty thirty forty|fourty fifty sixty seventy eighty ninety", start=20, step=10)
ORDINALS = counted(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
) | {"thirtieth": 30}
VALUES = ONES | TEENS | TENS | ORDINALS | {"zero": 0, "nought": 0, "oh": 0, "couple": 2, "myself": 1, "me": 1}
FRACTIONS = {"half": Decimal("0.5"), "quarter": Decimal("0.25")}
SCALES = spelled(
    {
        12: "dozen",
        100: "hundred",
        10**3: "thousand|grand|k",
        10**5: "lakh",
        10**6: "million|mil|mln|mn|mm|m",
        10**7: "crore",
        10**9: "billion|bn|b",
        10**12: "trillion|tn",
    }
)

BELOW_100 = rf"(?:{one_of(TENS)}(?:[ -]?{one_of(ONES)})?|{one_of(TEENS | ONES)})"
ORDINAL = rf"(?:(?:(?:twenty|thirty)[ -]?)?{one_of(ORDINALS)}|\d\d?(?:st|nd|rd|th))"
UNIT = rf"(?:{DIGITS}|{BELOW_100}|zero|nought)"
GROUP = (
    rf"(?:{UNIT}(?:[ -]?(?:hundred|dozen)s?)?|(?:half an? |an? )?(?:hundred|dozen))(?:(?<=hundred)(?: and)?[ -]{UNIT})?"
)
SCALE = r"(?:[ -]?(?:thousand|grand|lakh|crore|million|mil|mln|mn|billion|bn|trillion|tn)|(?<=\d)(?: ?k|mm?| m|b))s?\b"
POINT = rf"(?: point(?: (?:{BELOW_100}|zero|oh|\d{{1,9}})\b){{1,9}})?"
HALF = "(?: and (?:a )?(?:half|quarter))"
NUMERAL = (
    rf"(?:{IN_SIGNS}|{GROUP}{POINT}{HALF}?|point(?: {one_of(ONES)}\b){{1,9}}"
    rf"|(?:half|(?:a )?quarter|(?:half |(?:a )?quarter of )?an?)"
    rf"(?= [tmb][hirl]\w*(?:ion|and)\b| grand\b)|(?<![\d])\.\d{{1,9}})"
    rf"(?:{SCALE}(?:{HALF}|(?:,|,? and)? {GROUP}(?! ?(?:year|month|day|people)))?){{0,5}}"
)
START = rf"(?=[\d.a-z½¼¾]){NOT_IN_DIGITS}"
MINUS = rf"(?:(?P<minus>{MINUS_SIGN}|^- (?=[\d.,]+$)|\b(?:minus|negative) ))?"
PARTS = (
    rf"{MINUS}\b(?:(?P<whole>\d{{1,9}}|{BELOW_100}) and )?(?P<number>an?|\d\d?|{BELOW_100})[ -]"
    rf"(?P<denominator>half|quarter|(?!first|second){one_of(ORDINALS)}|hundred(?=th)|thousand(?=th))"
    rf"(?:th)?s?\b"
)
# In these, "one" stands for a thing.
BEFORE_A_PRONOUN = listed(
    "the, this, that, which, no, any, some, another, other, good, nice, wrong, same, new, old, the only"
)
PRONOUN = "".join(f"(?<!{word} )" for word in BEFORE_A_PRONOUN)
MEASURES = spelled(
    {
        "kg": "kg|kgs|kilo|kilos|kilogram|kilograms",
        "g": "g|gram|grams",
        "lb": "lb|lbs|pound|pounds",
        "oz": "oz|ounce|ounces",
        "t": "ton|tons|tonne|tonnes",
        "km": "km|kms|kilometer|kilometers|kilometre|kilometres",
        "mi": "mi|mile|miles",
        "m": "meter|meters|metre|metres",
        "cm": "cm|centimeter|centimeters|centimetre|centimetres",
        "mm": "mm",
        "ft": "ft|foot|feet",
        "in": "inch|inches",
        "l": "liter|liters|litre|litres",
        "ml": "ml",
        "gal": "gallon|gallons",
        "m2": "m2|m²|sqm|square meters|square metres",
        "ft2": "sqft|sq ft|square feet",
        "%": "%|percent",
    }
)

NUMBERS = NumberWords(
    forms=each(
        rf"{MINUS}{START}(?![\d.,]{{1,24}}(?: m| ?mm)\b(?! ?(?:a|per)\b))"
        rf"(?:(?!one\b)|{PRONOUN}(?!one (?:moment|more time|other|of (?!us))))"
        rf"(?P<number>{NUMERAL})(?:x|-?ish)?(?![a-z]|[.,]?\d)",
        rf"{MINUS}{START}(?P<number>{DIGITS}) ?(?P<measure>[kcm]?m|[km]?g|m?l|lbs?|oz|ft|mph|kph|[kmgt]b)[²³23]?\b",
        FRACTION,
        rf"(?!(?<=.)an? |{one_of(TENS)}[ -]{one_of(ORDINALS)}\b){PARTS}"
        rf"(?! of (?:this|next))(?:(?<=s)|(?= of|[.!]*$))",
        r"^(?:just )?(?:a )?(?P<number>couple|half)(?=[.!]*$)",
        r"^(?:it's |it is |it'll be )?(?:just|only) (?:for |the )?(?P<number>me|myself|one)"
        r"(?=[.!]*$|,? (?:please|thanks))",
    ),
    values=VALUES,
    scales=SCALES,
    points=("point",),
    fractions=SIGNS | FRACTIONS,
    spellings=lambda before, numeral, after: ["one" if numeral in ("a", "an") else numeral],
    digit_by_digit=compiled(rf"\b(?:{one_of([*ONES, 'zero', 'oh'])}\b[ ,-]{{0,2}}){{5,13}}"),
    position=compiled(
        rf"(?:\b(?:on )?the |(?<![\w'] )(?<!\w)|(?=\w+ (?:one|option|choice)\b)\b|(?=(?:option|number|choice) )\b)"
        rf"(?:(?P<last>last|final|latter)|(?:(?:option|number|choice|no\.|#) ?(?=\w)|(?={ORDINAL}))"
        rf"(?P<number>{ORDINAL}|\d{{1,3}}|{BELOW_100}))"
        rf"(?: (?:one|option|choice)\b|(?= ?[.,!?]|$| (?:please|thanks|is|sounds|or)\b))"
    ),
    measures=MEASURES,
    counter_after=compiled(rf" ?({one_of(MEASURES)})(?![a-z])"),
    counter_asked=compiled(rf"(?<![a-z'])({one_of(MEASURES)})(?![a-z])"),
    range_between=listed("~, -, to, through, thru, till, until"),
    difference=compiled(
        r"# (?:more|extra|additional|(?P<fewer>fewer|less|(?:\w+ ){0,4}?(?:(?:dropp|pull|back)ed out"
        r"|cancell?ed|(?:can'?t|cannot|won'?t) (?:come|make it|attend)|(?:is|are)(?:n'?t| not) coming)))\b",
        r"\b(?:add|adding|another) #",
    ),
    or_between=("or", "or maybe"),
    bound_before=compiled(
        r"\b(?:(?:more|less|fewer|later|earlier) than"
        r"|(?<!go )(?<!send )(?<![\dk] )(?<!grand )(?<!spread )(?<!back )over"
        r"|under|below|above|at (?:least|most)|up to"
        r"|between|between \S+ and|(?:me|myself) (?:and|plus)|not (?:even|quite)|almost|nearly|few|several"
        r"|all (?:but|except)"
        r"|as (?:many|much) as|either side of(?: the)?|any ?(?:time|day) from"
        r"|(?:before|after|ahead of|prior to)(?: the| my| our)?"
        r"|(?:half|upwards|north|south|shy|short|in excess|\d out) of|\d x) $",
        r"(?:[<>]|\b(?:me|myself) ?\+) ?$",
    ),
    bound_after=compiled(
        r"(?: [a-z]+)? or (?:more|less|fewer|later|earlier)\b",
        r"\+| (?:plus|so far|onwards?|on$)\b| ?(?:-?something|figures)\b| \w+ (?:and|plus) "
        r"(?:me|myself)\b",
        r"(?: \w+)?,? (?:not (?:counting|including)|excluding|besides|apart from) (?:me|myself)\b",
        r"(?:(?<=minute)|(?<=hour)|(?<=day)|(?<=week)|(?<=month)|(?<=year)) or two\b",
        # The rest of a numeral that was read only in part.
        r" (?:and a (?:half|quarter|third)|quarters|[mb]illion|thousand|hundred)",
        rf"(?<=ty)[ -]{one_of(ORDINALS | ONES)}|(?<=[a-z\d]) dozen",
        rf"(?:(?<=hundred)|(?<=thousand)|(?<=illion))(?: and)? (?!{BELOW_100}\b){BELOW_100}",
        rf"(?:(?<=hour)|(?<=hours)|(?<=dollars)|(?<=year)|(?<=years))(?: and)? (?:\d\d?|{BELOW_100}) "
        r"(?:min|cent|month)|(?<=\dh)\d",
    ),
)

CURRENCIES = spelled(
    {
        "USD CAD AUD NZD SGD HKD TWD MXN": "$|dollar|dollars|buck|bucks",
        "USD": "usd|us$|us $|u.s $|u.s. $|u.s.$|us dollar|us dollars|u.s. dollars|united states dollars"
        "|american dollars",
        "BRL": "r$|reais",
        "TWD": "nt$|nt $",
        "CAD": "cad|c$|c $|ca$|canadian dollar|canadian dollars",
        "AUD": "aud|a$|au$|australian dollar|australian dollars",
        "NZD": "nzd|nz$|nz $|new zealand dollars",
        "HKD": "hkd|hk$|hk $|hong kong dollars",
        "SGD": "sgd|s$|singapore dollars",
        "EUR": "€|eur|euro|euros",
        "GBP": "£|gbp|pound|pounds|quid|sterling|pence",
        "KRW": "₩|krw|won|korean won",
        "JPY": "jpy|yen",
        "CNY": "cny|rmb|yuan",
        "JPY CNY": "¥",
        "INR": "₹|inr|rupee|rupees",
        "CHF": "chf|franc|francs|swiss francs",
        "MXN": "mxn|mexican pesos",
        "RUB": "ruble|rubles|roubles",
        "MXN PHP ARS CLP COP": "peso|pesos",
    }
)
SIGN = one_of(word for word in CURRENCIES if not word[-1].isalpha() or (len(word) == 3 and word not in ("won", "yen")))
CENT = r" ?(?:cents?\b|pence\b|¢)"
EVERY = r"(?: (?:gross|net))?,? ?(?:/ ?|per |an? |each |every )"
SHORT_GAP = r"\b(?: [a-z']+){0,4}:? $"

MONEY = MoneyWords(
    forms=each(
        rf"{MINUS}(?<![a-z\d])(?P<currency>{SIGN}) ?(?P<number>{NUMERAL})(?: ?(?P<code>{one_of(CURRENCIES)})\b)?"
        rf"(?![a-z])",
        rf"{MINUS}{START}(?P<number>{NUMERAL})(?: |-(?=[a-z]))?(?P<currency>{one_of(CURRENCIES)})(?![a-z\d]| \d{{3}})"
        rf"(?:(?:,? and|,)? (?P<cents>\d\d?|zero|{BELOW_100})(?:{CENT}|(?=[.!]?$)))?",
        rf"{START}(?P<cents>{NUMERAL})(?: ?(?P<currency>pence)\b|{CENT})",
        rf"(?<!of )\b(?P<number>a|half(?= a))(?: a)? (?P<currency>dollar|buck|euro)\b(?! amount)"
        rf"(?:(?: and)? (?P<cents>\d\d?|{BELOW_100})(?:{CENT})?\b)?",
    ),
    currencies=CURRENCIES,
    period_before={
        "year": compiled(rf"\b(?:yearly|annual(?:ly)?|(?:per|each|every) year){SHORT_GAP}"),
        "month": compiled(rf"\b(?:monthly|(?:per|each|every) month){SHORT_GAP}"),
        None: compiled(rf"\b(?:weekly|daily|hourly){SHORT_GAP}"),
    },
    period_after={
        "year": compiled(rf"{EVERY}(?:year|yr|annum)\b| (?:yearly|annually|p\.?a\b)"),
        "month": compiled(rf"{EVERY}(?:month|mo|mth)\b| (?:monthly|pcm)\b"),
        None: compiled(
            rf"{EVERY}(?:week|wk|day|hour|hr|quarter|fortnight)\b| (?:weekly|daily|hourly|biweekly)",
            r" every (?:other|\w+) (?:week|day|month)s?\b",
        ),
    },
    period_in_label={"year": listed("annual*, yearly, per year"), "month": listed("monthly, per month")},
    unsaid_scale=1000,
    large_sums=listed("salary, annual income, yearly income, annual revenue, home value, property value"),
    limits=listed("budget, max*, limit"),
    at_most=compiled(r"\b(?:up to|under|below|(?:less|no more|not more) than|at most) #|# or less"),
    each_after=compiled(
        r"(?: [a-z]+)?? (?:each(?! \w*(?:ear|onth|eek|ay))|apiece|(?:per|a) (?:person|head|room|night))\b"
    ),
)

UNITS: dict[str, tuple[int, DurationUnit]] = spelled(
    {
        (100, "years"): "century|centuries",
        (10, "years"): "decade|decades",
        (1, "years"): "year|years|yr|yrs|y",
        (1, "months"): "month|months|mo|mos|mth|mths",
        (2, "weeks"): "fortnight|fortnights",
        (1, "weeks"): "week|weeks|wk|wks|w",
        (1, "days"): "day|days|night|nights|d",
        (1, "hours"): "hour|hours|hr|hrs|h",
        (1, "minutes"): "minute|minutes|min|mins|m",
        (1, "seconds"): "second|seconds|sec|secs|s",
    }
)
LONG_UNIT = one_of(unit for unit in UNITS if len(unit) > 2 or unit == "hr")
HALF_AFTER = rf"(?![a-z])(?![ -]old\b)(?P<fraction>{HALF}\b(?! an? ))?"

DURATIONS = DurationWords(
    forms=each(
        rf"{MINUS}(?:{START}|(?<=[a-z])(?<!\b[a-z])(?<=[hymrs])(?=\d))(?!(?:19|20)\d0s)(?P<number>{NUMERAL})[ -]?"
        rf"(?:(?:more|full|whole) )?"
        rf"(?P<unit>{one_of(UNITS)}){HALF_AFTER}",
        rf"(?<!\d )(?<!\dk )(?<!dollars )\b(?:an?|another|all|(?:the )?(?:whole|full))(?: whole| full)? "
        rf"(?!second\b|sec\b)(?P<unit>{LONG_UNIT}){HALF_AFTER}",
        rf"(?:(?<=\dh)|(?<=hour )|(?<=hours ))(?P<number>\d\d|{BELOW_100})(?P<unit>)(?=[.!]*$|(?<=h\d\d)\b)",  # 1h30
        rf"{FRACTION}(?: of)?(?: an?)? ?(?P<unit>{LONG_UNIT})\b",
        rf"{PARTS}(?: of)?(?: an?)? (?P<unit>{LONG_UNIT})\b",
        rf"\b(?:a )?(?P<number>couple)(?: of)? (?P<unit>{LONG_UNIT})\b",
        rf"\b(?:an? )?(?P<only>half|quarter)(?: of)?(?: an?)?[ -](?P<unit>{LONG_UNIT})\b",
    ),
    units=UNITS | {"": (1, "minutes")},
    parts_between=("", ",", "and"),
    unit_in_label={
        "years": ("years",),
        "months": ("months",),
        "weeks": ("weeks",),
        "days": ("days", "nights"),
        "hours": ("hours",),
        "minutes": ("minutes",),
    },
)

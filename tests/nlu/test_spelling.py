"""Random values, spelled by the plain rules of each language, are read back."""

import calendar
from datetime import UTC, date, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from scenarist.dialog.format.slots import Slot
from scenarist.dialog.nlu.understander import read_value

NOW = datetime(2026, 3, 4, tzinfo=UTC)
SINO = "영일이삼사오육칠팔구"
NATIVE_ONES = ["", "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉"]
SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth"}
KOREAN_FRAMES = st.sampled_from(["{}", "{}이요", "{}입니다", "{} 정도예요", "음 {}이에요."])
ENGLISH_FRAMES = st.sampled_from(["{}", "It's {}.", "{}, please", "about {} I think"])
# Most real amounts are round, and zeros are where a reader loses its place.
AMOUNTS = st.lists(st.sampled_from("0000123456789"), min_size=1, max_size=14).map("".join).map(int).filter(bool)
many = settings(max_examples=150)


def korean(number, digits=SINO, gap=""):
    """삼천오백십만, or with digits of 0 to 9, 3천5백십만."""

    def group(part):
        places = zip(f"{part:04}", ("천", "백", "십", ""), strict=True)
        return "".join(("" if d == "1" and scale else digits[int(d)]) + scale for d, scale in places if d != "0")

    groups = [(number // 10 ** (4 * place) % 10**4, scale) for place, scale in enumerate(("", "만", "억", "조"))]
    return gap.join((f"{part:,}" if digits is None else group(part)) + scale for part, scale in groups[::-1] if part)


def english(number, joiner=" "):
    if number < 20:
        return SMALL[number]
    if number < 100:
        return TENS[number // 10] + (f"-{SMALL[number % 10]}" if number % 10 else "")
    scales = {10**12: "trillion", 10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
    size = next(size for size in scales if size <= number)
    rest = number % size
    tail = (joiner if rest < 100 else " ") + english(rest, joiner) if rest else ""
    return f"{english(number // size, joiner)} {scales[size]}{tail}"


def ordinal(number):
    head, dash, last = english(number).rpartition("-")
    return head + dash + (IRREGULAR.get(last) or last.replace("twelve", "twelf").replace("ty", "tie") + "th")


def read(text, language, **keys):
    return read_value(Slot(**keys), text, language, NOW, {})


@many
@given(AMOUNTS, st.sampled_from([SINO, "0123456789", None]), st.sampled_from(["", " "]), KOREAN_FRAMES)
def test_korean_amounts(amount, digits, gap, frame):
    reading = read(frame.format(f"{korean(amount, digits, gap)}{gap}원"), "ko", value_type="money")
    if amount >= 10**8 and amount // 10**4 % 10**4 == 0 and amount % 10**4 >= 100 and isinstance(reading, list):
        assert amount in reading  # 1억 2천원 is offered beside 1억 2천만원
    elif amount < 10 and digits == SINO and not gap:
        assert reading in (amount, None)  # 사원 and 구원 are words
    else:
        assert reading == amount


@many
@given(AMOUNTS, st.sampled_from([" ", " and "]), ENGLISH_FRAMES, st.integers(0, 99))
def test_english_amounts(amount, joiner, frame, cents):
    assert read(frame.format(english(amount, joiner)), "en", value_type="integer") == amount
    dollars = amount % 10**9 + 1
    for text in (f"{english(dollars, joiner)} dollars and {english(cents)} cents", f"${dollars:,}.{cents:02}"):
        assert read(frame.format(text), "en", value_type="money") == float(f"{dollars}.{cents:02}")


@many
@given(st.integers(1, 60), st.integers(1, 11), st.sampled_from(["", " "]), KOREAN_FRAMES)
def test_korean_durations(years, months, gap, frame):
    native = "열" * (months // 10) + NATIVE_ONES[months % 10]
    for text in (
        f"{years}년{gap}{months}개월",
        f"{korean(years)}{gap}년{gap}{korean(months)}{gap}개월",
        f"{years}년 {native}{gap}달",
    ):
        assert read(frame.format(text), "ko", value_type="duration", unit="months") == 12 * years + months
    assert read(f"{native}{gap}시간 반", "ko", value_type="duration", unit="minutes") == 60 * months + 30


@many
@given(st.integers(1, 60), st.integers(1, 11), ENGLISH_FRAMES)
def test_english_durations(first, second, frame):
    for text in (f"{first} years {second} months", f"{english(first)} years and {english(second)} months"):
        assert read(frame.format(text), "en", value_type="duration", unit="months") == 12 * first + second
    text = frame.format(f"{english(first)} and a half hours")
    assert read(text, "en", value_type="duration", unit="minutes") == 60 * first + 30


@many
@given(st.dates(date(1930, 1, 1), date(2026, 3, 4)), st.sampled_from(["", " "]), KOREAN_FRAMES)
def test_korean_dates(day, gap, frame):
    month = {6: "유", 10: "시"}.get(day.month) or korean(day.month)
    for text in (
        f"{day.year}년{gap}{day.month}월{gap}{day.day}일",
        f"{day:%y}년{gap}{day.month}월{gap}{day.day}일생",
        f"{korean(day.year)}년{gap}{month}월{gap}{korean(day.day)}일",
        f"{day.year}.{gap}{day.month}.{gap}{day.day}",
        f"{day:%y%m%d}",
        f"{day:%Y%m%d}",
    ):
        assert read(frame.format(text), "ko", value_type="date", max="today") == day.isoformat()


@many
@given(st.dates(date(1910, 1, 1), date(2099, 12, 31)), ENGLISH_FRAMES)
def test_english_dates(day, frame):
    month = calendar.month_name[day.month]
    year = english(day.year, " and ") if 2000 <= day.year < 2010 else " ".join(map(english, divmod(day.year, 100)))
    for text in (
        f"{month} {day.day}, {day.year}",
        f"{calendar.day_name[day.weekday()]} {day.day} {month[:3]} {day.year}",
        f"the {ordinal(day.day)} of {month} {year}",
        f"{month} {ordinal(day.day)}, {year}",
        day.isoformat(),
    ):
        assert read(frame.format(text), "en", value_type="date") == day.isoformat()


ENDINGS = {
    "ko": st.sampled_from(["여원", "원대", "인디", "일걸요", "일 거예요", "이라니까", "이지", "됨", "나왔네요", "웡"]),
    "en": st.sampled_from(["ish", "s", "lol", "please", "thanks"]),
}


def is_read_whole_or_not_at_all(value, text, language, **keys):
    found = read(text, language, **keys)
    return found == value or not isinstance(found, int | float | str)


@many
@given(AMOUNTS, st.sampled_from([SINO, "0123456789"]), st.sampled_from(["", " "]), ENDINGS["ko"])
def test_an_unknown_ending_never_leaves_part_of_a_korean_amount(amount, digits, gap, ending):
    amount = amount % 10**8 * 100
    assert is_read_whole_or_not_at_all(amount, korean(amount, digits, gap) + ending, "ko", value_type="money")


@many
@given(st.integers(1, 9), st.integers(1, 9), ENDINGS["ko"])
def test_nor_of_a_korean_length_time_or_count(large, small, ending):
    cases = [
        (large * 12 + 6, f"{large}년 반", {"value_type": "duration", "unit": "months"}),
        (large * 12 + small, f"{large}년 {NATIVE_ONES[small]} 달", {"value_type": "duration", "unit": "months"}),
        (large * 60 + small * 5, f"{large}시간 {small * 5}분", {"value_type": "duration", "unit": "minutes"}),
        (f"{large + 12}:30", f"오후 {large}시 반", {"value_type": "time"}),
        (20 + small, f"스물{NATIVE_ONES[small]} 개", {"value_type": "integer"}),
    ]
    assert [
        text for value, text, keys in cases if not is_read_whole_or_not_at_all(value, text + ending, "ko", **keys)
    ] == []


@many
@given(st.integers(1, 99_999), st.sampled_from([" ", " and "]), ENDINGS["en"])
def test_nor_of_an_english_number(number, joiner, ending):
    assert is_read_whole_or_not_at_all(number, english(number, joiner) + ending, "en", value_type="integer")

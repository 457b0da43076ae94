"""The Korean particle that fits a word."""

import re

from scenarist.dialog.i18n import Text
from scenarist.dialog.nlg.display import show

# After a final consonant, and after a vowel.
PAIRS = [
    ("은", "는"), ("이", "가"), ("을", "를"), ("과", "와"), ("으로", "로"), ("아", "야"),
    ("이에요", "예요"), ("이랑", "랑"), ("이나", "나"), ("이라고", "라고"), ("이라는", "라는"),
]  # fmt: skip
FORMS = {
    spelling: (closed, opened)
    for closed, opened in PAIRS
    for spelling in (closed, opened, f"{closed}/{opened}", f"{opened}/{closed}", f"{closed}({opened})", closed + opened)
} | {"(으)로": ("으로", "로")}

RIEUL = 8
DIGITS = "영일이삼사오육칠팔구"
LETTER_NAMES = {"L": "엘", "M": "엠", "N": "엔", "R": "알"}
UNITS = {
    "%": "퍼센트", "℃": "도", "°C": "도", "°": "도", "$": "달러", "€": "유로", "t": "톤", "kg": "킬로그램",
    "mg": "밀리그램", "g": "그램", "km": "킬로미터", "cm": "센티미터", "mm": "밀리미터", "m": "미터", "㎡": "제곱미터",
    "ml": "밀리리터", "mL": "밀리리터", "L": "리터", "l": "리터", "GB": "기가", "MB": "메가", "TB": "테라",
    "kcal": "칼로리",
}  # fmt: skip
LAST_WORD = re.compile(r"[^\W_]+(?=[\W_]*$)")


def josa_filter(_: object, value: object, particle: object, other_form: object = "") -> str:
    spelling = f"{show(particle)}/{show(other_form)}".rstrip("/")
    if spelling not in FORMS:
        raise ValueError(Text("josa takes a particle such as 은, 이 or 을"))
    return josa(show(value), spelling)


def josa(word: str, particle: str) -> str:
    """The word with its particle. Raises KeyError for a particle that has only one form."""
    closed, opened = FORMS[particle]
    if not word:
        return ""
    final = (ord(_last_syllable(word)) - ord("가")) % 28
    return word + (opened if final == 0 or (final == RIEUL and closed == "으로") else closed)


def _last_syllable(word: str) -> str:
    """How the word's end is read aloud."""
    word = word[-200:]
    while word.endswith((")", "]")) and (opening := max(word.rfind("("), word.rfind("["))) > 0:
        word = word[:opening].rstrip()  # the particle follows the word before the brackets
    for unit, spoken in UNITS.items():
        if word.endswith(unit) and word.removesuffix(unit).rstrip()[-1:].isdecimal():
            return spoken[-1]
    found = LAST_WORD.search(word[-20:])
    last = found[0] if found else "가"
    if "가" <= last[-1] <= "힣":
        return last[-1]
    if last[-1].isdecimal():
        return DIGITS[int(last[-1])]  # 십, 백, 천 and 만 close like 영
    if last.isupper():
        return LETTER_NAMES.get(last[-1], "가")
    if last.endswith(("l", "le")):
        return "엘"
    return "엔" if last.endswith(("m", "n", "ng", "ck")) else "가"

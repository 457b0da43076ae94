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

"""Which language's words read a message."""

import re

from scenarist.dialog.i18n import Language
from scenarist.dialog.nlu.en import ENGLISH
from scenarist.dialog.nlu.ko import KOREAN
from scenarist.dialog.nlu.lexicon import Lexicon

LEXICONS: dict[Language, Lexicon] = {"en": ENGLISH, "ko": KOREAN}
HANGUL = re.compile("[가-힣ㄱ-ㅣᄀ-ᇿ]+")
LATIN = re.compile("[A-Za-zＡ-Ｚａ-ｚ]+")


def lexicon_for(text: str, language: Language) -> Lexicon:
    """By its script, so that "yes" is understood in a Korean scenario and "네" in an English one."""
    hangul, latin = len(HANGUL.findall(text)), len(LATIN.findall(text))
    if not hangul:
        return ENGLISH if latin else LEXICONS[language]
    return KOREAN if language == "ko" or hangul >= latin else ENGLISH

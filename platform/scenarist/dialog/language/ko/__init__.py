"""Korean."""

from scenarist.dialog.language.ko.calendar import DATES, TIMES
from scenarist.dialog.language.ko.numbers import DURATIONS, MONEY, NUMBERS
from scenarist.dialog.language.ko.phrases import find_phrases, is_gibberish
from scenarist.dialog.language.ko.roles import KIND_NAMES, NAME_LABEL, PROSE_LABEL, ROLES
from scenarist.dialog.language.ko.sentences import SENTENCES
from scenarist.dialog.language.ko.talk import TALK
from scenarist.dialog.language.ko.topics import TOPICS
from scenarist.dialog.language.lexicon import Lexicon

KOREAN = Lexicon(
    NUMBERS,
    MONEY,
    DURATIONS,
    DATES,
    TIMES,
    SENTENCES,
    TOPICS,
    TALK,
    ROLES,
    PROSE_LABEL,
    NAME_LABEL,
    KIND_NAMES,
    is_gibberish,
    find_phrases,
)

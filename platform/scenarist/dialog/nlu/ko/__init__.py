"""Korean."""

from scenarist.dialog.nlu.ko.calendar import DATES, TIMES
from scenarist.dialog.nlu.ko.numbers import DURATIONS, MONEY, NUMBERS
from scenarist.dialog.nlu.ko.phrases import find_phrases, is_gibberish
from scenarist.dialog.nlu.ko.roles import KIND_NAMES, NAME_LABEL, PROSE_LABEL, ROLES
from scenarist.dialog.nlu.ko.sentences import SENTENCES
from scenarist.dialog.nlu.ko.talk import TALK
from scenarist.dialog.nlu.ko.topics import TOPICS
from scenarist.dialog.nlu.lexicon import Lexicon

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

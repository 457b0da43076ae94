"""English."""

from scenarist.dialog.language.en.calendar import DATES, TIMES
from scenarist.dialog.language.en.numbers import DURATIONS, MONEY, NUMBERS
from scenarist.dialog.language.en.phrases import find_phrases, is_gibberish
from scenarist.dialog.language.en.roles import KIND_NAMES, NAME_LABEL, PROSE_LABEL, ROLES
from scenarist.dialog.language.en.sentences import SENTENCES
from scenarist.dialog.language.en.talk import TALK
from scenarist.dialog.language.en.topics import TOPICS
from scenarist.dialog.language.lexicon import Lexicon

ENGLISH = Lexicon(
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

"""English."""

from scenarist.dialog.nlu.en.calendar import DATES, TIMES
from scenarist.dialog.nlu.en.numbers import DURATIONS, MONEY, NUMBERS
from scenarist.dialog.nlu.en.phrases import find_phrases, is_gibberish
from scenarist.dialog.nlu.en.roles import KIND_NAMES, NAME_LABEL, PROSE_LABEL, ROLES
from scenarist.dialog.nlu.en.sentences import SENTENCES
from scenarist.dialog.nlu.en.talk import TALK
from scenarist.dialog.nlu.en.topics import TOPICS
from scenarist.dialog.nlu.lexicon import Lexicon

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

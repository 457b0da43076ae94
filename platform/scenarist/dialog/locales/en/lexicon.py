"""The words with which English is understood."""

from scenarist.dialog.locales.en.acts import ACTS
from scenarist.dialog.locales.en.calendar import DATES, TIMES
from scenarist.dialog.locales.en.lists import LISTS
from scenarist.dialog.locales.en.numbers import DURATIONS, MONEY, NUMBERS
from scenarist.dialog.locales.en.people import PEOPLE
from scenarist.dialog.locales.en.periods import PERIODS
from scenarist.dialog.locales.en.phrases import find_phrases, is_gibberish
from scenarist.dialog.locales.en.polarity import POLARITY
from scenarist.dialog.locales.en.prices import PRICES
from scenarist.dialog.locales.en.roles import SLOTS
from scenarist.dialog.locales.en.sentences import SENTENCES
from scenarist.dialog.locales.en.topics import TOPICS
from scenarist.dialog.nlu.lexicon import Lexicon

LEXICON = Lexicon(
    NUMBERS,
    MONEY,
    DURATIONS,
    DATES,
    TIMES,
    SENTENCES,
    TOPICS,
    ACTS,
    SLOTS,
    is_gibberish,
    find_phrases,
    PEOPLE,
    LISTS,
    PRICES,
    POLARITY,
    PERIODS,
)

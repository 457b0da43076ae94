"""The words with which Korean is understood."""

from scenarist.dialog.locales.ko.acts import ACTS
from scenarist.dialog.locales.ko.calendar import DATES, TIMES
from scenarist.dialog.locales.ko.lists import LISTS
from scenarist.dialog.locales.ko.numbers import DURATIONS, MONEY, NUMBERS
from scenarist.dialog.locales.ko.people import PEOPLE
from scenarist.dialog.locales.ko.periods import PERIODS
from scenarist.dialog.locales.ko.phrases import find_phrases, is_gibberish
from scenarist.dialog.locales.ko.polarity import POLARITY
from scenarist.dialog.locales.ko.prices import PRICES
from scenarist.dialog.locales.ko.roles import SLOTS
from scenarist.dialog.locales.ko.sentences import SENTENCES
from scenarist.dialog.locales.ko.topics import TOPICS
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

"""Korean."""

from scenarist.dialog.language.ko import calendar, numbers, phrases, roles, sentences, talk
from scenarist.dialog.language.lexicon import Lexicon

KOREAN = Lexicon(
    numbers=numbers.NUMBERS,
    money=numbers.MONEY,
    durations=numbers.DURATIONS,
    dates=calendar.DATES,
    times=calendar.TIMES,
    sentences=sentences.SENTENCES,
    talk=talk.TALK,
    roles=roles.ROLES,
    prose_label=roles.PROSE_LABEL,
    name_label=roles.NAME_LABEL,
    is_gibberish=phrases.is_gibberish,
    find_phrases=phrases.find_phrases,
)

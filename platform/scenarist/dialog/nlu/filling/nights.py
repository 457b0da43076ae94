"""The small hours of a named night fall on the next date."""

from datetime import date, timedelta

from scenarist.dialog.nlu.grammar.dates import Day
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.understanding import Understanding

DAWN = "05:00"
NIGHT = 18
"""The hour from which a part of the day is the night."""


def move_past_midnight(heard: Understanding, parse: Parse) -> None:
    """Where the date may already be the next one, as when it came in another message, both are offered."""
    times, days = (parse.index.by_type.get(kind, []) for kind in ("time", "date"))
    small_hours = [name for name in times if name in heard.slots and heard.slots[name] < DAWN]
    if len(small_hours) != 1 or len(days) != len(times):
        return
    name, words = days[times.index(small_hours[0])], parse.lexicon.times
    is_night = any(words.periods[each["period"]] >= NIGHT for each in words.period.finditer(parse.message.text))
    day = heard.slots.get(name) or parse.situation.slots.get(name)
    has_passed = day == str(parse.source.today) and heard.slots[small_hours[0]] < f"{parse.situation.now:%H:%M}"
    looks_ahead = parse.slots[name].min == "today"
    if not isinstance(day, str) or name in heard.options or not (is_night or (has_passed and looks_ahead)):
        return
    following = parse.source.settle(
        parse.slots[name], [str(min(date.fromisoformat(day), date(9999, 1, 1)) + timedelta(1))]
    )
    if not isinstance(following, str):
        return
    is_named = is_night and any(isinstance(each, Day) and each.is_relative for each in parse.mentions)
    if name in heard.slots and is_named and f"{parse.situation.now:%H:%M}" >= DAWN:
        heard.slots[name] = following
    else:
        heard.slots.pop(name, None)
        heard.options[name] = [following, day]

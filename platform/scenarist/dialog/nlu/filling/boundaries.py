"""Whether the words that touch a value are explained. If not, it may be only a part of what was said."""

from datetime import datetime
from functools import cache

from scenarist.dialog.i18n import Language
from scenarist.dialog.nlu.grammar.choices import Chosen
from scenarist.dialog.nlu.grammar.dates import Day
from scenarist.dialog.nlu.grammar.mentions import Mention
from scenarist.dialog.nlu.grammar.numbers import is_bare_number
from scenarist.dialog.nlu.lexicon import Neighbour
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.utterance import NEAR, WORD, Span, fold

PLACES = frozenset({"town", "origin", "destination", "venue"})
"""Roles that have their own use for a city's name."""


def may_be_cut(mention: Mention, name: str, parse: Parse) -> bool:
    message = parse.message
    if mention.end - mention.start == len(message.text):
        return False
    if mention.kind == "email":
        return _is_after_a_stray_word(mention, parse) or _is_before_a_stray_domain(mention, parse)
    if isinstance(mention, Chosen) and (_goes_on_in_signs(mention, parse) or _is_in_a_longer_name(mention, parse)):
        return True
    if isinstance(mention, Chosen) and _follows_a_no(mention, parse):
        return True
    if isinstance(mention, Day) and mention.is_weekday and _is_a_certain_weekday(mention, parse):
        return True
    if mention.kind == "time" and _is_before_another_city(mention, parse):
        return True
    if (
        mention.kind == "time"
        and (zone := parse.lexicon.times.zone.search(parse.around(mention)))
        and zone[0][0] == "#"
    ):
        return False
    if mention.kind not in ("enum", "date", "time"):
        return False  # what a number counts is judged in `relevance`
    looks_before = mention.kind == "enum" or _may_count_from_something(mention, parse)
    touching = [each for each in _touching(mention, parse) if looks_before or each.start > mention.start]
    touching = [each for each in touching if message.text_of(each) not in parse.lexicon.numbers.range_between]
    return any(_extends(each, mention, name, parse) for each in touching)


def _follows_a_no(choice: Chosen, parse: Parse) -> bool:
    """Where there is nothing to correct, "no store credit" may decline it."""
    before = parse.message.text[: choice.start].removesuffix(" ").rpartition(" ")[2]
    is_open = choice.slot not in (*parse.situation.slots, *parse.situation.options) and not parse.asks_yes_or_no
    return is_open and before in parse.lexicon.acts.none_of


def _is_a_certain_weekday(mention: Day, parse: Parse) -> bool:
    """The words after it say which one is meant: "the Friday we get back"."""
    message, words = parse.message, parse.lexicon.dates
    rest = Span(mention.end, message.clause_of(mention).end)
    if message.after(mention, words.related_after):
        return True
    has_article = message.text.endswith(words.articles, 0, mention.start)
    return has_article and not set(message.unexplained(parse.spans, rest)) <= parse.lexicon.times.periods.keys()


def _is_before_another_city(mention: Mention, parse: Parse) -> bool:
    """It may name the time's zone: "3pm (London)"."""
    words = WORD.findall(parse.message.without(parse.spans)[mention.end : mention.end + NEAR].partition("\n")[0])[:3]
    words = [word for word in words if word.isascii() and not parse.message.is_plain(word)][:2]
    if not words or not PLACES.isdisjoint(parse.index.by_role):
        return False
    zones = (_zones_by_city().get(name) for name in (words[0], " ".join(words)))
    return any(zone and zone != str(parse.situation.now.tzinfo) for zone in zones)


def _may_count_from_something(mention: Mention, parse: Parse) -> bool:
    if not isinstance(mention, Day):
        return False
    follows = parse.message.text_of(mention).startswith(parse.lexicon.dates.following)
    return mention.is_weekday or mention.has_no_start or follows


def is_in_another_zone(mention: Mention, name: str, parse: Parse) -> bool:
    """As in "4pm PST", unless that is the scenario's own zone."""
    found = parse.lexicon.times.zone.search(parse.around(mention))
    if not found or not (found["zone"] or parse.stems(found["place"]) - parse.stems_of(name)):
        return False
    if found["place"] and any(
        each.kind == "duration" and parse.message.text_of(each).startswith(found["place"]) for each in parse.values
    ):
        return False  # the word for "hours" may be the word for "time"
    now, said = parse.situation.now, found["zone"] or found["place"]
    has_offset = found[0][-1].isdigit()
    own = _names_of_zone(str(now.tzinfo), parse.source.language) | _abbreviations(now)
    own |= {word for word, zone in parse.lexicon.times.zone_names.items() if zone in ("", str(now.tzinfo))}
    return has_offset or said not in own


def _touching(mention: Mention, parse: Parse) -> list[Span]:
    """The words that only a space or a hyphen parts from it, and that are no other value."""
    rest = parse.message.without(parse.spans)
    words = (Span(*each.span()) for each in WORD.finditer(rest, max(0, mention.start - NEAR), mention.end + NEAR))
    return [
        word
        for word in words
        if (word.end + 1 == mention.start and rest[word.end] in " -" and rest[word.start - 1 : word.start] != "\n")
        or (word.start - 1 == mention.end and rest[mention.end] in " -")
    ]


def _extends(span: Span, mention: Mention, name: str, parse: Parse) -> bool:
    message, word = parse.message, parse.message.text_of(span)
    # A question that lists "Pixel 9 Pro" does not explain the last word of "Pixel 8 Pro".
    alike = parse.slots[name].offers(parse.source.context).holding(word)
    listed = (fold(each.label or each.value).split() for each in alike)
    is_of_a_choice = not message.is_plain(word) and any(word in words for words in listed)
    about = parse.stems_of(name) | parse.stems(fold(f"{parse.index.topic} {parse.node.message}"))
    if not is_of_a_choice and parse.lexicon.topics.stem(word) in about:
        return False
    if mention.kind != "enum" and not parse.stems(word):
        return False
    typed, opens = message.shown[span.start : span.end], span.start == message.clause_of(span).start
    others = message.without([span, mention], shown=True).split()
    has_capital = typed[0].isupper() and not opens and (not others or any(map(str.islower, others)))
    neighbour = Neighbour(
        typed, message.text_of(mention), mention.kind, span.start < mention.start, message.is_plain(word), has_capital
    )
    return parse.lexicon.sentences.may_extend(neighbour)


def _goes_on_in_signs(mention: Chosen, parse: Parse) -> bool:
    """As in "C++" and "iPhone 15"."""
    following = (each for each in parse.values if each.start == mention.end + 1 and is_bare_number(each))
    is_numbered = any(map(str.isdigit, mention.value)) and not any(map(str.isdigit, parse.message.text_of(mention)))
    if is_numbered and parse.message.text[mention.end + 1 : mention.end + 2].isdigit():
        return True  # the "Pixel" of "Pixel 7a" is no short name for Pixel 7
    numbers = map(parse.message.text_of, following)
    has_number = any(each.isascii() and not parse.message.is_plain(each) for each in numbers)  # not "the gold one"
    after = parse.message.text[mention.end : mention.end + 1]
    return after in ("+", "#") or (has_number and after == " ")


def _is_in_a_longer_name(mention: Mention, parse: Parse) -> bool:
    """After a syllable that is no word, or before a comma and a proper name: "Paris, Texas"."""
    rest = parse.message.without(parse.spans, shown=True)
    prefix = rest[max(0, mention.start - 2) : mention.start].rpartition(" ")[2]
    if len(prefix) == 1 and prefix.isalpha() and not parse.message.is_plain(prefix):
        return True
    tail = parse.message.shown[mention.end :].rstrip(".")
    is_a_name = tail.startswith(", ") and tail[2:].istitle() and rest.rstrip(".").endswith(tail)
    return is_a_name and bool(parse.stems(fold(tail))) and "person_name" not in parse.index.by_type


def _is_after_a_stray_word(mention: Mention, parse: Parse) -> bool:
    """The word before an email address may be its first part, typed with a space."""
    message = parse.message
    before = message.text[: mention.start]
    if before[-2:-1].isalnum() and before.endswith(tuple(",!*?{|}")):
        return True  # the sign may be a part of the address, or a slip for a dot
    if not (words := message.unexplained(parse.spans, Span(0, mention.start))) or not before.rstrip("._- ").endswith(
        words[-1]
    ):
        return False
    if not words[-1].isascii():
        return before.endswith(words[-1]) and not parse.labels
    return len(words) == 1 or before.rstrip().endswith((".", "_", "-"))


def _is_before_a_stray_domain(mention: Mention, parse: Parse) -> bool:
    rest = parse.message.text[mention.end :]
    words = parse.message.unexplained(parse.spans, Span(mention.end, len(parse.message.text)))
    return rest.lstrip().startswith((".", ",")) and len(words) == 1 and words[0].isascii() and len(words[0]) <= 3


def _abbreviations(now: datetime) -> set[str]:
    """In winter and in summer, and the form for both: EST, EDT and ET."""
    names = {(now.replace(month=month, day=1).tzname() or "").lower() for month in (1, 7)}
    return names | {each[0] + each[-1] for each in names if each} | ({"gmt"} if "utc" in names else set())


@cache
def _zones_by_city() -> dict[str, str]:
    from babel.core import get_global

    return {fold(zone.rpartition("/")[2].replace("_", " ")): zone for zone in get_global("zone_territories")}


@cache
def _names_of_zone(zone: str, language: Language) -> set[str]:
    from babel import Locale
    from babel.core import get_global

    locale, names = Locale(language), {zone.rpartition("/")[2].replace("_", " ")}
    names.add(locale.time_zones.get(zone, {}).get("city", ""))
    spoken = locale.meta_zones.get(get_global("meta_zones").get(zone, ""), {}).get("long", {})
    names.update(each.split()[0] for each in spoken.values())
    country = get_global("zone_territories").get(zone, "")
    if len(get_global("territory_zones").get(country, ())) == 1:
        names.add(locale.territories[country])
    return set(map(fold, names))

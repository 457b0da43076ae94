"""A question about prices that the choices can answer: of one choice, of all of them, or of a list so far."""

from collections.abc import Callable

from msgspec.structs import replace

from scenarist.dialog.format.values import MAX_SHOWN
from scenarist.dialog.nlg.prices import price_key
from scenarist.dialog.nlu.grammar.choices import Chosen
from scenarist.dialog.nlu.lists.items import find_counts, find_items
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import WORD, Span, overlap


def read_prices(parse: Parse, read_rest: Callable[[str], Understanding]) -> Understanding | None:
    """`read_rest` reads what the message says besides. The author's own answer comes first."""
    message, words = parse.message, parse.lexicon.prices
    if not (parse.index.priced or parse.index.lists):
        return None
    text = message.without(parse.spans)  # a choice or a slot may itself be called "Prices"
    found = [Span(*each.span()) for form in words.asking for each in form.finditer(text)]
    if not found or (parse.intent and parse.intent.is_confident):
        return None
    first = min(found, key=lambda each: each.start)
    clause = message.clause_of(first)
    if words.supposing.search(clause.words) or (parse.asks_for_prose and not clause.is_question):
        return None
    choices, filler = _choices(parse), [Span(*each.span()) for each in words.filler.finditer(text)]
    question = _after_an_order(clause, first, [*choices, *parse.values], filler, parse)
    question = question or _with_its_topic(clause, choices, parse)
    choices = [each for each in choices if overlap(each, question)]
    # Any other quantity asks for a sum, which a choice's price would seem to be.
    ones = [each for each in find_counts([], parse)[0] if each.number == 1] if choices else []
    named = [*choices, *ones]
    if any(overlap(each, question) and not any(overlap(each, other) for other in named) for each in parse.values):
        return None
    if message.unexplained([*found, *filler, *named, *parse.spans], question):
        return None  # "how much is delivery?"
    if parse.lexicon.acts.negation.search(message.text_of(question)):
        return None
    heard = _beside(question, parse, read_rest)
    return _with_question(heard, message.text_of(question), choices, parse)


def _choices(parse: Parse) -> list[Chosen]:
    """A list's own reader also knows plurals, and names with no space after them."""
    found = [each for each in parse.mentions if isinstance(each, Chosen)]
    for name in (each for each in parse.index.lists if each in parse.index.priced):
        items = find_items(name, parse)
        found += [Chosen(i.start, i.end, kind="enum", slot=name, value=str(each)) for i in items for each in i.values]
    return found


def _after_an_order(clause: Span, first: Span, values: list[Span], filler: list[Span], parse: Parse) -> Span | None:
    """The end of a clause that begins by asking for something: "add a bagel and tell me the total"."""
    words, text = parse.lexicon.lists, parse.message.text
    cues = (
        each for cue in (words.want, words.more, words.remove) for each in cue.finditer(text, clause.start, first.start)
    )
    cue_ends = [each.end() for each in cues]
    value_ends = [each.end for each in values if clause.start <= each.start and each.end <= first.start]
    if not (cue_ends and value_ends):
        return None
    starts = [each.start for each in filler if max(*cue_ends, *value_ends) <= each.start]
    return Span(min([first.start, *starts]), clause.end)


def _with_its_topic(clause: Span, choices: list[Chosen], parse: Parse) -> Span:
    """A bare name just before it is what it asks about, and no order: "the latte, how much is it?"."""
    message, words = parse.message, parse.lexicon.lists
    earlier = next((each for each in reversed(message.clauses) if each.end <= clause.start), None)
    if earlier is None or {overlap(each, clause) for each in choices if each.end > earlier.start} != {False}:
        return clause
    is_order = words.want.search(earlier.words) or words.more.search(earlier.words) or "." in message.text_of(earlier)
    if is_order or any(overlap(each, earlier) for each in find_counts([], parse)[0]):
        return clause
    return clause if message.unexplained(choices, earlier) else Span(earlier.start, clause.end)


def _beside(question: Span, parse: Parse, read_rest: Callable[[str], Understanding]) -> Understanding:
    """A yes does not count from someone who still asks the price."""
    rest = parse.message.without([question], shown=True).replace("\n", " ")
    heard = read_rest(rest) if WORD.search(rest) else Understanding()
    if parse.asks_yes_or_no and not parse.asks_for_a_fact and heard.slots.get(parse.asking or "") == "yes":
        return Understanding(dialog_act="inform")
    says_something = heard.slots or heard.cleared or heard.options or heard.refused or heard.intent
    return heard if says_something or heard.dialog_act in ("restart", "skip") else Understanding(dialog_act="inform")


def _with_question(heard: Understanding, text: str, choices: list[Chosen], parse: Parse) -> Understanding | None:
    words = parse.lexicon.prices
    asks_for_all = words.price_list.search(text) is not None
    if not (choices or asks_for_all) and _has_total(parse, heard):
        return replace(heard, total=True)
    if words.total.search(text):
        return None
    prices = _of_choices(choices, parse) if choices else _of_all(parse, heard, asks_for_all)
    return replace(heard, prices=prices) if prices else None


def _has_total(parse: Parse, heard: Understanding) -> bool:
    lists = (name for name in parse.index.lists if name in parse.situation.slots or heard.slots.get(name))
    return any(price_key(parse.slots[name], parse.source.context) for name in lists)


def _of_choices(choices: list[Chosen], parse: Parse) -> dict[str, list[str]]:
    """Empty if one has no price, since it may change the others': "a large latte"."""
    priced = [each for each in choices if each.slot in parse.index.priced]
    if not all(any(overlap(each, other) for other in priced) for each in choices):
        return {}
    return {
        name: list(dict.fromkeys(each.value for each in priced if each.slot == name))[:MAX_SHOWN]
        for name in dict.fromkeys(each.slot for each in priced)
    }


def _of_all(parse: Parse, heard: Understanding, asks_for_all: bool) -> dict[str, list[str]]:
    """The choices on show. At another question, "how much is it?" may mean a sum that the scenario works out."""
    priced = parse.index.priced
    if not asks_for_all and (picked := {name: [heard.slots[name]] for name in priced if name in heard.slots}):
        return picked  # "I'll take the suite. How much is it?"
    if parse.asking in priced:
        name, first = str(parse.asking), parse.source.first_shown
    elif asks_for_all and len(priced) == 1:
        name, first = priced[0], 0
    else:
        return {}
    return {name: [each.value for each in parse.slots[name].choices({})[first : first + MAX_SHOWN]]}

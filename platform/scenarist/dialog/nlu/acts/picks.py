"""A pick from what the bot offered: the options of "which did you mean?", or an enum's choices."""

from collections.abc import Sequence

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.values import MAX_SHOWN
from scenarist.dialog.nlu.acts.verdicts import yes_or_no
from scenarist.dialog.nlu.filling.boundaries import may_be_cut
from scenarist.dialog.nlu.filling.relevance import is_in_order, is_only_told
from scenarist.dialog.nlu.grammar.choices import Chosen, place_of
from scenarist.dialog.nlu.grammar.readers import read_mention
from scenarist.dialog.nlu.grammar.times import period_in
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.roles import SLOT_WORDS
from scenarist.dialog.nlu.terms import words_for
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import WORD, fold, letters_of


def read_pick(parse: Parse) -> Understanding | None:
    for name, offered in parse.situation.options.items():
        if name in parse.slots and (value := _option(name, offered, parse)) is not None:
            return _answer(name, value, parse)
    # This yes or no is to "did you mean…?", and not to any question that is still open.
    if parse.situation.options and not parse.places and parse.is_explained and yes_or_no(parse):
        return Understanding(dialog_act="repeat")
    return _next_page(parse) or _label_alone(parse) or _choice_alone(parse) or _other_choice(parse)


def _next_page(parse: Parse) -> Understanding | None:
    if not parse.asking or parse.places or len(parse.slots[parse.asking].choices(parse.source.context)) <= MAX_SHOWN:
        return None
    is_wanted = parse.lexicon.lists.next_page.fullmatch(" ".join(WORD.findall(parse.message.text)))
    return Understanding(dialog_act="repeat", more=True) if is_wanted else None


def _label_alone(parse: Parse) -> Understanding | None:
    """A time or a number from a list may have a label, which its own grammar cannot read."""
    if not parse.asking or parse.asked_type == "enum":
        return None
    offers = parse.slots[parse.asking].offers(parse.source.context)
    named = offers.called(parse.message.shown) if offers.all else []
    return _answer(parse.asking, named[0].value, parse) if len(named) == 1 and named[0].label else None


def _answer(name: str, value: SlotValue, parse: Parse) -> Understanding:
    return Understanding(dialog_act="correct" if name in parse.situation.slots else "inform", slots={name: value})


def _option(name: str, offered: Sequence[SlotValue], parse: Parse) -> SlotValue | None:
    """Picked by repeating it, by agreeing to the only one, with "pm", or by position."""
    message, slot = parse.message, parse.slots[name]
    said = letters_of(message.text)
    picked: list[SlotValue] = [value for value in offered if isinstance(value, str) and letters_of(value) == said]
    if picked or message.questions or len(parse.places) > 1:
        return picked[0] if picked else None
    if parse.places:
        mentions = [mention for mention in parse.places[0] if not message.is_negated(mention)]
        # A position now counts in the options, and no longer in the slot's own list of choices.
        named = [each for each in mentions if isinstance(each, Chosen) or slot.value_type != "enum"]
        readings = [read_mention(mention, slot, parse.source) for mention in named]
        picked = [value for value in offered if value in readings]
        takes_small_numbers = slot.type.scale in ("number", "time") and slot.value_type != "money"
        places = [place_of(each, message) for each in mentions if each.kind == "enum" or not takes_small_numbers]
        picked = picked or [offered[place] for place in places if place is not None and -1 <= place < len(offered)]
    elif len(offered) == 1:
        picked = list(offered) if yes_or_no(parse) == "yes" else []
    elif slot.value_type == "time" and (from_hour := period_in(message)) is not None:
        picked = [value for value in offered if (int(str(value)[:2]) - from_hour) % 24 < 12]
    return picked[0] if len(picked) == 1 else None


def _other_choice(parse: Parse) -> Understanding | None:
    """To "none of these", the choice called "Other" is suggested."""
    if not parse.asking or parse.asked_type != "enum" or parse.places or not parse.slots[parse.asking].required:
        return None
    if not words_for(parse.message.text, parse.source.language).neither(parse.message.text):
        return None
    names = {name for words in SLOT_WORDS for name in words.other_choice}
    choices = parse.slots[parse.asking].choices(parse.source.context)
    other: list[SlotValue] = [each.value for each in choices if fold(each.label or each.value) in names]
    return Understanding(dialog_act="inform", options={parse.asking: other[:1]}) if other else None


def _choice_alone(parse: Parse) -> Understanding | None:
    """On a menu, "Cancel my order" is that choice, whatever else it could mean."""
    values = {
        mention.value
        for mention in parse.mentions
        if isinstance(mention, Chosen) and mention.slot == parse.asking and not mention.doubt
        if not parse.message.unexplained([mention]) and len(parse.places) == 1
        if not may_be_cut(mention, mention.slot, parse) and not is_only_told(mention, mention.slot, parse)
        if not is_in_order(mention, parse)
        if not parse.message.is_negated(mention) and "?" not in parse.message.text[mention.end :]
    }
    return _answer(parse.asking, values.pop(), parse) if parse.asking and len(values) == 1 else None

"""An answer that points to an earlier one: "same as above", "use the delivery address", "it's for me"."""

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.nlu.grammar.mentions import wording_of
from scenarist.dialog.nlu.interpretations import EVIDENT, Interpretation
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import Span

COPIED_TYPES = ("person_name", "address", "phone", "email", "postal_code")


def read_copy(parse: Parse) -> Interpretation | None:
    """It is stored if the message names that answer's slot. Otherwise the user confirms it, or picks among several."""
    if not parse.asking or parse.asked_type not in COPIED_TYPES or parse.message.questions:
        return None
    message, words, asked = parse.message, parse.lexicon.acts, parse.slots[parse.asking]
    said = [Span(*each.span()) for each in words.same_as.finditer(message.text)]
    earlier = {
        name: value
        for name, value in parse.situation.slots.items()
        if name != parse.asking and name in parse.index.by_type[asked.value_type] and isinstance(value, str) and value
        if parse.slots[name].sensitive <= asked.sensitive and not parse.slots[name].many
    }
    if not earlier or asked.many or message.says(words.negation) or parse.asks_to_change:
        return None
    if parse.values:  # "same building, 7th floor" is a part of an address
        is_a_part = asked.value_type == "address" and words.same_place.match(message.text)
        return Interpretation(Understanding(), EVIDENT) if is_a_part else None
    rest = parse.stems(message.without(said)) - parse.stems_of(parse.asking)
    named = [name for name in earlier if rest and rest <= _words_for(name, parse)]
    if not said or (rest and not named):
        return None
    reading = parse.source.settle(asked, [earlier[name] for name in named or [*reversed(earlier)]])
    if not isinstance(reading, str | list):
        return None
    if named and isinstance(reading, str):
        return Interpretation(Understanding(dialog_act="inform", slots={parse.asking: reading}), EVIDENT)
    readings: list[SlotValue] = reading if isinstance(reading, list) else [reading]
    return Interpretation(Understanding(dialog_act="inform", options={parse.asking: readings}, sure=False), EVIDENT)


def _words_for(name: str, parse: Parse) -> set[str]:
    return parse.stems(wording_of(parse.slots[name]))

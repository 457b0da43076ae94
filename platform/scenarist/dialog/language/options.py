"""The answer to "which did you mean?"."""

from collections.abc import Sequence

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.language.acts import letters_of, yes_or_no
from scenarist.dialog.language.grammar.choices import Position, place_of
from scenarist.dialog.language.grammar.readers import read_mention
from scenarist.dialog.language.grammar.times import period_in
from scenarist.dialog.language.scene import Scene


def pick(name: str, offered: Sequence[SlotValue], scene: Scene) -> SlotValue | None:
    """By repeating it, by agreeing to the only one, by position, or with "pm"."""
    message, slot = scene.message, scene.slots[name]
    repeated = [value for value in offered if isinstance(value, str) and letters_of(value) == letters_of(message.text)]
    if repeated:
        return repeated[0]
    if message.questions or len(scene.places) > 1:
        return None
    if not scene.places:
        if len(offered) == 1:
            return offered[0] if yes_or_no(message) == "yes" else None
        from_hour = period_in(message) if slot.value_type == "time" else None
        fitting = [value for value in offered if from_hour is not None and (int(str(value)[:2]) - from_hour) % 24 < 12]
        return fitting[0] if len(fitting) == 1 else None
    mentions = [mention for mention in scene.places[0] if not message.is_negated(mention)]
    for mention in mentions:
        reading = None if isinstance(mention, Position) or (mention.kind == "number" and slot.value_type == "enum") else read_mention(mention, slot, scene.setting)
        if reading in offered and not isinstance(reading, list):
            return offered[offered.index(reading)]
    for mention in mentions:
        is_a_value_itself = mention.kind == "number" and slot.value_type in ("integer", "number", "duration", "time")
        place = None if is_a_value_itself else place_of(mention, message)
        if place is not None and -1 <= place < len(offered):
            return offered[place]
    return None

"""A pick from what the bot offered: the options of "which did you mean?", or an enum's choices."""

from collections.abc import Sequence

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.nlu.acts.verdicts import yes_or_no
from scenarist.dialog.nlu.grammar.choices import Chosen, place_of
from scenarist.dialog.nlu.grammar.readers import read_mention
from scenarist.dialog.nlu.grammar.times import period_in
from scenarist.dialog.nlu.message import letters_of
from scenarist.dialog.nlu.scene import Scene
from scenarist.dialog.nlu.understanding import Understanding


def read_pick(scene: Scene) -> Understanding | None:
    for name, offered in scene.situation.options.items():
        if name in scene.slots and (value := _option(name, offered, scene)) is not None:
            return _answer(name, value, scene)
    # This yes or no is to "did you mean…?", and not to any question that is still open.
    if scene.situation.options and not scene.places and scene.is_explained and yes_or_no(scene):
        return Understanding(dialog_act="repeat")
    return _choice_alone(scene)


def _answer(name: str, value: SlotValue, scene: Scene) -> Understanding:
    return Understanding(dialog_act="correct" if name in scene.situation.slots else "inform", slots={name: value})


def _option(name: str, offered: Sequence[SlotValue], scene: Scene) -> SlotValue | None:
    """Picked by repeating it, by agreeing to the only one, with "pm", or by position."""
    message, slot = scene.message, scene.slots[name]
    said = letters_of(message.text)
    picked: list[SlotValue] = [value for value in offered if isinstance(value, str) and letters_of(value) == said]
    if picked or message.questions or len(scene.places) > 1:
        return picked[0] if picked else None
    if scene.places:
        mentions = [mention for mention in scene.places[0] if not message.is_negated(mention)]
        # A position now counts in the options, and no longer in the slot's own list of choices.
        named = [each for each in mentions if isinstance(each, Chosen) or slot.value_type != "enum"]
        readings = [read_mention(mention, slot, scene.setting) for mention in named]
        picked = [value for value in offered if value in readings]
        takes_small_numbers = slot.value_type in ("integer", "number", "duration", "time")
        places = [place_of(each, message) for each in mentions if each.kind == "enum" or not takes_small_numbers]
        picked = picked or [offered[place] for place in places if place is not None and -1 <= place < len(offered)]
    elif len(offered) == 1:
        picked = list(offered) if yes_or_no(scene) == "yes" else []
    elif slot.value_type == "time" and (from_hour := period_in(message)) is not None:
        picked = [value for value in offered if (int(str(value)[:2]) - from_hour) % 24 < 12]
    return picked[0] if len(picked) == 1 else None


def _choice_alone(scene: Scene) -> Understanding | None:
    """On a menu, "Cancel my order" is that choice, whatever else it could mean."""
    values = {
        mention.value
        for place in scene.places
        for mention in place
        if isinstance(mention, Chosen) and mention.slot == scene.asking and not mention.doubt
        if not scene.message.unexplained([mention]) and len(scene.places) == 1
        if not scene.message.is_negated(mention) and "?" not in scene.message.text[mention.end :]
    }
    return _answer(scene.asking, values.pop(), scene) if scene.asking and len(values) == 1 else None

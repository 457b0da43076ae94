"""Cancel, end, restart, repeat and skip."""

from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import fuzz

from scenarist.dialog.format.scenario import CANCEL, END
from scenarist.dialog.nlu.acts.verdicts import yes_or_no
from scenarist.dialog.nlu.filling.outcome import fill, find_claims
from scenarist.dialog.nlu.message import WORD, Message, letters_of
from scenarist.dialog.nlu.patterns import Pattern
from scenarist.dialog.nlu.scene import Scene
from scenarist.dialog.nlu.understanding import Understanding

SAME_SENTENCE = 88
"""Percent. "신청할게요" is 83% like "신청 취소할게요", so an example must be met almost letter for letter."""
LONGEST_COMMAND = 4
"""In words, where prose is asked for: "it came late so I want to cancel" is then a reason, not an order."""


class StopExample(NamedTuple):
    intent: str
    folded: str
    letters: str


def read_command(scene: Scene, stop_examples: Iterable[StopExample]) -> Understanding | None:
    """An author's own intent comes first, since "cancel my order" may be what the scenario is for."""
    is_story = scene.asks_for_prose and scene.message.text.count(" ") >= LONGEST_COMMAND
    if is_story or (scene.intent and scene.intent.is_confident and not scene.intent.is_side_question):
        return None
    return _stop(scene, stop_examples) or _restart(scene) or _repeat(scene) or _skip(scene)


def _stop(scene: Scene, examples: Iterable[StopExample]) -> Understanding | None:
    message, talk = scene.message, scene.lexicon.talk
    by_pattern = CANCEL if _orders(message, talk.cancel) else END if _orders(message, talk.end) else None
    if not (intent := _like_an_example(message, examples) or by_pattern) or message.says(talk.carry_on):
        return None
    if len(message.clauses) > 1 and fill(find_claims(scene), scene).dialog_act == "correct":
        return None  # "cancel that, make it gold"
    if scene.asked_type != "yes_no":
        return Understanding(intent=intent)
    verdict = yes_or_no(scene)
    is_the_question = intent == CANCEL and talk.asks_to_cancel.search(scene.question)
    if verdict and (is_the_question or (verdict == "no" and not message.says(talk.stop_word))):
        return None  # an answer: "yes, cancel it" to "shall I cancel it?", or "I don't want to"
    is_unclear = is_the_question or (verdict == "yes" and intent == END and len(message.clauses) > 1)
    return Understanding(dialog_act="repeat", sure=False) if is_unclear else Understanding(intent=intent)


def _like_an_example(message: Message, examples: Iterable[StopExample]) -> str | None:
    said, negation = letters_of(message.text), message.lexicon.talk.negation
    for intent, folded, letters in examples:
        is_alike = fuzz.ratio(said, letters) >= (100 if message.questions else SAME_SENTENCE)
        if is_alike and bool(negation.search(message.text)) == bool(negation.search(folded)):
            return intent
    return None


def _orders(message: Message, pattern: Pattern) -> bool:
    """Said as a wish or a request, and not asked about: "can you cancel it?", but not "can I cancel?"."""
    is_polite = message.lexicon.talk.polite_order.search
    return any(
        pattern.search(each.words) and (not each.is_question or is_polite(each.words)) for each in message.clauses
    )


def _restart(scene: Scene) -> Understanding | None:
    wants_to = _orders(scene.message, scene.lexicon.talk.restart) and not scene.labels
    return Understanding(dialog_act="restart") if wants_to else None


def _repeat(scene: Scene) -> Understanding | None:
    message, talk = scene.message, scene.lexicon.talk
    gives_a_value = scene.places and len(message.clauses) > 1
    asks_again = message.says(talk.repeat) and not scene.intent and not gives_a_value
    return Understanding(dialog_act="repeat") if asks_again or talk.puzzled.fullmatch(message.text) else None


def _skip(scene: Scene) -> Understanding | None:
    """To a question about an amount, "none" is 0 and not a skip."""
    message, talk = scene.message, scene.lexicon.talk
    has_values = any(not message.is_negated(place[0]) for place in scene.places)
    if not scene.asking or scene.asked_type == "yes_no" or message.questions or has_values:
        return None
    slot, is_nothing = scene.slots[scene.asking], _is_nothing(scene.asking, scene)
    stand_ins = [role.if_none for role in scene.roles_of(scene.asking) if role.if_none]
    if is_nothing and slot.required and (stand_ins or slot.value_type in ("money", "integer")):
        return Understanding(dialog_act="inform", slots={scene.asking: stand_ins[0] if stand_ins else 0})
    is_declined = not slot.required and scene.is_explained and yes_or_no(scene) == "no"
    is_skipped = message.says(talk.skip) and len(message.clauses) < 3
    return Understanding(dialog_act="skip") if is_nothing or is_declined or is_skipped else None


def _is_nothing(name: str, scene: Scene) -> bool:
    """Such as "none", "no gift boxes" and "차는 없어요"."""
    message, topics = scene.message, scene.lexicon.topics
    if not message.says(scene.lexicon.talk.negation) and not message.says(scene.lexicon.talk.nothing):
        return False
    own, words = scene.stems_of(name), WORD.findall(message.without(each for each in scene.labels if each.slot == name))
    rest = [word for word in words if topics.stem(word) not in own]
    is_named = len(rest) < len(WORD.findall(message.text))
    is_only_denied = (
        is_named and "no" in rest and len(message.clauses) == 1 and all(map(scene.lexicon.sentences.is_plain, rest))
    )
    return is_only_denied or any(scene.lexicon.talk.nothing.search(" ".join(each)) for each in (rest, words))

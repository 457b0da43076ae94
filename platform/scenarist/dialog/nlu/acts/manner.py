"""A message with no value, intent or command: small talk, a question, a nod, or nothing that is understood."""

from scenarist.dialog.nlu.acts.verdicts import yes_or_no
from scenarist.dialog.nlu.message import WORD
from scenarist.dialog.nlu.scene import Scene
from scenarist.dialog.nlu.understanding import Understanding

SHORT = 3
"""Unexplained words. A longer message probably says more than its greeting or its complaint."""


def read_manner(scene: Scene) -> Understanding:
    message, talk = scene.message, scene.lexicon.talk
    is_short = len(message.unexplained(scene.spans)) <= SHORT
    if not scene.asking and (verdict := yes_or_no(scene)):
        return Understanding(dialog_act="affirm" if verdict == "yes" else "deny", sure=is_short)
    if any(not talk.small_talk.search(question.words) for question in message.questions):
        return Understanding(dialog_act="question", sure=False)
    if message.says(talk.carry_on):
        return Understanding(dialog_act="repeat" if scene.asking else "affirm")
    if not scene.asking and message.says(talk.willing) and not message.says(talk.negation):
        return Understanding(dialog_act="affirm", sure=scene.is_explained)
    if message.says(talk.small_talk):
        return Understanding(dialog_act="off_topic", sure=is_short)
    if message.complaints and scene.situation.slots and is_short:
        return Understanding(dialog_act="correct", sure=False)
    # A language model would make no more of "ㅋㅋㅋ" or "maybe" than the rules do.
    words = [word for word in WORD.findall(message.text) if not scene.lexicon.is_gibberish(word)]
    return Understanding(sure=not words or (len(words) <= SHORT and message.says(talk.unsure) and not scene.places))

"""A message with no value, intent or command: small talk, a question, an unasked yes or no, or nothing known."""

from scenarist.dialog.nlu.acts.verdicts import yes_or_no
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import WORD

SHORT = 3
"""Unexplained words. A longer message probably says more than its greeting or its complaint."""


def read_manner(parse: Parse) -> Understanding:
    message, acts = parse.message, parse.lexicon.acts
    is_short = len(message.unexplained(parse.spans)) <= SHORT
    if not parse.asking and (verdict := yes_or_no(parse)):
        return Understanding(dialog_act="affirm" if verdict == "yes" else "deny", sure=is_short)
    if parse.asks_for_prose and parse.is_explained and yes_or_no(parse) == "yes":
        return Understanding(dialog_act="affirm")  # to "any allergies?", which is then asked again
    if any(not message.is_small_talk(question) for question in message.questions):
        return Understanding(dialog_act="question", sure=False)
    if message.says(acts.carry_on):
        return Understanding(dialog_act="repeat" if parse.asking else "affirm")
    if not parse.asking and message.says(acts.willing) and not message.says(acts.negation):
        return Understanding(dialog_act="affirm", sure=parse.is_explained)
    if any(map(message.is_small_talk, message.clauses)):
        return Understanding(dialog_act="off_topic", sure=is_short)
    if message.complaints and parse.situation.slots and is_short:
        return Understanding(dialog_act="correct", sure=False)
    # A language model would make no more of "asdf" or "maybe" than the rules do.
    words = [word for word in WORD.findall(message.text) if not parse.lexicon.is_gibberish(word)]
    return Understanding(sure=not words or (len(words) <= SHORT and message.says(acts.unsure) and not parse.places))

"""The value in a stretch of free text, without the sentence around it."""

import re

from scenarist.dialog.format.values import compile_pattern
from scenarist.dialog.nlu.grammar.mentions import Reading
from scenarist.dialog.nlu.lexicon import Phrase
from scenarist.dialog.nlu.message import WORD, fold
from scenarist.dialog.nlu.scene import Scene

CODE = re.compile(r"[A-Za-z\d](?:[!-~]*[A-Za-z\d])?")


def read_text(name: str, text: str, scene: Scene, *, is_announced: bool = False) -> Reading | None:
    """A value that is in doubt comes back as a list, for the user to confirm."""
    slot, shape = scene.slots[name], scene.catalog.shape_of(name)
    whole = " ".join(text.split())
    if not WORD.search(whole):
        return None
    if slot.pattern is not None and (fitting := _fitting(slot.pattern, whole)):
        return scene.setting.settle(slot, fitting)
    if shape is None:
        return scene.setting.settle(slot, [whole]) if is_prose(whole, scene) else None
    phrases = phrases_for(name, text, scene)
    is_trusted = is_announced and shape == "person_name" and len(phrases) == 1 and len(phrases[0].text) > 2
    if shape == "person_name" and scene.setting.language == "ko" and not is_announced:
        # Where names are written in Hangul, one Latin word is seldom a whole name.
        phrases = [each._replace(certain=False) if CODE.fullmatch(each.text) else each for each in phrases]
    if not is_announced and (checks := [role.is_usual for role in scene.roles_of(name) if role.is_usual]):
        phrases = [
            each._replace(certain=each.certain and all(is_usual(each.text) for is_usual in checks)) for each in phrases
        ]
    is_open = phrases and not phrases[0].certain and phrases[0].text[0].isupper()  # "Google in London"
    certain = [phrase.text for phrase in phrases if is_trusted or (phrase.certain and not is_open)]
    if certain:
        return scene.setting.settle(slot, certain)
    # Nothing says what kind of text this slot takes, so the whole sentence may be what is wanted.
    may_be_prose = shape == "unknown" and text == scene.message.shown and " " in whole and is_prose(whole, scene)
    doubtful = scene.setting.settle(slot, [whole] if may_be_prose else [phrase.text for phrase in phrases])
    return [doubtful] if isinstance(doubtful, str) else doubtful


def phrases_for(name: str, text: str, scene: Scene) -> list[Phrase]:
    phrases = scene.lexicon.find_phrases(text, scene.catalog.shape_of(name) or "unknown")
    labels = {scene.text_of(label) for label in scene.labels}
    phrases = [each for each in phrases if fold(each.text) not in labels and not _is_talk(fold(each.text), scene)]
    if scene.slots[name].value_type == "address":
        return phrases
    # An amount or a date is not the name of a company or a town, and is seldom a word of one.
    spans = [
        place[0]
        for place in scene.places
        if (scene.roles_of(name) or place[0].kind in scene.catalog.by_type) and place[0].kind != "enum"
        if place[0].end - place[0].start > 2
    ]
    values = {scene.text_of(span): span.kind for span in spans if re.search(r"\d|원$", scene.text_of(span))}
    inside = [f" {text} " for text, kind in values.items() if kind != "number"]
    return [
        each._replace(certain=each.certain and not any(text in f" {fold(each.text)} " for text in inside))
        for each in phrases
        if fold(each.text) not in values
    ]


def is_prose(text: str, scene: Scene) -> bool:
    """Anything but gibberish, a greeting, a bare yes or no, or a word about the question itself."""
    words, talk = " ".join(WORD.findall(fold(text))), scene.lexicon.talk
    if not words or scene.lexicon.is_gibberish(words) or talk.about_the_question.search(words):
        return False
    is_short = words.count(" ") < 3
    return not (is_short and (_is_talk(words, scene) or talk.unsure.search(words)))


def _is_talk(words: str, scene: Scene) -> bool:
    """Such as "thanks", "잠깐만" or "okay"."""
    talk = scene.lexicon.talk
    found = talk.small_talk.match(words) or talk.unsure.match(words)
    if found and len(words) - found.end() < 3 and " " not in words[found.end() :]:
        return True
    return talk.verdict(words, "") is not None and all(map(scene.lexicon.sentences.is_plain, words.split()[1:]))


def _fitting(pattern: str, text: str) -> list[str]:
    """The whole text, or else each code in it, that has the form which the author asks for."""
    fits, codes = compile_pattern(pattern).fullmatch, CODE.findall(text)
    for spellings in ([text], codes, [code.upper() for code in codes if re.search(r"\d", code)]):
        if fitting := [each for each in spellings if fits(each)]:
            return fitting
    return []

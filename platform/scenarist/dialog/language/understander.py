"""Reads one message with rules alone. `Understander.read` is the way in, and lists the steps in order."""

from scenarist.dialog.format.scenario import BUILT_IN_INTENTS, Scenario
from scenarist.dialog.format.slots import FREE_TEXT_TYPES
from scenarist.dialog.language.acts import commands, wants_to_stop, yes_or_no
from scenarist.dialog.language.catalog import Catalog
from scenarist.dialog.language.claims import Claim, Ground
from scenarist.dialog.language.filling import fill, find_claims
from scenarist.dialog.language.grammar.choices import Chosen
from scenarist.dialog.language.grammar.mentions import Setting
from scenarist.dialog.language.intents import IntentMatcher, Match
from scenarist.dialog.language.languages import lexicon_for
from scenarist.dialog.language.message import Message
from scenarist.dialog.language.options import pick
from scenarist.dialog.language.scene import Scene
from scenarist.dialog.language.understanding import DialogAct, Situation, Understanding

LONGEST_READ = 600
"""Characters. A longer message is no answer to one question: it can only be a slot's prose or match an intent."""
CONFIDENT = 0.6
"""An intent's score from which it outranks a free-text answer."""
MOST_UNEXPLAINED = 5
"""With more words than this left over, a message may say something that the rules missed."""


class Understander:
    """Built once for a revision. It never changes afterwards, so threads can share it."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        collected = {name for node in scenario.nodes.values() for name in node.collect_slots}
        self._catalog = Catalog({name: slot for name, slot in scenario.slots.items() if name in collected})
        examples = {name: intent.examples for name, intent in scenario.intents.items()}
        self._stop_examples = [(text, name) for name in BUILT_IN_INTENTS for text in examples.pop(name, [])]
        self._intents = IntentMatcher(examples, scenario.language)

    def read(self, text: str, situation: Situation) -> Understanding:
        message = Message(text, lexicon_for(text, self._scenario.language))
        if len(message.text) > LONGEST_READ:
            return self._read_long(message, situation)
        node = self._scenario.nodes.get(situation.node)
        setting = Setting(message, self._scenario.language, situation.now, situation.context)
        scene = Scene(self._catalog, setting, situation, node.collect_slots if node else [])
        match = self._match(message)
        return (
            _picked_option(scene)
            or _choice_alone(scene)
            or self._stop(scene, match)
            or _steering(scene, match)
            or self._content(scene, match)
            or _manner(scene)
        )

    def _match(self, message: Message) -> Match | None:
        """The author's intent. If the message both tells and asks, the question is tried first."""
        asked = " ".join(message.shown[clause.start : clause.end] for clause in message.questions).strip()
        matches = self._intents.match(asked) if asked and asked != message.shown else []
        matches = matches or self._intents.match(message.shown)
        return matches[0] if len(matches) == 1 else None

    def _is_side_question(self, match: Match | None) -> bool:
        return match is not None and bool(self._scenario.intents[match.name].answer)

    def _stop(self, scene: Scene, match: Match | None) -> Understanding | None:
        if not (intent := wants_to_stop(scene.message, self._stop_examples)):
            return None
        # "Cancel my order" may be what the scenario is for, and "cancel that, make it gold" is a correction.
        if match and match.score >= CONFIDENT and not self._is_side_question(match):
            return Understanding(intent=match.name)
        if len(scene.message.clauses) > 1 and scene.says_change and fill(find_claims(scene), scene).slots:
            return None
        is_a_no = scene.asked_type == "yes_no" and not scene.message.says(scene.lexicon.talk.stop_word)
        return None if is_a_no and yes_or_no(scene.message) else Understanding(intent=intent)

    def _content(self, scene: Scene, match: Match | None) -> Understanding | None:
        """Values, a yes or a no, and the author's intents, which can all come in one message."""
        message, is_side_question = scene.message, self._is_side_question(match)
        scene.side_question = match.name if match and is_side_question else None
        claims = find_claims(scene)
        if match and not message.questions:
            claims, match = _value_or_intent(claims, match, is_side_question, scene)
        heard = fill(claims, scene)
        is_correction = heard.dialog_act == "correct"
        if scene.asking and scene.asked_type == "yes_no" and not is_correction:
            if _wants_a_change(scene):
                return Understanding(dialog_act="correct", sure=False)
            if verdict := yes_or_no(message, scene.question):
                heard.slots[scene.asking], heard.dialog_act = verdict, "affirm" if verdict == "yes" else "deny"
                match = match if message.questions else None
        if match and (message.questions or not is_correction):
            heard.intent = match.name
            heard.dialog_act = heard.dialog_act or ("question" if message.questions else None)
        if not (heard.intent or heard.dialog_act):
            return None
        unexplained = message.unexplained([*scene.spans, *(claim.span for claim in claims)])
        is_wordy = len(unexplained) > MOST_UNEXPLAINED and not heard.intent
        heard.sure = not (is_wordy or heard.options or (message.questions and not heard.intent))
        return heard

    def _read_long(self, message: Message, situation: Situation) -> Understanding:
        name = situation.asking
        if name in self._catalog.slots and name and self._catalog.shape_of(name) in (None, "unknown"):
            if self._catalog.slots[name].value_type == "text":
                return Understanding(dialog_act="inform", slots={name: message.shown})
        matches = self._intents.match(message.shown)
        return Understanding(intent=matches[0].name if len(matches) == 1 else None, sure=False)


def _answer(name: str, value: object, scene: Scene) -> Understanding:
    return Understanding(dialog_act="correct" if name in scene.situation.slots else "inform", slots={name: value})


def _picked_option(scene: Scene) -> Understanding | None:
    for name, offered in scene.situation.options.items():
        if name in scene.slots and (value := pick(name, offered, scene)) is not None:
            return _answer(name, value, scene)
    # This no is to "did you mean…?", and not to any question that is still open.
    is_turned_down = scene.situation.options and not scene.message.unexplained([]) and yes_or_no(scene.message) == "no"
    return Understanding(dialog_act="repeat") if is_turned_down else None


def _choice_alone(scene: Scene) -> Understanding | None:
    """ "Cancel my order" on a menu is that choice, whatever else it could mean."""
    text = scene.message.text
    named = {
        mention.value
        for place in scene.places
        for mention in place
        if isinstance(mention, Chosen) and mention.slot == scene.asking and not mention.doubt
        if not text[: mention.start].strip() and not text[mention.end :].strip(".! ")
    }
    return _answer(scene.asking, named.pop(), scene) if scene.asking and len(named) == 1 else None


def _steering(scene: Scene, match: Match | None) -> Understanding | None:
    """Restart, repeat and skip. An author's own intent for the same words comes first."""
    message, talk = scene.message, scene.lexicon.talk
    if match and match.score >= CONFIDENT:
        return None
    if commands(message, talk.restart) and not scene.labels:
        return Understanding(dialog_act="restart")
    if len(message.clauses) > 3 or (scene.places and len(message.clauses) > 1):
        return None
    is_puzzled = message.text.endswith("?") and len(message.text) <= 3 and not scene.places and message.clauses
    if (message.says(talk.repeat) and not match) or is_puzzled:
        return Understanding(dialog_act="repeat")
    if scene.asking and scene.asked_type != "yes_no" and not message.questions:
        is_nothing = message.says(talk.nothing) and len(message.clauses) == 1 and not scene.places
        is_nothing = is_nothing and all(label.slot == scene.asking for label in scene.labels)
        slot = scene.slots[scene.asking]
        if is_nothing and slot.value_type in ("money", "integer") and slot.required:
            return _answer(scene.asking, 0, scene)
        is_declined = not slot.required and not message.unexplained([]) and yes_or_no(message) == "no"
        if is_nothing or is_declined or message.says(talk.skip):
            return Understanding(dialog_act="skip")
    return None


def _value_or_intent(
    claims: list[Claim], match: Match, is_side_question: bool, scene: Scene
) -> tuple[list[Claim], Match | None]:
    """For a statement that reads as both. "Gold card fee" names a card without choosing it."""
    if not claims:
        return claims, match
    is_text = [scene.slots[claim.slot].value_type in FREE_TEXT_TYPES and claim.ground is Ground.ASKED for claim in claims]
    if any(is_text):
        is_prose = scene.asking and scene.asked_type == "text" and scene.catalog.shape_of(scene.asking) is None
        is_doubtful = all(isinstance(claim.reading, list) for claim in claims)
        return ([], match) if (match.score >= CONFIDENT or is_doubtful) and not is_prose else (claims, None)
    if not scene.message.unexplained([*scene.spans, *(claim.span for claim in claims)]):
        return claims, match if not scene.asking and not is_side_question else None
    if not is_side_question:
        return claims, None if any(claim.slot == scene.asking for claim in claims) else match
    only_choices = all(scene.slots[claim.slot].value_type == "enum" for claim in claims)
    return ([], match) if only_choices and not scene.message.says(scene.lexicon.talk.choosing) else (claims, None)


def _wants_a_change(scene: Scene) -> bool:
    """At a confirmation, "no, I need to fix something" must not count as a refusal."""
    talk = scene.lexicon.talk
    asks_if_right = talk.asks_if_right.search(scene.question)
    has_answers = any(scene.slots[name].value_type != "yes_no" for name in scene.situation.slots if name in scene.slots)
    complaints = [
        clause
        for clause in scene.message.clauses
        if talk.wrong.search(clause.words) and not clause.is_question and not talk.keep.search(clause.words)
    ]
    is_about_changing = talk.wrong.search(scene.question)
    return has_answers and bool(complaints) and not asks_if_right and not is_about_changing


def _manner(scene: Scene) -> Understanding:
    """For a message with no value and no intent."""
    message, talk = scene.message, scene.lexicon.talk
    act: DialogAct | None = None
    is_small_talk = message.says(talk.small_talk)
    if not scene.asking and (verdict := yes_or_no(message)):
        act = "affirm" if verdict == "yes" else "deny"
    elif is_small_talk and (not message.questions or all(talk.small_talk.search(each.words) for each in message.questions)):
        return Understanding(dialog_act="off_topic", sure=len(message.unexplained([])) <= 3)
    elif message.questions:
        return Understanding(dialog_act="question", sure=False)
    elif message.says(talk.carry_on):
        act = "repeat" if scene.asking else "affirm"
    elif not scene.asking and message.says(talk.willing) and not message.says(talk.negation):
        return Understanding(dialog_act="affirm", sure=not message.unexplained(scene.spans))
    elif scene.situation.slots and message.says(talk.wrong) and not message.unexplained(scene.spans)[2:]:
        return Understanding(dialog_act="correct", sure=False)
    return Understanding(dialog_act=act, sure=act is not None)

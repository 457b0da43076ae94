"""Values, a yes or a no, and the author's intents, which can all come in one message."""

from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.acts.verdicts import wants_a_change, yes_or_no
from scenarist.dialog.nlu.filling.claims import Claim, Ground
from scenarist.dialog.nlu.filling.grounds import unplaced
from scenarist.dialog.nlu.filling.outcome import fill, find_claims
from scenarist.dialog.nlu.message import overlap
from scenarist.dialog.nlu.scene import MatchedIntent, Scene
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.slot_types import FREE_TEXT_TYPES, QUANTITY_TYPES

MOST_UNEXPLAINED = 5
"""With more words than this left over, a message may say something that the rules missed."""


def read_content(scene: Scene) -> Understanding | None:
    message, intent, claims = scene.message, scene.intent, find_claims(scene)
    if intent and claims and (not message.questions or scene.asks_for_prose):
        claims, intent = _values_or_intent(claims, intent, scene)
    heard = fill(claims, scene)
    if scene.asking and scene.asked_type == "yes_no" and heard.dialog_act != "correct":
        verdict = yes_or_no(scene)
        if wants_a_change(scene, verdict):
            return Understanding(dialog_act="correct", sure=False)
        if verdict and not (verdict == "yes" and not scene.asks_for_a_fact and _has_stray_quantity(scene, claims)):
            heard.slots[scene.asking], heard.dialog_act = verdict, "affirm" if verdict == "yes" else "deny"
    if intent and (message.questions or heard.dialog_act in (None, "inform")):
        heard.intent = intent.name
        heard.dialog_act = heard.dialog_act or ("question" if message.questions else None)
    if not (heard.intent or heard.dialog_act):
        return Understanding(dialog_act="correct", sure=False) if unplaced(scene, claims) else None
    is_wordy = len(message.unexplained([*scene.spans, *(claim.span for claim in claims)])) > MOST_UNEXPLAINED
    is_unanswered = message.questions and not scene.asks_for_prose
    heard.sure = not heard.options and (heard.intent is not None or not (is_wordy or is_unanswered))
    return heard


def _has_stray_quantity(scene: Scene, claims: list[Claim]) -> bool:
    """In "okay, I need it at 4 pm" there is a change that no slot took, so the okay is no consent."""
    unclaimed = [place[0] for place in scene.places if not any(overlap(place[0], claim.span) for claim in claims)]
    clauses = [scene.message.clause_of(mention) for mention in unclaimed if mention.kind in QUANTITY_TYPES]
    return any(not clause.is_question and clause.words.count(" ") > 1 for clause in clauses)


def _values_or_intent(
    claims: list[Claim], intent: MatchedIntent, scene: Scene
) -> tuple[list[Claim], MatchedIntent | None]:
    """For a statement that reads as both."""
    kinds = {scene.slots[claim.slot].value_type for claim in claims}
    if kinds & FREE_TEXT_TYPES and any(claim.slot == scene.asking and claim.ground is Ground.ASKED for claim in claims):
        if scene.asks_for_prose:
            intent_wins = intent.is_side_question and intent.is_confident
        else:
            is_doubtful = all(isinstance(claim.reading, list | Refusal) for claim in claims)
            intent_wins = is_doubtful or (
                intent.is_confident and not any(_is_unmistakable(claim, scene) for claim in claims)
            )
        return ([], intent) if intent_wins else (claims, None)
    if not intent.is_side_question:
        answers = scene.asking and (scene.is_explained or any(claim.slot == scene.asking for claim in claims))
        return claims, None if answers else intent
    # "Gold card fee" names a card without choosing it.
    only_names = kinds == {"enum"} and not scene.is_explained and not scene.message.says(scene.lexicon.talk.choosing)
    return ([], intent) if only_names else (claims, None)


def _is_unmistakable(claim: Claim, scene: Scene) -> bool:
    """It fits the author's pattern, or is a proper name: neither "Linda Park" nor "5 Park Lane" asks about parking."""
    if not isinstance(claim.reading, str):
        return False
    return scene.slots[claim.slot].pattern is not None or (" " in claim.reading and claim.reading.istitle())

"""From a message to slot values: what is stored, refused, offered as options or cleared."""

from itertools import pairwise

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.slots import FREE_TEXT_TYPES
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.language.claims import Claim, Ground, claim_values
from scenarist.dialog.language.free_text import announced, claim_text
from scenarist.dialog.language.grammar.choices import Chosen
from scenarist.dialog.language.grammar.mentions import Reading
from scenarist.dialog.language.message import Stretch
from scenarist.dialog.language.scene import Scene
from scenarist.dialog.language.understanding import Understanding


def find_claims(scene: Scene) -> list[Claim]:
    stretches = announced(scene)
    free_text = list(stretches.values())
    if scene.asked_type in FREE_TEXT_TYPES:
        if scene.asking and scene.catalog.shape_of(scene.asking) is None and not scene.labels:
            return claim_text(scene, {}, [])  # the dates and amounts in a story belong to the story
        free_text.append(Stretch(0, len(scene.message.text)))
    values = claim_values(scene, free_text)
    return values + claim_text(scene, stretches, values)


def fill(claims: list[Claim], scene: Scene) -> Understanding:
    heard = Understanding()
    for name in dict.fromkeys(claim.slot for claim in claims):
        rivals = _strongest([claim for claim in claims if claim.slot == name])
        reading, stored = _agree(rivals, scene), scene.situation.slots.get(name)
        if stored is not None and name != scene.asking:
            if reading == stored and scene.asked_type == "yes_no":
                continue
            if reading != stored and not _may_replace(rivals[-1], scene):
                continue
            heard.dialog_act = heard.dialog_act if reading == stored else "correct"
        if isinstance(reading, Refusal):
            heard.refused[name] = reading
        elif isinstance(reading, list):
            heard.options[name] = reading
        else:
            heard.slots[name] = reading
    heard.cleared = _called_wrong(claims, scene)
    if heard.cleared:
        heard.dialog_act = "correct"
    elif heard.slots or heard.refused or heard.options:
        heard.dialog_act = heard.dialog_act or "inform"
    return heard


def _strongest(claims: list[Claim]) -> list[Claim]:
    """Of several values for one slot, "7 pm" outranks the "2" of "for 2", unless they touch: "2년 3"."""
    claims = [claim for claim in claims if not _is_for_another_period(claim)] or claims
    if any(0 <= second.span.start - first.span.end <= 1 for first, second in pairwise(claims)):
        return claims
    if any(claim.is_explicit and claim.ground >= Ground.ASKED for claim in claims):
        claims = [claim for claim in claims if claim.is_explicit or claim.ground is Ground.NAMED]
    best = max(claim.ground for claim in claims)
    return [claim for claim in claims if claim.ground is best]


def _is_for_another_period(claim: Claim) -> bool:
    return isinstance(claim.reading, Refusal) and claim.reading.code == "other_period"


def _agree(claims: list[Claim], scene: Scene) -> Reading:
    """One reading from all that the message says of a slot."""
    if len(claims) == 1:
        return claims[0].reading
    gap = scene.message.text[claims[-2].span.end : claims[-1].span.start].strip(" ,.")
    if scene.lexicon.talk.change.search(gap) and "면" not in gap:  # "3, no wait, 4"
        return claims[-1].reading
    kind = scene.slots[claims[0].slot].value_type
    if kind != "enum" and scene.message.between(claims[0].span, claims[1].span, scene.lexicon.numbers.range_between):
        return Refusal("range")
    values: list[SlotValue] = []
    for claim in claims:
        if isinstance(claim.reading, Refusal):
            return claim.reading
        values += claim.reading if isinstance(claim.reading, list) else [claim.reading]
    if kind == "integer" and len(set(values)) == 1:  # "2 adults and 2 children" is not 2
        return Refusal("invalid")
    return list(dict.fromkeys(values)) if len(set(values)) > 1 else values[0]


def _may_replace(claim: Claim, scene: Scene) -> bool:
    """A value that only happens to fit never replaces an answer."""
    if scene.is_correcting or claim.ground is Ground.NAMED:
        return True
    clause = scene.message.clause_of(claim.span)
    is_choice = scene.slots[claim.slot].value_type == "enum"
    return is_choice and bool(scene.lexicon.talk.choosing.search(clause.words))


def _called_wrong(claims: list[Claim], scene: Scene) -> list[str]:
    """Filled slots that the message finds fault with, giving nothing in their place."""
    message, talk, stored = scene.message, scene.lexicon.talk, scene.situation.slots
    named = [
        label.slot
        for label in scene.labels
        if talk.wrong.search((clause := message.clause_of(label)).words)
        and not clause.is_question
        and not talk.keep.search(clause.words)
        and not any(clause.start <= claim.span.start < clause.end for claim in claims)
    ]
    rejected = [
        mention.slot
        for place in scene.places
        for mention in place
        if isinstance(mention, Chosen) and stored.get(mention.slot) == mention.value and mention.slot != scene.asking
        if message.is_negated(mention) and not message.clause_of(mention).is_question and not claims
    ]
    given = {claim.slot for claim in claims}
    return [name for name in dict.fromkeys(named + rejected) if name in stored and name not in given]

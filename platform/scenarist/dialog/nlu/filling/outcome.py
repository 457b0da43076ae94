"""From claims to what is stored, refused, offered as options or cleared."""

from itertools import pairwise

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.catalog import Label
from scenarist.dialog.nlu.filling.claims import Claim, Ground
from scenarist.dialog.nlu.filling.free_text import announced, claim_text, street_addresses
from scenarist.dialog.nlu.filling.grounds import unplaced
from scenarist.dialog.nlu.filling.phrases import is_prose
from scenarist.dialog.nlu.filling.relevance import is_chance
from scenarist.dialog.nlu.filling.typed import claim_values
from scenarist.dialog.nlu.grammar.choices import Chosen
from scenarist.dialog.nlu.grammar.mentions import Reading
from scenarist.dialog.nlu.message import WORD, Stretch, overlap
from scenarist.dialog.nlu.scene import Scene
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.slot_types import FREE_TEXT_TYPES


def find_claims(scene: Scene) -> list[Claim]:
    everything, stretches = Stretch(0, len(scene.message.text)), announced(scene)
    free_text = [*stretches.values(), *street_addresses(scene)]
    values = claim_values(scene, [everything] if scene.asked_type in FREE_TEXT_TYPES else free_text)
    claims = values + claim_text(scene, stretches, values)
    return _story_or_corrections(scene.asking, claims, scene) if scene.asking and scene.asks_for_prose else claims


def _story_or_corrections(name: str, claims: list[Claim], scene: Scene) -> list[Claim]:
    """The dates and amounts in a story belong to the story. Only a plain correction is taken out of it."""
    corrections = [claim for claim in claims if claim.slot != name and claim.slot in scene.situation.slots]
    is_plain = not scene.message.unexplained([*scene.spans, *(claim.span for claim in corrections)])
    is_named = any(claim.ground is Ground.NAMED for claim in corrections)
    is_change = is_named or (scene.says_change and (corrections or scene.labels))
    if is_plain and (is_change or unplaced(scene, claims)):
        return corrections
    story = scene.setting.settle(scene.slots[name], [scene.message.shown])
    if not story or not is_prose(scene.message.shown, scene):
        return []
    # An amount or a date, with nothing else, may be meant for an earlier question.
    is_bare_value = is_plain and any(place[0].kind in scene.catalog.by_type for place in scene.places)
    reading: Reading = [story] if is_bare_value and isinstance(story, str) else story
    return [Claim(name, reading, Ground.ASKED, Stretch(0, len(scene.message.text)))]


def fill(claims: list[Claim], scene: Scene) -> Understanding:
    heard = Understanding(cleared=_called_wrong(claims, scene))
    is_correction = bool(heard.cleared)
    for name in dict.fromkeys(claim.slot for claim in claims):
        rivals = _strongest([claim for claim in claims if claim.slot == name], scene)
        reading, stored = _agree(rivals, scene), scene.situation.slots.get(name)
        is_by_chance = all(is_chance(each, claims, scene) for each in rivals)
        if is_by_chance and stored is None:
            continue
        if stored is not None and name != scene.asking:
            if reading == stored and scene.asked_type == "yes_no":
                continue
            may_replace = _may_replace(rivals[-1], scene)
            if is_by_chance or not may_replace:
                if isinstance(reading, Refusal | list) or reading == stored:
                    continue
                if may_replace or _may_be_a_change(rivals[-1], claims, scene):
                    heard.options[name] = [reading, stored]
                continue
            is_correction = is_correction or reading != stored
        if isinstance(reading, Refusal):
            heard.refused[name] = reading
        elif isinstance(reading, list):
            heard.options[name] = reading
        else:
            heard.slots[name] = reading
    if is_correction or heard.slots or heard.refused or heard.options:
        heard.dialog_act = "correct" if is_correction else "inform"
    return heard


def _strongest(claims: list[Claim], scene: Scene) -> list[Claim]:
    """Of several values for one slot, "7 pm" outranks the "2" of "for 2", unless they touch: "2년 3"."""
    if len(claims) == 1:
        return claims
    claims = [claim for claim in claims if claim.reading != Refusal("other_period")] or claims
    if not scene.message.says(scene.lexicon.talk.second_thought):  # or the remark may take the other value back
        claims = [claim for claim in claims if not claim.is_remark] or claims
    if any(0 <= second.span.start - first.span.end <= 1 for first, second in pairwise(claims)):
        return claims
    if any(claim.is_explicit and claim.ground >= Ground.ASKED for claim in claims):
        claims = [claim for claim in claims if claim.is_explicit or claim.ground is Ground.NAMED]
    best = max(claim.ground for claim in claims)
    return [claim for claim in claims if claim.ground is best]


def _agree(claims: list[Claim], scene: Scene) -> Reading:
    """One reading from all that the message says of a slot."""
    if len(claims) == 1:
        return claims[0].reading
    if Refusal("range") in (claim.reading for claim in claims):
        return Refusal("range")
    message, words, kind = scene.message, scene.lexicon.numbers, scene.slots[claims[0].slot].value_type
    earlier, last = claims[-2].span, claims[-1].span
    if scene.lexicon.talk.second_thought.search(message.text[earlier.end : last.start]):
        return claims[-1].reading
    if kind in ("date", "time") and message.between(earlier, last, words.range_between):
        return Refusal("range")
    if kind == "integer" and not message.between(earlier, last, words.or_between):
        return Refusal("invalid")  # "2 adults and 2 children" is neither of its numbers
    values: list[SlotValue] = []
    for claim in claims:
        if isinstance(claim.reading, Refusal):
            return claim.reading
        values += claim.reading if isinstance(claim.reading, list) else [claim.reading]
    is_settled = len(set(values)) == 1 and not all(isinstance(claim.reading, list) for claim in claims)
    return values[0] if is_settled else list(dict.fromkeys(values))


def _may_replace(claim: Claim, scene: Scene) -> bool:
    """A value that only happens to fit never replaces an answer."""
    if scene.is_correcting or claim.ground is Ground.NAMED:
        return True
    is_chosen = scene.lexicon.talk.choosing.search(scene.message.clause_of(claim.span).words) is not None
    others = len(scene.places) - 1 + len(scene.message.unexplained(scene.spans))
    if claim.ground is Ground.CUED:
        return is_chosen or (len(scene.places) == 1 and others <= 1)  # "6 people"
    return is_chosen and (scene.slots[claim.slot].value_type == "enum" or not others)


def _may_be_a_change(claim: Claim, claims: list[Claim], scene: Scene) -> bool:
    """Such as a lone "Tuesday", or "Tuesday at 3" when the time is asked. To drop it would keep a wrong value."""
    if len(claims) == 1 and claim.span in scene.spans:
        return claim.ground is Ground.CUED or scene.is_explained
    is_pair = {scene.slots[claim.slot].value_type, scene.asked_type} == {"date", "time"}
    clause = scene.message.clause_of(claim.span)
    return is_pair and any(each.slot == scene.asking and overlap(each.span, clause) for each in claims)


def _called_wrong(claims: list[Claim], scene: Scene) -> list[str]:
    """Filled slots that the message finds fault with, giving nothing in their place."""
    message, stored = scene.message, scene.situation.slots
    unanswered = [clause for clause in message.complaints if not any(overlap(clause, claim.span) for claim in claims)]
    labels = [label for label in scene.labels if label.slot in stored]
    # A name that several slots go by says too little to clear any of them.
    labels = [each for each in labels if not any(overlap(each, other) for other in labels if other is not each)]
    names = [label.slot for label in labels if any(overlap(label, clause) for clause in unanswered)]
    names += [label.slot for label in labels if _is_said_alone(label, scene)]
    names += [
        mention.slot
        for place in (() if claims else scene.places)
        for mention in place
        if isinstance(mention, Chosen) and stored.get(mention.slot) == mention.value
        if message.is_negated(mention) and not message.clause_of(mention).is_question
    ]
    given = {scene.asking, *(claim.slot for claim in claims)}
    return [name for name in dict.fromkeys(names) if name in stored and name not in given]


def _is_said_alone(label: Label, scene: Scene) -> bool:
    """A bare "the date" or "연봉이요" is how people answer "what would you like to change?"."""
    rest = " ".join(WORD.findall(scene.message.without([label])))
    return not scene.message.questions and scene.lexicon.talk.only_naming.fullmatch(rest) is not None

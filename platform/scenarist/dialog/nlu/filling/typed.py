"""Gives each value that has a grammar to one slot at most."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.filling.claims import Claim, Ground
from scenarist.dialog.nlu.filling.grounds import NUMBER_TYPES, SHORTEST_CODE, cued_for, grounds, named_for
from scenarist.dialog.nlu.filling.relevance import is_remark
from scenarist.dialog.nlu.grammar.choices import Chosen
from scenarist.dialog.nlu.grammar.mentions import Mention, Setting
from scenarist.dialog.nlu.grammar.readers import read_mention
from scenarist.dialog.nlu.message import WORD, Span, Stretch, overlap
from scenarist.dialog.nlu.scene import Scene
from scenarist.dialog.slot_types import FREE_TEXT_TYPES, QUANTITY_TYPES


def claim_values(scene: Scene, free_text: Sequence[Span]) -> list[Claim]:
    """In `free_text` a name or an address is expected, so what looks like a value there may be a part of it."""
    claims = []
    for place in scene.places:
        in_free_text = any(overlap(place[0], span) for span in free_text)
        candidates = [
            claim
            for mention in place
            if _is_meant(mention, scene) and not (in_free_text and _is_part_of_a_name(mention, scene))
            for claim in _candidates(mention, scene, in_free_text)
        ]
        if candidates and (claim := _strongest(candidates, scene)):
            claims.append(_or_earlier_answer(claim, candidates, scene))
    return claims


def _is_meant(mention: Mention, scene: Scene) -> bool:
    """Not if it is denied, asked about or said in passing. But "are you open on Friday?" answers "which day?"."""
    clause = scene.message.clause_of(mention)
    if clause.is_aside or scene.message.is_negated(mention):
        return False
    if mention.kind == "enum" and scene.message.after(mention, scene.lexicon.sentences.remark_after):
        return False
    proposes_a_time = mention.kind == scene.asked_type and mention.kind in ("date", "time") and not scene.intent
    return not clause.is_question or (proposes_a_time and not scene.lexicon.talk.small_talk.search(clause.words))


def _is_part_of_a_name(mention: Mention, scene: Scene) -> bool:
    """As in "Ruby Tuesday", "12 May Street" and "골드 부동산"."""
    is_named = any(scene.slots[name].value_type not in FREE_TEXT_TYPES for name in named_for(mention, scene))
    if is_named or mention.kind in ("email", "phone") or any(cued_for(mention, scene)):
        return False
    text = scene.text_of(mention)
    if mention.kind == "number":
        return len(text) < SHORTEST_CODE and not scene.is_explained
    if mention.kind == "date" and re.search(r"\d{4}", text):
        return False
    clause, rest = scene.message.clause_of(mention), scene.message.without(scene.spans)
    neighbours = WORD.findall(rest[mention.end : clause.end].partition("\n")[0])[:1]
    if not re.search(r"\d", text):
        # The first word after an earlier value may be its unit: "4호 일반배송".
        preceding = re.sub(r"(?s).*\n\S*", "", rest[clause.start : mention.start])
        neighbours += WORD.findall(preceding)[-1:]
    return not all(map(scene.lexicon.sentences.is_plain, neighbours))


def _candidates(mention: Mention, scene: Scene, in_free_text: bool) -> Iterator[Claim]:
    for name, ground in grounds(mention, scene, in_free_text):
        slot = scene.slots[name]
        if isinstance(mention, Chosen) and mention.slot != name:
            continue
        reading = read_mention(mention, slot, _setting_for(name, scene))
        if reading is None:
            continue
        in_passing = mention.kind in QUANTITY_TYPES and is_remark(mention, name, ground, scene)
        # Nobody asked for it, so a value that the slot refuses was probably about something else.
        is_misfit = isinstance(reading, Refusal) and (mention.kind == "number" or reading.code != "no_such_date")
        if ground is Ground.FITS and (is_misfit or in_passing):
            continue
        if (in_passing or scene.doubts(name, mention) or _may_be_cut(mention, scene)) and not isinstance(
            reading, Refusal | list
        ):
            reading = [reading]
        is_explicit = mention.kind != "number" or slot.value_type in NUMBER_TYPES
        yield Claim(name, reading, ground, mention, is_explicit, in_passing)


def _may_be_cut(mention: Mention, scene: Scene) -> bool:
    """The word before an email address may be its first part, typed with a space."""
    if mention.kind != "email":
        return False
    before = Stretch(scene.message.clause_of(mention).start, mention.start)
    words = scene.message.unexplained(scene.spans, before)
    return len(words) == 1 and words[0].isascii() and scene.text_of(before).rstrip("._ ").endswith(words[0])


def _setting_for(name: str, scene: Scene) -> Setting:
    """A check-out on "the 12th" is the first 12th after the check-in."""
    if scene.slots[name].min != "today" and scene.catalog.has_role(name, lambda role: role.is_past):
        return replace(scene.setting, looks_back=True, is_recent="birth" not in scene.catalog.roles_of(name))
    if "finish" in scene.catalog.roles_of(name):
        for start in scene.catalog.by_role.get("start", []):
            if scene.slots[start].value_type == "date" and (stored := scene.situation.slots.get(start)):
                return replace(scene.setting, counted_from=date.fromisoformat(str(stored)))
    return scene.setting


def _strongest(claims: list[Claim], scene: Scene) -> Claim | None:
    """None if two slots have an equal right to the value."""

    def strength(claim: Claim) -> tuple[int, ...]:
        is_last = claim.slot == scene.last_filled
        # "Sorry, I meant 4" is about the last answer, even though another question has been asked since.
        is_amended = is_last and scene.is_amending and claim.ground is Ground.FITS
        return (
            Ground.ASKED if is_amended else claim.ground,
            is_amended,
            claim.slot == scene.asking,
            claim.is_explicit,
            (claim.slot in scene.situation.slots) == scene.is_correcting,
            is_last and scene.says_change and scene.asked_type != "yes_no",
            claim.slot in scene.node.collect_slots,
            "start" in scene.catalog.roles_of(claim.slot) and not scene.is_correcting,
        )

    best = max(map(strength, claims))
    winners = [claim for claim in claims if strength(claim) == best]
    named = {claim.slot for claim in claims if claim.ground is Ground.NAMED}
    is_at_hand = winners[0].slot == scene.asking or (winners[0].slot == scene.last_filled and scene.says_change)
    if len({claim.slot for claim in winners}) > 1 or (len(named) > 1 and not is_at_hand):
        return None
    values = list(dict.fromkeys(each.reading for each in winners if not isinstance(each.reading, Refusal | list)))
    return replace(winners[0], reading=values) if len(values) > 1 else winners[0]  # two choices can share a name


def _or_earlier_answer(claim: Claim, rivals: list[Claim], scene: Scene) -> Claim:
    """A bare "sorry, 6" may answer the question or mend an earlier answer, so the user says whether that one stands."""
    if claim.ground is not Ground.ASKED or claim.slot == scene.last_filled or scene.situation.options:
        return claim
    if len(rivals) == 1 or len(scene.places) > 1 or not (scene.says_change and scene.is_explained):
        return claim
    if not scene.lexicon.talk.change.search(scene.lexicon.talk.choosing.sub("", scene.message.text)):
        return claim  # "make it 6" is as much a way to answer
    for rival in sorted(rivals, key=lambda rival: rival.slot != scene.last_filled):
        stored = scene.situation.slots.get(rival.slot)
        if stored not in (None, rival.reading) and not isinstance(rival.reading, Refusal | list):
            return replace(rival, reading=[rival.reading, stored])
    return claim

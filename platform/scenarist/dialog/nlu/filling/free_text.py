"""Names, addresses and other text, which have no grammar: they are known by where they stand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.catalog import MOST_RIVALS, Label
from scenarist.dialog.nlu.filling.claims import Claim, Ground
from scenarist.dialog.nlu.filling.grounds import unplaced
from scenarist.dialog.nlu.filling.phrases import phrases_for, read_text
from scenarist.dialog.nlu.message import WORD, Span, Stretch, fold, overlap
from scenarist.dialog.nlu.scene import Scene
from scenarist.dialog.slot_types import FREE_TEXT_TYPES


def announced(scene: Scene) -> dict[str, Stretch]:
    """Where the message says that a slot's text comes next: after "my name is", or after "홍길동이 아니라"."""
    message, stretches = scene.message, {}
    topics = list(_topics(scene))
    for label, start in topics:
        if _is_text(label.slot, scene) and not message.clause_of(label).is_question:
            # An address runs on past its commas, and so does "not A, but B".
            runs_on = scene.says_change or scene.catalog.shape_of(label.slot) in ("address", None)
            end = len(message.text) if runs_on else message.clause_of(Stretch(start, start + 1)).end
            stretches[label.slot] = Stretch(
                start, min([end, *(each.start for each, _ in topics if each.start >= start)])
            )
    for name, value in scene.situation.slots.items() if scene.says_change else ():
        if _is_text(name, scene) and name not in stretches:
            start = message.text.find(old := fold(str(value)))
            if start >= 0 and message.is_negated(Stretch(start, start + len(old))):
                stretches[name] = Stretch(0, len(message.text))
    return stretches


def street_addresses(scene: Scene) -> list[Span]:
    """They are known by their form, and the numbers in them are not values."""
    role = scene.lexicon.roles.get("street_address")
    found = role.cue.finditer(scene.message.text) if role and role.cue else ()
    return [Stretch(*each.span("value")) for each in found]


def claim_text(scene: Scene, stretches: dict[str, Stretch], taken: Sequence[Claim]) -> list[Claim]:
    """From what the values with a grammar have left: first announced text, then cued text, then the answer."""
    message = scene.message
    if not scene.catalog.by_type.keys() & FREE_TEXT_TYPES or (taken and _is_all_taken(taken, scene)):
        return []
    used: list[Span] = [clause for clause in message.clauses if clause.is_question or clause.is_aside]
    used += [_with_its_words(claim, scene) for claim in taken]
    used += [message.clause_of(mention) for mention in unplaced(scene, taken)]
    # The flat comes out first, or the street address would run on over it.
    flats = [name for name in scene.catalog.by_role.get("flat", []) if name not in stretches]
    claims = list(_cued(flats, scene, message.without(used, shown=True)))
    used += [claim.span for claim in claims]
    for name, stretch in stretches.items():
        text = message.without(used, shown=True)[stretch.start : stretch.end]
        # "회사는 지옥이에요" has the form of an answer, which is not enough to replace one.
        is_own_name = scene.slots[name].value_type == "person_name"
        is_trusted = is_own_name or name not in scene.situation.slots or scene.asks_to_change
        if (reading := read_text(name, text, scene, is_announced=is_trusted)) is not None:
            claims.append(Claim(name, reading, Ground.NAMED, stretch))
        used += [stretch, *(Stretch(label.start, stretch.start) for label in scene.labels if label.slot == name)]
    others = [name for names in scene.catalog.by_role.values() for name in names[:MOST_RIVALS] if name not in flats]
    for claim in _cued(others, scene, message.without(used, shown=True)):
        rivals = (other for other in claims if other.slot not in flats)
        if not any(overlap(claim.span, other.span) or claim.slot == other.slot for other in rivals):
            claims.append(claim)
    rest = message.without([*used, *(claim.span for claim in claims)], shown=True)
    claims += _claim_rest(rest, scene, [*taken, *claims])
    return [
        replace(each, reading=[each.reading])
        if isinstance(each.reading, str) and scene.doubts(each.slot, each.span)
        else each
        for each in claims
    ]


def _is_all_taken(taken: Sequence[Claim], scene: Scene) -> bool:
    return not WORD.search(scene.message.without(_with_its_words(claim, scene) for claim in taken))


def _is_text(name: str | None, scene: Scene) -> bool:
    return name is not None and name in scene.slots and scene.slots[name].value_type in FREE_TEXT_TYPES


def _topics(scene: Scene) -> Iterator[tuple[Label, int]]:
    """Each name of a slot that is what its clause is about, and where the rest of that clause starts."""
    message, start = scene.message, 0
    for label in scene.labels:
        if label.start < start or not (marker := message.after(label, scene.lexicon.sentences.topic_after)):
            continue
        before = WORD.findall(message.without(scene.spans)[message.clause_of(label).start : label.start])
        is_inside_a_name = before and not scene.lexicon.sentences.is_plain(before[-1])
        # With only a space after it, it may describe the next word: 회사 주소.
        is_unmarked = not marker[0].strip() and (
            any(other.start == marker.end() for other in scene.labels)
            or (label.slot in scene.situation.slots and not scene.says_change)
        )
        if not (is_inside_a_name and not scene.says_change) and not is_unmarked:
            start = marker.end()
            yield label, start


def _with_its_words(claim: Claim, scene: Scene) -> Stretch:
    """A value, with the slot's name before it and the particles after it."""
    clause = scene.message.clause_of(claim.span)
    labels = [label.start for label in scene.labels if label.slot == claim.slot and overlap(label, clause)]
    tail = WORD.match(scene.message.text, claim.span.end)
    end = tail.end() if tail and scene.lexicon.sentences.is_plain(tail[0]) else claim.span.end
    return Stretch(min([claim.span.start, *labels]), end)


def _cued(names: list[str], scene: Scene, rest: str) -> Iterator[Claim]:
    """Text that the sentence gives a role: "from Boston", "한빛상사에서 일해요". The asked slot comes first."""
    for name in sorted(dict.fromkeys(names), key=lambda name: name != scene.asking):
        if not _is_text(name, scene) or (name in scene.situation.slots and not scene.says_change):
            continue
        for role in scene.roles_of(name):
            is_far_off = role.needs_cue and scene.asking and name not in scene.node.collect_slots
            # Asked for a hospital, "연세의원 다녔어요" does not name an employer.
            is_taken = role.is_usual and name != scene.asking and _asks_for_a_name(scene)
            if role.cue and not (is_far_off or is_taken):
                for found in islice(role.cue.finditer(scene.message.text), MOST_RIVALS):
                    yield from _claim_at(name, found, rest, scene)


def _asks_for_a_name(scene: Scene) -> bool:
    return scene.asking is not None and scene.asked_type == "text" and scene.catalog.shape_of(scene.asking) == "name"


def _claim_at(name: str, cue: re.Match[str], rest: str, scene: Scene) -> Iterator[Claim]:
    if "value" in cue.groupdict():
        span = Stretch(*cue.span("value"))
        found = [(phrase, span) for phrase in phrases_for(name, rest[span.start : span.end], scene)]
    else:
        found = [
            (phrase, Stretch(phrase.start, phrase.start + len(phrase.text)))
            for phrase in phrases_for(name, rest, scene)
            if cue.start("article") <= phrase.start <= cue.end()
        ]
    for phrase, span in found[:1]:
        is_sure = phrase.certain and (name == scene.asking or not phrase.text.islower())
        value = scene.setting.settle(scene.slots[name], [phrase.text])
        if is_sure and isinstance(value, str) and not value.isdigit() and not scene.message.is_negated(span):
            yield Claim(name, value, Ground.CUED, span)


def _claim_rest(rest: str, scene: Scene, claims: Sequence[Claim]) -> Iterator[Claim]:
    """For the asked slot, or after "no, sorry" for the one that was just filled."""
    may_amend = scene.says_change and not claims and not scene.spans and scene.asked_type != "yes_no"
    name = scene.asking if _is_text(scene.asking, scene) else scene.last_filled if may_amend else None
    if not name or not _is_text(name, scene) or any(claim.slot == name for claim in claims):
        return
    reading = read_text(name, rest, scene)
    if name != scene.asking and isinstance(reading, str) and scene.slots[name].value_type != "person_name":
        reading = [reading]  # it could be anything, so the user confirms it
    is_left_over = any(claim.slot in scene.situation.slots and not _is_text(claim.slot, scene) for claim in claims)
    if is_left_over and isinstance(reading, str) and scene.catalog.shape_of(name) == "unknown":
        reading = [reading]  # in "비용은 53만원이에요", the rest belongs to that amount
    if reading is not None and (name == scene.asking or not isinstance(reading, Refusal)):
        yield Claim(name, reading, Ground.ASKED, Stretch(0, len(rest)))

"""Decides which slot each value in a message is for. One value fills one slot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from scenarist.dialog.format.slots import FREE_TEXT_TYPES, ValueType
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.language.catalog import Label
from scenarist.dialog.language.grammar.choices import Chosen, Position
from scenarist.dialog.language.grammar.dates import Day
from scenarist.dialog.language.grammar.mentions import Mention, Reading, wording_of
from scenarist.dialog.language.grammar.numbers import Number
from scenarist.dialog.language.grammar.readers import read_mention
from scenarist.dialog.language.message import NEAR, WORD, Span, Stretch, overlap
from scenarist.dialog.language.scene import Scene

NUMBER_TYPES: tuple[ValueType, ...] = ("integer", "number")
MOST_RIVALS = 12
"""With more slots of one type than this, only the asked slot and named slots take a value of that type."""


class Ground(IntEnum):
    """Why a value is taken to be for a slot. The stronger ground wins."""

    ONLY_FIT = 1
    ASKED = 2
    CUED = 3
    NAMED = 4


@dataclass(frozen=True)
class Claim:
    slot: str
    reading: Reading
    ground: Ground
    span: Span
    is_explicit: bool = True
    """False for a bare number that is read as a date, a time or the like."""


def claim_values(scene: Scene, free_text: Sequence[Span]) -> list[Claim]:
    """In `free_text` a name or an address is expected, so what looks like a value there may be a part of it."""
    claims = []
    for place in scene.places:
        is_guarded = any(overlap(place[0], span) for span in free_text)
        candidates = [
            claim
            for mention in place
            if not (is_guarded and _is_inside_a_name(mention, scene)) and not scene.message.is_negated(mention)
            for claim in _candidates(mention, scene, is_guarded)
        ]
        if claim := _strongest(candidates, scene):
            claims.append(claim)
    return claims


def _candidates(mention: Mention, scene: Scene, is_guarded: bool) -> Iterator[Claim]:
    if scene.message.clause_of(mention).is_question and not _proposes_a_time(mention, scene):
        return
    for name, ground in _grounds(mention, scene, is_guarded):
        slot = scene.slots[name]
        if isinstance(mention, Chosen) and mention.slot != name:
            continue
        if (reading := read_mention(mention, slot, scene.setting)) is None:
            continue
        # Nobody asked, so a value that does not suit the slot was probably about something else.
        if ground is Ground.ONLY_FIT and isinstance(reading, Refusal) and not _is_surely_for_it(mention, reading):
            continue
        is_explicit = mention.kind != "number" or slot.value_type in NUMBER_TYPES
        yield Claim(name, reading, ground, Stretch(mention.start, mention.end), is_explicit)


def _is_surely_for_it(mention: Mention, refusal: Refusal) -> bool:
    return mention.kind != "number" and refusal.code == "no_such_date"


def _proposes_a_time(mention: Mention, scene: Scene) -> bool:
    """ "Are you open on Friday?" answers "Which day?"."""
    return mention.kind in ("date", "time") and mention.kind == scene.asked_type and not scene.side_question


def _grounds(mention: Mention, scene: Scene, is_guarded: bool) -> Iterator[tuple[str, Ground]]:
    message = scene.message
    labels = [label for label in scene.labels if _introduces(label, mention, scene)]
    yield from ((label.slot, Ground.NAMED) for label in labels if label.end == labels[-1].end)
    is_about_something_else = not labels and message.before(mention, message.lexicon.sentences.other_topic_before)
    if is_about_something_else and mention.kind != "enum" and not scene.is_asking_about(is_about_something_else[0]):
        return
    yield from ((name, Ground.CUED) for name in _cued(mention, scene))
    if is_guarded and mention.kind == "number":
        yield from ((name, Ground.ONLY_FIT) for name in _codes_nearby(mention, scene))
        return
    if scene.asking:
        yield scene.asking, Ground.ASKED
    yield from ((name, Ground.ONLY_FIT) for name in _fitting(mention, scene))


def _introduces(label: Label, mention: Mention, scene: Scene) -> bool:
    return mention.start - label.end < NEAR and scene.message.between(label, mention, scene.lexicon.sentences.label_gap)


def _cued(mention: Mention, scene: Scene) -> Iterator[str]:
    """Slots that the words around a value point to: "4 people", "born on", "3년 일했어요"."""
    around = scene.around(mention)
    for role, names in scene.catalog.by_role.items():
        words = scene.lexicon.roles.get(role)
        if words and words.cue and words.types[0] not in FREE_TEXT_TYPES and words.cue.search(around):
            yield from (name for name in names[:MOST_RIVALS] if mention.kind != "number" or _takes_numbers(name, scene))
    if mention.kind in ("number", "duration") and (counted := _noun_counted(mention, scene)):
        for name in _of_types(NUMBER_TYPES, scene):
            if counted in (word.removesuffix("s") for word in WORD.findall(wording_of(scene.slots[name]))):
                yield name


def _takes_numbers(name: str, scene: Scene) -> bool:
    return scene.slots[name].value_type in (*NUMBER_TYPES, "money") or scene.slots[name].max == "today"


def _noun_counted(mention: Mention, scene: Scene) -> str | None:
    """ "room" in "2 rooms", and "day" in "two days"."""
    text = scene.message.text
    if mention.kind == "duration":
        word = WORD.findall(text[mention.start : mention.end])[-1].replace("night", "day")
    elif following := WORD.match(text, mention.end + (text[mention.end : mention.end + 1] in (" ", "-"))):
        word = following[0]
    else:
        return None
    return None if scene.lexicon.sentences.is_plain(word) else str(word).removesuffix("s")


def _fitting(mention: Mention, scene: Scene) -> Iterator[str]:
    """Slots that could take a value which nothing points to."""
    if isinstance(mention, Chosen):
        if mention.is_title or _stands_alone(mention, scene, quantities_may_follow=False):
            yield mention.slot
        return
    last = scene.situation.last_filled
    is_bare = isinstance(mention, Position) or (isinstance(mention, Number) and mention.is_bare)
    if scene.is_correcting and last in scene.slots and last and is_bare and not scene.message.unexplained(scene.spans):
        yield last
    if mention.kind == "number":
        around = scene.around(mention)
        for role, names in scene.catalog.by_role.items():
            if (words := scene.lexicon.roles.get(role)) and words.hint and words.hint.search(around) and is_bare:
                yield from names[:MOST_RIVALS]
    elif mention.kind != "enum":
        yield from (name for name in _of_types((mention.kind,), scene) if _needs_no_cue(name, mention, scene))


def _needs_no_cue(name: str, mention: Mention, scene: Scene) -> bool:
    if isinstance(mention, Day) and mention.is_relative and scene.slots[name].max == "today":
        return False
    if not any(role.needs_cue for role in scene.roles_of(name)):
        return True
    if name in scene.situation.slots:
        return scene.is_correcting and not scene.message.unexplained(scene.spans, scene.message.clause_of(mention))
    return name in scene.node_slots


def _codes_nearby(mention: Mention, scene: Scene) -> Iterator[str]:
    """In "홍길동 900115", digits of just the right length are for the next question."""
    for name in _of_types(("date", "postal_code"), scene):
        if name in scene.node_slots and name not in scene.situation.slots and mention.end - mention.start >= 5:
            is_house_number = scene.asked_type == "address" and scene.setting.language != "ko"
            if not is_house_number:
                yield name


def _of_types(types: Sequence[ValueType], scene: Scene) -> list[str]:
    names = [name for kind in types for name in scene.catalog.by_type.get(kind, [])]
    return names if len(names) <= MOST_RIVALS else []


def _is_inside_a_name(mention: Mention, scene: Scene) -> bool:
    """As in "Ruby Tuesday", "골드 부동산" and "3일 건설"."""
    if any(_introduces(label, mention, scene) and scene.slots[label.slot].value_type not in FREE_TEXT_TYPES for label in scene.labels):
        return False
    if mention.kind in ("email", "phone") or any(_cued(mention, scene)):
        return False
    if not _stands_alone(mention, scene, quantities_may_follow=True):
        return not (mention.kind in ("date", "number") and mention.end - mention.start >= 6 and scene.has_digits(mention))
    preceding = WORD.findall(scene.rest[scene.message.clause_of(mention).start : mention.start].rpartition("\n")[2])
    return bool(preceding) and not scene.has_digits(mention) and not scene.lexicon.sentences.is_plain(preceding[-1])


def _stands_alone(mention: Mention, scene: Scene, *, quantities_may_follow: bool) -> bool:
    """Whether no other noun follows it, of which it would be a part: "보통 5천", "빠른 발급"."""
    text = scene.rest if quantities_may_follow else scene.message.without(scene.labels)
    following = text[mention.end : scene.message.clause_of(mention).end].partition("\n")[0]
    word = WORD.search(following)
    if word and not quantities_may_follow and not word[0].isascii() and word.start() > 0:
        return scene.lexicon.talk.choosing.match(word[0]) is not None
    return word is None or scene.lexicon.sentences.is_plain(word[0])


def _strongest(claims: list[Claim], scene: Scene) -> Claim | None:
    """None if two slots have an equal right to it."""
    if not claims:
        return None
    situation = scene.situation

    def strength(claim: Claim) -> tuple[bool | int, ...]:
        is_filled = claim.slot in situation.slots
        # "No, I meant 4" is about the last answer, even though another question has been asked since.
        is_amended = scene.is_amending and claim.slot == situation.last_filled and claim.ground is Ground.ONLY_FIT
        return (
            Ground.ASKED if is_amended else claim.ground,
            is_amended,
            claim.slot == scene.asking,
            claim.is_explicit,
            is_filled == scene.is_correcting,
            scene.is_correcting and claim.slot == situation.last_filled,
            claim.slot in scene.node_slots,
        )

    best = max(map(strength, claims))
    winners = [claim for claim in claims if strength(claim) == best]
    if len({claim.slot for claim in winners}) > 1:
        return None
    readings = [each.reading for each in winners if not isinstance(each.reading, Refusal | list)]
    if len(set(readings)) > 1:  # two choices of one slot share this name
        return Claim(winners[0].slot, list(dict.fromkeys(readings)), winners[0].ground, winners[0].span)
    return winners[0]

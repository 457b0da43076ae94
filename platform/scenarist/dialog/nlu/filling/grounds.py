"""Which slots a value could be for, and why."""

import re
from collections.abc import Iterator, Sequence

from scenarist.dialog.format.slots import ValueType
from scenarist.dialog.nlu.catalog import MOST_RIVALS
from scenarist.dialog.nlu.filling.claims import Claim, Ground
from scenarist.dialog.nlu.grammar.choices import Chosen, Position
from scenarist.dialog.nlu.grammar.dates import Day
from scenarist.dialog.nlu.grammar.mentions import Mention, wording_of
from scenarist.dialog.nlu.grammar.money import Amount
from scenarist.dialog.nlu.grammar.numbers import Number
from scenarist.dialog.nlu.grammar.readers import read_mention
from scenarist.dialog.nlu.lexicon import Role
from scenarist.dialog.nlu.message import NEAR, WORD, Span, overlap
from scenarist.dialog.nlu.scene import Scene
from scenarist.dialog.slot_types import FREE_TEXT_TYPES, QUANTITY_TYPES

NUMBER_TYPES: tuple[ValueType, ...] = ("integer", "number")
SHORTEST_CODE = 5
FULL_MARKS = re.compile(r"(\d\d?)/\1")
"""Unasked, 10/10 is praise sooner than a date."""
COUNTED = re.compile(r"#[ -]*(\w+)")


def grounds(mention: Mention, scene: Scene, in_free_text: bool) -> Iterator[tuple[str, Ground]]:
    named = named_for(mention, scene) or _replaced_by(mention, scene)
    yield from ((name, Ground.NAMED) for name in named)
    yield from ((name, Ground.CUED) for name in cued_for(mention, scene))
    if scene.asking and _suits(mention, scene.asking, scene):
        yield scene.asking, Ground.ASKED
    if in_free_text and mention.kind == "number" and not (scene.says_change and scene.asked_type != "address"):
        yield from ((name, Ground.FITS) for name in _codes_asked_next(mention, scene))
    else:
        yield from ((name, Ground.FITS) for name in _fitting(mention, scene))


def named_for(mention: Mention, scene: Scene) -> list[str]:
    """The slot whose name comes just before the value, or else just after. Several only if they share that name."""
    sentences, between = scene.lexicon.sentences, scene.message.between
    near = [each for each in scene.labels if abs(mention.start - each.end) < NEAR]
    if before := [each for each in near if between(each, mention, sentences.label_gap)]:
        return [label.slot for label in before if label.end == before[-1].end]
    return [each.slot for each in near if between(mention, each, sentences.label_gap_after)]


def unplaced(scene: Scene, claims: Sequence[Claim]) -> list[Mention]:
    """Values that no slot took, since several go by the name that was used: "the amount is $50"."""
    free = (place[0] for place in scene.places if not any(overlap(place[0], claim.span) for claim in claims))
    return [each for each in free if len(named_for(each, scene)) > 1 and not scene.message.clause_of(each).is_question]


def _replaced_by(mention: Mention, scene: Scene) -> list[str]:
    """In "4, not 3" and "5천이 아니라 3천", the slot that holds the value which is denied."""
    if mention.kind == "enum" or not scene.says_change:
        return []
    denied = [each for place in scene.places for each in place if scene.message.is_negated(each)][:2]
    stored = {name: scene.situation.slots.get(name) for name in _of_types(QUANTITY_TYPES, scene)}
    return [
        name
        for name, value in stored.items()
        if value is not None and any(read_mention(each, scene.slots[name], scene.setting) == value for each in denied)
    ]


def cued_for(mention: Mention, scene: Scene) -> Iterator[str]:
    """Slots that the words around a value point to: "4 people", "born on", "3년 일했어요"."""
    around = scene.around(mention)
    for key, names in scene.catalog.by_role.items():
        role = scene.lexicon.roles.get(key)
        if not role or not role.cue or FREE_TEXT_TYPES.intersection(role.types):
            continue
        may_be_bare = role.needs_cue or "integer" in role.types
        if (mention.kind != "number" or may_be_bare) and role.cue.search(around) and not _rules_out(role, around):
            yield from names[:MOST_RIVALS]
    if "quantity" in scene.catalog.by_role and _counts_a_choice(mention, scene):
        yield from scene.catalog.by_role["quantity"][:MOST_RIVALS]
    if (numbers := _of_types(NUMBER_TYPES, scene)) and (nouns := _nouns_counted(mention, around, scene)):
        stem = scene.lexicon.topics.stem
        yield from (name for name in numbers if nouns & set(map(stem, WORD.findall(wording_of(scene.slots[name])))))


def has_cued_value(span: Span, scene: Scene) -> bool:
    """The "2 people" of "I have 2 people tomorrow" shows that the sentence is about the matter at hand."""
    return any(any(cued_for(place[0], scene)) for place in scene.places if overlap(place[0], span))


def _counts_a_choice(mention: Mention, scene: Scene) -> bool:
    """As in "2 posters" and "아메리카노 두 잔"."""
    if not isinstance(mention, Number) or mention.kind != "number" or mention.is_bare:
        return False
    choices = (place[0] for place in scene.places if isinstance(place[0], Chosen))
    return any(1 in (each.start - mention.end, mention.start - each.end) for each in choices)


def _nouns_counted(mention: Mention, around: str, scene: Scene) -> set[str]:
    """The stem of "rooms" in "2 rooms", of "days" in "two days", and of 박스 in "박스는 3개"."""
    topics, words = scene.lexicon.topics, []
    if mention.kind == "duration":
        words = WORD.findall(scene.text_of(mention))[-1:]
    elif mention.kind == "number":
        words = [found[1] for pattern in (COUNTED, topics.subject) if (found := pattern.search(around))]
    return {topics.stem(word) for word in words if not scene.lexicon.sentences.is_plain(word)}


def _suits(mention: Mention, name: str, scene: Scene) -> bool:
    """For instance, "I have 1 question" gives no number of guests, and "I'm busy today" gives no date of birth."""
    roles = scene.roles_of(name)
    if isinstance(mention, Amount) and scene.slots[name].value_type in NUMBER_TYPES:
        return "money" not in scene.catalog.by_type
    if isinstance(mention, Day) and mention.is_relative and any(role.needs_cue for role in roles):
        return scene.is_explained
    around, counts_something = scene.around(mention), isinstance(mention, Number) and not mention.is_bare
    is_uncued = any(role.cue and not role.cue.search(around) for role in roles)
    return not (counts_something and is_uncued) and not any(_rules_out(role, around) for role in roles)


def _rules_out(role: Role, around: str) -> bool:
    return role.never is not None and role.never.search(around) is not None


def _fitting(mention: Mention, scene: Scene) -> Iterator[str]:
    """Slots that could take a value which nothing points to."""
    if isinstance(mention, Chosen):
        if not mention.doubt and not scene.lexicon.sentences.adverb.search(scene.text_of(mention)):
            yield mention.slot
        return
    is_bare = isinstance(mention, Position) or (isinstance(mention, Number) and mention.is_bare)
    numbers = (name for name in _of_types(NUMBER_TYPES, scene) if name in scene.situation.slots)
    if is_bare and (scene.is_amending or (scene.is_correcting and scene.is_explained)):
        yield from filter(None, (scene.last_filled, *(numbers if mention.kind == "number" else ())))
    elif mention.kind == "number" and scene.is_amending:  # "actually 3 cars"
        yield from (name for name in numbers if name == scene.last_filled and _suits(mention, name, scene))
    if mention.kind not in ("number", "enum"):
        yield from (name for name in _of_types([mention.kind], scene) if _needs_no_cue(name, mention, scene))
    elif is_bare and mention.kind == "number":
        for key, names in scene.catalog.by_role.items():
            if (
                (role := scene.lexicon.roles.get(key))
                and role.hint
                and role.hint.search(around := scene.around(mention))
                and not _rules_out(role, around)
            ):
                yield from names[:MOST_RIVALS]


def _needs_no_cue(name: str, mention: Mention, scene: Scene) -> bool:
    if FULL_MARKS.fullmatch(scene.text_of(mention)):
        return scene.says_change
    if isinstance(mention, Day) and mention.is_relative and scene.slots[name].max == "today":
        return name in scene.situation.slots and scene.says_change and scene.is_explained
    if not any(role.needs_cue for role in scene.roles_of(name)):
        # In passing, an amount is more often a price than the answer to a question that is still far off.
        is_far_off = scene.asking and name not in scene.node.collect_slots and name not in scene.situation.slots
        return not (mention.kind == "money" and is_far_off and len(scene.places) == 1 and not scene.is_explained)
    if mention.kind == "duration" and any(0 <= place[0].start - mention.end <= 1 for place in scene.places):
        return False  # a rate: "한 달 300"
    if name in scene.situation.slots:
        return scene.is_correcting and not scene.message.unexplained(scene.spans, scene.message.clause_of(mention))
    return name in scene.node.collect_slots


def _codes_asked_next(mention: Mention, scene: Scene) -> Iterator[str]:
    """In "홍길동 900115", the digits are for the next question. In an address they may be the house's number."""
    if mention.end - mention.start >= SHORTEST_CODE and not scene.is_explained and scene.asked_type != "address":
        names = _of_types(["date", "postal_code"], scene)
        yield from (name for name in names if name in scene.node.collect_slots and name not in scene.situation.slots)


def _of_types(types: Sequence[ValueType], scene: Scene) -> list[str]:
    names = [name for kind in types for name in scene.catalog.by_type.get(kind, [])]
    return names if len(names) <= MOST_RIVALS else []

"""Whether a quantity answers a slot, or is said of something else: "I have 2 kids", "my flight is at 6"."""

from scenarist.dialog.language.filling.claims import Ground
from scenarist.dialog.language.filling.grounds import has_cued_value
from scenarist.dialog.language.grammar.mentions import Mention
from scenarist.dialog.language.grammar.money import period_of
from scenarist.dialog.language.grammar.numbers import Number
from scenarist.dialog.language.message import WORD, Stretch
from scenarist.dialog.language.scene import Scene


def is_remark(mention: Mention, name: str, ground: Ground, scene: Scene) -> bool:
    """It is one if the words around it state something, and none of them has to do with the slot."""
    slot, topics, message = scene.slots[name], scene.lexicon.topics, scene.message
    if mention.end - mention.start == len(message.text):
        return False
    if not (slot.label or slot.question or scene.stems_of(name)):
        return False  # of a slot that says nothing of itself, nobody can tell what is beside its point
    is_beside_a_name = scene.asked_type == "person_name" and len(message.unexplained(scene.spans)) == 1
    if is_beside_a_name and "birth" in scene.catalog.roles_of(name):
        return False  # the 은 of "김지은 950102" marks no subject
    part, rest = _part_around(mention, scene), message.without(place[0] for place in scene.places)
    text = " ".join(f"{rest[part.start : mention.start]}#{rest[mention.end : part.end]}".split()).strip(" .,!?~")
    if topics.another.search(text):
        return True
    if ground >= Ground.CUED or text == "#":
        return False
    if (subject := topics.subject.search(text)) and _is_foreign(subject[1], name, scene):
        return True
    return _states_something_else(text, mention, name, scene) and not has_cued_value(part, scene)


def _states_something_else(text: str, mention: Mention, name: str, scene: Scene) -> bool:
    topics, is_foreign = scene.lexicon.topics, _is_foreign(text, name, scene)
    if not is_foreign and scene.stems(text, name):
        return False  # it has one of the slot's own words
    is_count = mention.kind == "number" and scene.slots[name].value_type not in ("date", "time")
    if is_count and topics.not_a_count.search(text):
        return True
    if not (is_foreign or _is_unasked_rate(mention, name, scene)) or topics.wish.search(text):
        return False
    is_bare = isinstance(mention, Number) and mention.kind == "number" and mention.is_bare
    is_numbered = is_bare and name == scene.asking and scene.stems(text.partition("#")[0], name)  # "route 9"
    return bool(is_numbered or topics.statement.search(text))


def _is_foreign(text: str, name: str, scene: Scene) -> bool:
    """Whether it has telling words, and none of them is one of the slot's own."""
    if not (stems := scene.stems(text, name)):
        return False
    names_the_role = any(role.label.fullmatch(word) for role in scene.roles_of(name) for word in WORD.findall(text))
    return not names_the_role and stems.isdisjoint(scene.stems_of(name))


def _is_unasked_rate(mention: Mention, name: str, scene: Scene) -> bool:
    """Such as "$90 a month", where one sum is asked for."""
    slot, periods = scene.slots[name], scene.lexicon.money.period_after.values()
    is_one_sum = slot.value_type == "money" and not period_of(slot, scene.lexicon) and not scene.roles_of(name)
    return is_one_sum and any(scene.message.after(mention, period) for period in periods)


def _part_around(mention: Mention, scene: Scene) -> Stretch:
    """Each half of "I finish at 4 so 5 is good" is about its own thing."""
    message, joint = scene.message, scene.lexicon.topics.joint
    start, end = message.clause_of(Stretch(mention.start, mention.start + 1)).start, message.clause_of(mention).end
    following = joint.search(message.text, mention.end, end)
    starts = [found.end() for found in joint.finditer(message.text, start, mention.start)]
    return Stretch(max([start, *starts]), following.start() if following else end)

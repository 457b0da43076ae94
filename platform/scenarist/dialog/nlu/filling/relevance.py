"""Whether a quantity answers a slot, or is said of something else: "I have 2 kids", "my flight is at 6"."""

from scenarist.dialog.nlu.filling.claims import Claim, Ground
from scenarist.dialog.nlu.filling.grounds import COUNTED, has_cued_value
from scenarist.dialog.nlu.grammar.choices import Chosen
from scenarist.dialog.nlu.grammar.mentions import Mention
from scenarist.dialog.nlu.grammar.money import period_of
from scenarist.dialog.nlu.grammar.numbers import is_bare_number
from scenarist.dialog.nlu.message import WORD, Stretch
from scenarist.dialog.nlu.scene import Scene


def is_chance(claim: Claim, claims: list[Claim], scene: Scene) -> bool:
    """Whether a lone value that nobody asked for or named may be no more than a word of small talk."""
    if claim.ground in (Ground.ASKED, Ground.NAMED) or any(each.slot != claim.slot for each in claims):
        return False
    message, talk, clause = scene.message, scene.lexicon.talk, scene.message.clause_of(claim.span)
    is_stored, rest = claim.slot in scene.situation.slots, message.without([claim.span, *scene.labels])
    if scene.asks_to_change or not (scene.asking or is_stored):  # an opening message is there to bring values
        return False
    foreign = scene.stems(rest[clause.start : clause.end], claim.slot) - scene.stems_of(claim.slot)
    if claim.ground is Ground.CUED:
        return is_stored and len(foreign) > 1  # one of them may be the cue
    opening = talk.verdict(message.clauses[0].words.split()[0], "")
    is_only_a_choice = isinstance(claim.span, Chosen) and scene.is_explained
    if talk.unsure.search(clause.words) or (opening == "yes" and not (is_only_a_choice or message.says(talk.hedge))):
        return True
    # The plainer the wish, the more words it may come with.
    is_wanted = scene.lexicon.topics.wish.search(clause.words) or talk.choosing.search(clause.words)
    return len(foreign) > (2 if is_wanted else 1 if opening == "no" and is_stored else 0)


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
    is_spelled = mention.kind not in ("date", "time") and not any(map(str.isdigit, scene.text_of(mention)))
    if is_foreign and is_spelled and not COUNTED.fullmatch(text):
        return True  # sayings are full of numbers, but spell them out
    is_asked_number = is_bare_number(mention) and name == scene.asking
    is_numbered = is_asked_number and scene.stems(text.partition("#")[0], name)  # "route 9"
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

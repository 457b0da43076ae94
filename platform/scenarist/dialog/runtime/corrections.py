"""Whether an answer may still be changed, and how far back the change sends the conversation."""

from collections.abc import Iterable

from msgspec.structs import replace

from scenarist.dialog.format.actions import Say
from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.conditions import comparisons
from scenarist.dialog.runtime.compiled import CompiledNode
from scenarist.dialog.runtime.dependencies import may_change_world
from scenarist.dialog.runtime.history import has_come_back
from scenarist.dialog.runtime.rules import Check
from scenarist.dialog.runtime.state import Frame, SealReason, Visit
from scenarist.dialog.runtime.step import Decision, GoingBack, Step


def why_final(step: Step, name: str, old: SlotValue | None, new: SlotValue | None) -> SealReason | None:
    """Why the slot can no longer change, if a sealed node depended on it."""
    frame, depends = step.frame, step.compiled.dependencies
    if frame.seal is None or origin_of(frame, name) is not None or _is_asked_afresh(step, name):
        return None
    nodes = list(frame.seal.nodes)
    for index, at in enumerate(map(step.compiled.node, nodes)):
        acts = (read for action, read in zip(at.node.actions, at.action_fields, strict=True) if type(action) is not Say)
        if any(f"slots.{name}" in read for read in acts) or _turns(step, (*at.global_rules, *at.rules), name, old, new):
            return frame.seal.why
        if at.consents and name in depends.sent and _showing(step, nodes[: index + 1], name):
            return frame.seal.why
    return None


def why_no_restart(frame: Frame) -> SealReason | None:
    """Starting again would lead to the same call."""
    is_final = frame.seal and frame.seal.why != "too_far_back" and not has_come_back(frame)
    return frame.seal.why if frame.seal and is_final else None


def origin_of(frame: Frame, name: str) -> int | None:
    """The visit in which the slot got its value, or was skipped. None if that is sealed."""
    return next((index for index, visit in reversed([*enumerate(frame.visits)]) if _gave(visit, name)), None)


def was_skipped(frame: Frame, name: str) -> bool:
    """Whether it is empty by the user's choice, and not because an action cleared it."""
    since = frame.visits[origin_of(frame, name) or 0 :]
    return name in frame.passed and not any(f"slots.{name}" in visit.undo for visit in since)


def going_back(step: Step) -> Decision | None:
    """The move that the corrections so far call for. It waits until no slot is retracted."""
    frame = step.frame
    if not (step.corrected or frame.corrected):
        return None
    frame.corrected = step.corrected | frame.corrected
    if frame.retracted:
        return None
    step.corrected = {name: old for name, old in frame.corrected.items() if frame.slots.get(name) != old}
    frame.corrected = {}
    rerouted, redone = set[int](), set[int]()
    for name, old in step.corrected.items():
        origin = origin_of(frame, name)
        if origin is not None:
            visit = _corrected(frame.visits[origin], name, old, frame.slots.get(name))
            frame.visits = (*frame.visits[:origin], visit, *frame.visits[origin + 1 :])
        for index in range(origin or 0, len(frame.visits)):
            rerouted.update([index] if _would_route_otherwise(step, index, name, old) else [])
            redone.update(_to_redo(step, index, name, origin or 0))
    if not (affected := rerouted | redone):
        return None
    step.going_back = GoingBack(min(affected), min(redone, default=len(frame.visits)))
    target = step.compiled.node(frame.visits[min(affected)].node)
    why = step.because("went_back", target=target.label, labels=step.labels(step.corrected))
    return Decision("move", 3, "correction", why, target.name)


def resume_retraction(step: Step) -> None:
    """A detour puts off the question for a retracted slot, until it comes back or would depend on the answer."""
    frame, at = step.frame, step.at
    passed = (*(frame.seal.nodes if frame.seal else ()), *(visit.node for visit in frame.visits))
    read = at.fields | {f"slots.{name}" for name in at.node.collect_slots}
    if at.name in passed or read & frame.unsettled or any(map(may_change_world, at.node.actions)):
        frame.on_detour = False


def _gave(visit: Visit, name: str) -> bool:
    return name in visit.assigned or any(name in answer.slots for answer in visit.answers)


def _corrected(visit: Visit, name: str, old: SlotValue | None, new: SlotValue | None) -> Visit:
    """The visit as if it had been given the new value."""
    undo = {f"slots.{name}": old if name in visit.assigned else None, f"passed.{name}": None} | visit.undo
    if name in visit.assigned:
        return replace(visit, assigned=visit.assigned | {name: new}, undo=undo)
    answers = list(visit.answers)
    last = max(index for index, answer in enumerate(answers) if name in answer.slots)
    answers[last] = replace(answers[last], slots=answers[last].slots | {name: new})
    return replace(visit, answers=tuple(answers), undo=undo)


def _would_route_otherwise(step: Step, index: int, name: str, old: SlotValue | None) -> bool:
    visit = step.frame.visits[index]
    at = step.compiled.node(visit.node)
    rules = (*at.global_rules, *(at.rules if visit.tried_rules else ()))
    return _turns(step, rules, name, old, step.frame.slots.get(name))


def _turns(step: Step, rules: Iterable[Check], name: str, old: SlotValue | None, new: SlotValue | None) -> bool:
    """Whether some comparison in the rules may come out otherwise."""
    field, zone = f"slots.{name}", step.compiled.zone
    for rule in (rule for rule in rules if field in rule.fields and old != new):
        for each in (each for each in comparisons(rule.condition) if field in (each.field, each.value_of)):
            if each.value_of or rule.holds_for({field: old}, zone, each) != rule.holds_for({field: new}, zone, each):
                return True
    return False


def _to_redo(step: Step, index: int, name: str, origin: int) -> list[int]:
    """The visit, if its actions read the slot. For a yes that no longer counts, also those that showed the slot."""
    visits = step.frame.visits
    at, is_current = step.compiled.node(visits[index].node), index == len(visits) - 1
    run = at.action_fields[: step.frame.actions_done] if is_current else at.action_fields
    redo = [index] if any(f"slots.{name}" in read for read in run) else []
    if not at.consents or name in at.consents:
        return redo
    way = [visit.node for visit in visits[origin : index + 1]]
    showing = [index - back for back in _showing(step, way, name)]
    if not step.compiled.dependencies.consents.isdisjoint(visits[index].given):
        return redo + ([index, *showing] if _is_stale(step, at, name, bool(showing)) else [])
    return redo + [each for each in showing if is_current and each != index]


def _showing(step: Step, way: list[str], name: str) -> list[int]:
    """How far before the way's last node each node is that showed the slot for that one's question."""
    depends = step.compiled.dependencies
    nodes = reversed(depends.lead_up(way))
    return [back for back, node in enumerate(nodes) if name in depends.slots_behind(depends.shown(node))]


def _is_stale(step: Step, at: CompiledNode, name: str, was_shown: bool) -> bool:
    """A confirmation that is open covers the change, unless the value leaves the conversation."""
    depends, root = step.compiled.dependencies, step.turn.catalog.root.document
    is_delivered = bool(step.scenario.deliver_to or root.deliver_to)
    is_covered = bool(step.at.consents) and step.at is not at and not is_delivered and name not in depends.sent
    return (was_shown and not is_covered) or name in depends.released_by(at.name)


def _is_asked_afresh(step: Step, name: str) -> bool:
    """Whether the author's route has led back to the slot's question or confirmation, as after a refused payment."""
    frame, depends = step.frame, step.compiled.dependencies
    again = (step.compiled.node(each.node) for each in frame.visits if frame.seal and each.node in frame.seal.nodes)
    return any(name in at.node.collect_slots or (at.consents and name in depends.released_by(at.name)) for at in again)

"""The path that a conversation took, and where on it a correction sends the conversation back to."""

from dataclasses import replace

from scenarist.dialog.format.scenario import BUILT_IN_INTENTS
from scenarist.dialog.runtime.compiled import CompiledNode
from scenarist.dialog.runtime.state import Visit
from scenarist.dialog.runtime.step import Decision, Step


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
    way = [*(step.compiled.node(visit.node) for visit in frame.path), step.at]
    if (index := _first_affected(step, way)) is None:
        return None
    index = _first_needed(step, way, index)
    # A yes about the old values must not count on another branch.
    kept = {name for at in way[:index] for name in at.consents}
    consents = [name for at in way[index:] for name in at.consents if name not in kept]
    why = step.because("went_back", target=way[index].label, labels=step.labels(step.corrected))
    return Decision("move", 3, "correction", why, way[index].name, consents)


def leave(step: Step, decision: Decision) -> None:
    """Adds the node to the path. A detour puts corrections off, and coming back to the path takes them up again."""
    frame, scope, put_off = step.frame, step.scope, {}
    if decision.step == 2 or decision.decided_by == "timer" or step.fallback or scope.intent in BUILT_IN_INTENTS:
        put_off = frame.retracted | step.corrected | frame.corrected
        frame.retracted, frame.corrected = {}, {}
    here = Visit(frame.node, decision.step >= 5, frame.node_turns, scope.intent, scope.dialog_act, put_off)
    path = (*frame.path, here)
    cut = next((index for index, visit in enumerate(path) if visit.node == decision.target), len(path))
    frame.path = path[:cut]
    for name, old in (each for visit in reversed(path[cut:]) for each in visit.put_off.items()):
        if name in frame.slots or name in frame.passed:
            frame.corrected = frame.corrected | {name: old}
        elif any(name in step.scenario.nodes[visit.node].collect_slots for visit in frame.path):
            frame.retracted[name] = old


def _first_affected(step: Step, way: list[CompiledNode]) -> int | None:
    """The place on the path of the earliest node whose action read a corrected slot, or whose route would differ."""
    fields, path = {f"slots.{name}" for name in step.corrected}, step.frame.path
    for index, (visit, at, following) in enumerate(zip(path, way, way[1:], strict=False)):
        rules = at.rules if visit.by_rules else [r for r in at.global_rules if r.transition.target == following.name]
        if any(fields & read for read in at.action_fields):
            return index
        if any(fields & rule.fields for rule in rules):
            scope = replace(step.scope, node_turns=visit.node_turns, intent=visit.intent, dialog_act=visit.dialog_act)
            otherwise = (at.node.default_next or at.successor) if visit.by_rules else None
            if next((rule.transition.target for rule in rules if rule.holds(scope)), otherwise) != following.name:
                return index
    already_run = step.at.action_fields[: step.frame.actions_done]
    return len(path) if any(fields & read for read in already_run) else None


def _first_needed(step: Step, way: list[CompiledNode], index: int) -> int:
    """Further back, if the nodes to be passed again read a required slot that has been cleared since it was asked."""
    for earlier in reversed(range(index)):
        required = (name for name in way[earlier].node.collect_slots if step.scenario.slots[name].required)
        lost = {f"slots.{name}" for name in required if name not in step.frame.slots}
        if any(lost & read for at in way[index:] for read in (*at.action_fields, *(rule.fields for rule in at.rules))):
            index = earlier
    return index

"""The path that a conversation took, and where on it a correction sends the conversation back to."""

from dataclasses import replace

from scenarist.dialog.format.scenario import BUILT_IN_INTENTS
from scenarist.dialog.runtime.compiled import CompiledNode
from scenarist.dialog.runtime.state import Visit
from scenarist.dialog.runtime.step import Decision, Step
from scenarist.dialog.wording.scope import Scope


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
    if (index := _first_affected(step)) is None:
        return None
    way = [*(step.compiled.node(visit.node) for visit in frame.path), step.at]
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
    path = (
        *frame.path,
        Visit(frame.node, decision.step >= 5, frame.node_turns, scope.intent, scope.dialog_act, put_off),
    )
    cut = next((index for index, visit in enumerate(path) if visit.node == decision.target), len(path))
    frame.path = path[:cut]
    for name, old in (each for visit in reversed(path[cut:]) for each in visit.put_off.items()):
        if name in frame.slots or name in frame.passed:
            frame.corrected = frame.corrected | {name: old}
        elif any(name in step.scenario.nodes[visit.node].collect_slots for visit in frame.path):
            frame.retracted[name] = old


def _first_affected(step: Step) -> int | None:
    """The place on the path of the earliest node whose action read a corrected slot, or whose route would differ."""
    fields, path = {f"slots.{name}" for name in step.corrected}, step.frame.path
    for index, visit in enumerate(path):
        at = step.compiled.node(visit.node)
        if any(fields & read for read in at.action_fields):
            return index
        if visit.by_rules and any(fields & rule.fields for rule in at.rules):
            now = replace(step.scope, node_turns=visit.node_turns, intent=visit.intent, dialog_act=visit.dialog_act)
            if _exit(at, now) != _exit(at, replace(now, slots=now.slots | step.corrected)):
                return index
    already_run = step.at.action_fields[: step.frame.actions_done]
    return len(path) if any(fields & read for read in already_run) else None


def _first_needed(step: Step, way: list[CompiledNode], index: int) -> int:
    """Further back, if the nodes to be passed again read a required slot that has been cleared since it was asked."""
    for earlier in reversed(range(index)):
        asked = way[earlier].node.collect_slots
        lost = {
            f"slots.{name}" for name in asked if name not in step.frame.slots and step.scenario.slots[name].required
        }
        if any(lost & read for at in way[index:] for read in (*at.action_fields, *(rule.fields for rule in at.rules))):
            index = earlier
    return index


def _exit(at: CompiledNode, scope: Scope) -> str | None:
    rule = next((rule for rule in at.rules if rule.holds(scope)), None)
    return (rule.transition.target or f"({rule.transition.action})") if rule else at.node.default_next

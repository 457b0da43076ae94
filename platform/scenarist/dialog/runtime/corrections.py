"""Where a correction sends the conversation back to."""

from dataclasses import replace

from scenarist.dialog.runtime.compiled import CompiledNode
from scenarist.dialog.runtime.step import Step
from scenarist.dialog.wording.scope import Scope


def node_to_revisit(step: Step) -> str | None:
    """The earliest node whose action read a corrected slot, or whose route would now differ."""
    fields = {f"slots.{name}" for name in step.corrected}
    for visit in step.frame.path:
        at = step.compiled.node(visit.node)
        if any(fields & read for read in at.action_fields):
            return visit.node
        if visit.by_rules and any(fields & rule.fields for rule in at.rules):
            now = replace(step.scope, node_turns=visit.node_turns, intent=visit.intent, dialog_act=visit.dialog_act)
            if _exit(at, now) != _exit(at, replace(now, slots=now.slots | step.corrected)):
                return visit.node
    already_run = step.at.action_fields[: step.frame.actions_done]
    return step.at.name if any(fields & read for read in already_run) else None


def _exit(at: CompiledNode, scope: Scope) -> str | None:
    rule = next((rule for rule in at.rules if rule.holds(scope)), None)
    return (rule.transition.target or f"({rule.transition.action})") if rule else at.node.default_next

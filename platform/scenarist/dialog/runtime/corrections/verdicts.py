"""Which confirmations were given for a value that has changed. A verdict is a yes or no, a choice or an intent."""

from collections.abc import Sequence, Set

from msgspec.structs import replace

from scenarist.dialog.runtime.compiled import CompiledNode
from scenarist.dialog.runtime.dependencies import may_change_world
from scenarist.dialog.runtime.state import Visit
from scenarist.dialog.runtime.step import Step


def without_stale_verdicts(step: Step, visits: Sequence[Visit], changed: Set[str]) -> list[Visit]:
    """A yes is asked again, and so is any other verdict on what has changed, unless it only steered a loop."""
    depends, way, kept = step.compiled.dependencies, [visit.node for visit in visits], []
    for index, visit in enumerate(visits):
        at = step.compiled.node(visit.node)
        stale = bool(visit.answers) and any(is_stale(step, way[: index + 1], name) for name in changed)
        doubtful = ((depends.verdicts(at.name) if stale else set(at.consents)) & visit.given.keys()) - changed
        is_doubted = bool(doubtful) if at.node.collect_slots else stale
        if is_doubted and not _only_steers(step, visits, index, changed):
            visit = visit.without(doubtful) if at.node.collect_slots else replace(visit, answers=())
        kept.append(visit)
    return kept


def may_confirm(step: Step, at: CompiledNode) -> bool:
    return bool(step.compiled.dependencies.verdicts(at.name)) or (not at.node.collect_slots and bool(at.rules))


def is_answered(step: Step, visit: Visit, but: str) -> bool:
    if not step.scenario.nodes[visit.node].collect_slots:
        return bool(visit.answers) and visit is not step.frame.visits[-1]
    return bool((step.compiled.dependencies.verdicts(visit.node) - {but}) & visit.given.keys())


def showing(step: Step, way: list[str], name: str) -> list[int]:
    """How far before the way's last node each node is that showed the slot for that one's question."""
    depends = step.compiled.dependencies
    nodes = reversed(depends.lead_up(way))
    return [back for back, node in enumerate(nodes) if name in depends.slots_behind(depends.shown(node))]


def is_stale(step: Step, way: list[str], name: str) -> bool:
    """Whether the answer at the way's last node was given for the slot's old value.

    Unless the value leaves the conversation, only a yes goes stale, and a confirmation that is open covers it.
    """
    depends, root, node = step.compiled.dependencies, step.turn.catalog.root.document, way[-1]
    if not may_confirm(step, step.compiled.node(node)):
        return False
    is_yes = depends.asks_for_yes(node)
    leaves = name in depends.sent or bool(step.scenario.deliver_to or root.deliver_to)
    is_covered = bool(step.at.consents) and step.at.name != node
    if showing(step, way, name) and (leaves or (is_yes and not is_covered)):
        return True
    return is_yes and name in depends.released_by(node)


def _only_steers(step: Step, visits: Sequence[Visit], index: int, changed: Set[str]) -> bool:
    """Whether no changing call can follow the answer before its own question comes again, or after a no, any yes."""
    depends, at = step.compiled.dependencies, step.compiled.node(visits[index].node)
    later = [visit.node for visit in visits[index + 1 :]]
    is_no = bool(at.consents) and all(visits[index].given.get(name) != "yes" for name in at.consents)
    routing = depends.slots_behind(field for rule in at.rules for field in rule.fields)
    if not later or not (is_no or at.name in later) or routing & changed or any(map(may_change_world, at.node.actions)):
        return False
    return not depends.may_call(later[0], depends.asks_for_yes if is_no else at.name.__eq__)

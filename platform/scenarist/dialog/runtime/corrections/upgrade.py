"""A session that 0.1.0 stored has a bare path, which does not say what its visits stored."""

from scenarist.dialog.runtime.compiled import CompiledNode, CompiledScenario
from scenarist.dialog.runtime.corrections.history import seal
from scenarist.dialog.runtime.dependencies import may_change_world
from scenarist.dialog.runtime.state import Answer, Frame, Visit


def upgrade(frame: Frame, compiled: CompiledScenario) -> None:
    """What cannot be undone is sealed."""
    for node, _, node_turns, intent, dialog_act, *put_off in (*frame.path, [frame.node, False, 0, None, None]):
        at = compiled.node(node)
        answers = (Answer(node_turns, {}, intent, dialog_act),) if node_turns > 1 and not at.node.collect_slots else ()
        frame.visits += (
            Visit(node, answers, undo=dict.fromkeys(f"slots.{name}" for name in at.consents), tried_rules=True),
        )
        for name, old in (put_off[0] if put_off else {}).items():
            if name in frame.slots:
                frame.corrected = frame.corrected | {name: old}
            else:
                frame.retracted[name], frame.on_detour = old, True
        run = len(at.node.actions) if node_turns else frame.actions_done
        if any(map(may_change_world, at.node.actions[:run])):
            seal(frame, "maybe_gone_through")
        elif _adds_up(at, run):
            seal(frame, "too_far_back")
    frame.path = ()


def _adds_up(at: CompiledNode, run: int) -> bool:
    return any(action.writes.keys() & action.reads for action in at.node.actions[:run])

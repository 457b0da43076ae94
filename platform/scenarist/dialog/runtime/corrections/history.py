"""What each visit to a node heard, said and stored, so that a correction can undo it. A seal makes it final."""

from collections.abc import Iterator
from typing import Any
from zlib import crc32

from msgspec.structs import replace

from scenarist.dialog.format.scenario import BUILT_IN_INTENTS
from scenarist.dialog.runtime.events import MessageSent, RoutingStep
from scenarist.dialog.runtime.rich.plain_text import whole_text
from scenarist.dialog.runtime.state import Answer, Frame, Seal, SealReason, State, Visit
from scenarist.dialog.runtime.step import Decision, Step

SPARE_VISITS = 100  # kept beyond one for each node, so that a loop does not grow the state for ever
MAX_ANSWERS = 100  # in one visit


def begin_visit(step: Step) -> None:
    frame = step.frame
    if len(frame.visits) >= len(step.scenario.nodes) + SPARE_VISITS:
        seal(frame, "too_far_back", SPARE_VISITS // 2)
    frame.visits += (Visit(frame.node),)


def record(step: Step, decision: Decision, said: list[MessageSent]) -> None:
    """Adds the step to the visit. That of a sealed node is not kept."""
    frame = step.frame
    if step.undo and len(step.turn.state.frames) > 1:
        share_undo(step.turn.state, {field: old for field, old in step.undo.items() if field.startswith("context.")})
    if not frame.visits:
        return
    visit, answer = frame.visits[-1], _answer(step, decision)
    visit = Visit(
        visit.node,
        (*visit.answers, answer) if answer else visit.answers,
        visit.said | {fingerprint(each) for each in said if each.kind == "message"} if step.is_news else visit.said,
        step.undo | visit.undo,
        {name: value for name, value in visit.assigned.items() if name not in step.answers} | step.assigned,
        visit.tried_rules or any(not each.is_global for each in step.tried),
        decision.outcome == "move" and is_detour(step, decision),
        visit.called,
    )
    frame.visits = (*frame.visits[:-1], visit)
    if len(visit.answers) > MAX_ANSWERS:
        seal(frame, "too_far_back")


def fingerprint(message: MessageSent) -> int:
    return crc32(f"{message.action_name} {whole_text(message)}".encode())


def is_detour(step: Step, decision: Decision) -> bool:
    """Whether the move leaves the node unfinished: for help, on a timer, or to give up."""
    if decision.decided_by == "timer" or step.fallback or step.scope.intent in BUILT_IN_INTENTS:
        return True
    return step.scope.intent is not None and (decision.step == RoutingStep.GLOBAL or bool(step.missing()))


def seal(frame: Frame, why: SealReason, count: int | None = None) -> None:
    """Makes the first `count` visits final, or all of them."""
    before = frame.seal.nodes if frame.seal else ()
    passed = [visit.node for visit in frame.visits[:count]]
    # Trimming must not make an earlier call look harmless, unless the author's route has led back since.
    stands = frame.seal and why == "too_far_back" and not has_come_back(frame)
    undo = context_before(frame, count) if why == "too_far_back" else {}
    nodes = tuple(dict.fromkeys((*before, *passed)))
    frame.seal = Seal(frame.seal.why if frame.seal and stands else why, nodes, undo)
    frame.visits = frame.visits[len(passed) :]


def context_before(frame: Frame, count: int | None = None) -> dict[str, Any]:
    """The context fields that the first `count` visits changed, or all of them, with their first values."""
    undos = [*(visit.undo for visit in reversed(frame.visits[:count])), frame.seal.undo if frame.seal else {}]
    return {field: old for undo in undos for field, old in undo.items() if field.startswith("context.")}


def seal_callers(state: State, why: SealReason) -> None:
    """The active scenario has changed the world, and so have those that called it."""
    for frame in _call_chain(state):
        seal(frame, why)


def has_come_back(frame: Frame) -> bool:
    """Whether the author's route has led back to a sealed node, which starts its task afresh."""
    return frame.seal is not None and any(visit.node in frame.seal.nodes for visit in frame.visits)


def share_undo(state: State, undo: dict[str, Any]) -> None:
    """Going back in a caller also undoes what the scenario that it called put in the context."""
    _, *callers = _call_chain(state)
    for frame in callers:
        if frame.visits:
            _amend(frame, undo=undo | frame.visits[-1].undo)
    for frame in state.frames[: -1 - len(callers)]:
        if any(undo.keys() & visit.undo.keys() for visit in frame.visits):
            seal(frame, "too_far_back")  # undoing it would also undo the work of the scenario that interrupted


def keep_called(caller: Frame, called: Frame, consents: frozenset[str]) -> None:
    """If a correction has the scenario called again, it need not ask everything again."""
    if caller.visits:
        visit = caller.visits[-1]
        given = {name: value for each in called.visits for name, value in each.given.items() if name not in consents}
        said = visit.said.union(*(each.said for each in called.visits))
        _amend(caller, called=visit.called | {called.scenario: given}, said=said)


def _amend(frame: Frame, **changes: Any) -> None:
    frame.visits = (*frame.visits[:-1], replace(frame.visits[-1], **changes))


def _call_chain(state: State) -> Iterator[Frame]:
    for frame in reversed(state.frames):
        yield frame
        if not frame.called:
            return


def _answer(step: Step, decision: Decision) -> Answer | None:
    """None for input that changed nothing, such as a side question."""
    if step.heard is None or not (step.answers or step.undo or step.actions or decision.outcome != "stay"):
        return None
    if decision.decided_by == "correction" or (step.fallback and not step.answers):
        return Answer(step.frame.node_turns, step.answers) if step.answers else None
    return Answer(step.frame.node_turns, step.answers, step.heard.intent, step.heard.dialog_act)

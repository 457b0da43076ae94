"""What another revision would have done with a logged session."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from scenarist.dialog.checks.renaming import Renaming, renaming_between
from scenarist.dialog.checks.rerun import Rerun, read_turn
from scenarist.dialog.format.tests import Status
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import Event, RouteChosen
from scenarist.dialog.runtime.state import State


class FinalState(NamedTuple):
    status: Status
    end_reason: str | None
    scenario: str | None
    node: str | None


class Question(NamedTuple):
    """What the session never answered: a slot, an endpoint, or else the node's message."""

    slot: str | None = None
    endpoint: str | None = None


@dataclass(frozen=True, slots=True)
class Replay:
    verdict: Literal["same", "changed", "unanswered"]
    before: FinalState
    after: FinalState
    """If it is `unanswered`, where it would stand at the question."""
    routes: list[RouteChosen]
    """Every decision that the other revision makes."""
    was: RouteChosen | None = None
    would: RouteChosen | None = None
    """The decisions, logged and new, at the node where the two finally diverge."""
    question: Question | None = None


def replay(turns: Sequence[Sequence[Event]], pinned: Catalog, draft: Catalog) -> Replay:
    """`turns` are the session's events, a list for each turn from the opening one. It ran on `pinned`."""
    renaming = renaming_between(pinned, draft)
    result = _replay(turns, pinned, draft, renaming)
    if not renaming.names:
        return result
    undone = renaming.undone
    return replace(result, before=_renamed(result.before, undone), was=result.was and undone.route(result.was))


def _replay(turns: Sequence[Sequence[Event]], pinned: Catalog, draft: Catalog, renaming: Renaming) -> Replay:
    """All of the result is in the draft's names."""
    renamed = [list(map(renaming.event, events)) for events in turns] if renaming.names else turns
    routes = [event for events in renamed for event in events if type(event) is RouteChosen]
    new = Rerun(list(map(read_turn, renamed)), pinned, draft).play()
    after, is_stuck = _outcome(new.state), bool(new.unknown_endpoint or (new.unused and not new.state.is_over))
    if not is_stuck and list(map(_decision, new.routes)) == list(map(_decision, routes)):
        return Replay("same", after, after, new.routes)
    old = Rerun(list(map(read_turn, turns)), pinned, pinned).play()
    before, parting = _renamed(_outcome(old.state), renaming), _parting(routes, new.routes)
    if endings := _different_endings(routes, new.routes):
        was, would = endings
        until = new.routes[: list(map(id, new.routes)).index(id(would)) + 1]
        return Replay("changed", _ending(was), _ending(would), new.routes, *_parting(routes, until))
    if is_stuck or (not new.state.is_over and (old.state.is_over or (not old.state.frames and new.state.frames))):
        asking = new.state.frames[-1].asking if new.state.frames and not new.unknown_endpoint else None
        return Replay("unanswered", before, after, new.routes, *parting, Question(asking, new.unknown_endpoint))
    if after == before:
        return Replay("same", before, after, new.routes)
    return Replay("changed", before, after, new.routes, *parting)


def _outcome(state: State) -> FinalState:
    frame = state.shown
    return FinalState(state.status, state.end_reason, frame.scenario if frame else None, frame.node if frame else None)


def _renamed(final: FinalState, renaming: Renaming) -> FinalState:
    return final._replace(node=renaming.name(final.scenario, "nodes", final.node))


def _ending(event: RouteChosen) -> FinalState:
    status: Status = "ended" if event.end_reason else "completed"
    return FinalState(status, event.end_reason, event.session_name, event.route.source)


def _decision(event: RouteChosen) -> tuple[str | None, ...]:
    return event.session_name, event.route.source, event.route.target, event.end_reason


def _different_endings(old: list[RouteChosen], new: list[RouteChosen]) -> tuple[RouteChosen, RouteChosen] | None:
    """A session may go on to other scenarios, so each one's ending is compared."""
    waiting = [each for each in old if each.state == "DONE"]
    for ending in (each for each in new if each.state == "DONE"):
        index = next((i for i, each in enumerate(waiting) if each.session_name == ending.session_name), None)
        if index is not None and _decision(logged := waiting.pop(index)) != _decision(ending):
            return logged, ending
    return None


def _parting(old: list[RouteChosen], new: list[RouteChosen]) -> tuple[RouteChosen | None, RouteChosen | None]:
    """The last node that the draft leaves in a way that the session did not."""
    logged = {_decision(each)[:2]: each for each in old}
    taken = set(map(_decision, old))
    for each in reversed(new):
        decision = _decision(each)
        if decision[:2] in logged and decision not in taken and each.route.decided_by != "slots_missing":
            return logged[decision[:2]], each
    return old[-1] if old else None, new[-1] if new else None

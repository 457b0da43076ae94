"""Where a conversation stands, as those who read a message need to know it."""

from datetime import datetime

from scenarist.dialog.format.slots import Slot
from scenarist.dialog.nlu.understanding import Situation
from scenarist.dialog.runtime.compiled import Catalog, CompiledScenario
from scenarist.dialog.runtime.state import Frame, State


def task_of(state: State) -> list[Frame]:
    """The active scenario and those that called it, which come first."""
    start = max((at for at, frame in enumerate(state.frames) if not frame.called), default=0)
    return state.frames[start:]


def asked_slot(catalog: Catalog, state: State) -> Slot | None:
    frame = state.active
    return catalog.scenarios[frame.scenario].scenario.slots.get(frame.asking or "") if frame else None


def addressee(catalog: Catalog, state: State, starts: str | None = None) -> tuple[CompiledScenario, Frame] | None:
    """The frame that would take a message: that of the scenario it `starts`, or else the active one."""
    if starts is None and state.frames:
        return catalog.scenarios[state.frames[-1].scenario], state.frames[-1]
    if starts is None and catalog.assistant:
        return None
    compiled = catalog.scenarios[starts or catalog.root.slug]
    return compiled, Frame(compiled.slug, compiled.scenario.entry_node)


def situation(compiled: CompiledScenario, frame: Frame, state: State, now: datetime) -> Situation:
    context = compiled.scenario.context | state.context
    local = now.astimezone(compiled.zone)
    return Situation(
        frame.node,
        frame.asking,
        frame.answers,
        context,
        local,
        frame.last_filled,
        frame.options,
        frame.page,
        tuple(frame.open_lists),
    )


def done_task(catalog: Catalog, state: State) -> Frame | None:
    """The one that ended last, if it made a call or was agreed to, and nothing has started since."""
    frame = None if state.frames else state.finished
    if frame is None or frame.scenario not in catalog.scenarios:
        return None
    scenario = catalog.scenarios[frame.scenario].scenario
    answers = [
        value for name, value in frame.slots.items() if name in scenario.slots and scenario.slots[name].type.is_consent
    ]
    is_agreed = answers[-1:] == ["yes"] and frame.node in scenario.nodes and scenario.nodes[frame.node].terminal
    return frame if is_agreed or (frame.seal and frame.seal.why == "gone_through") else None

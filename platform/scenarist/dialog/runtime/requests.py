"""Gives a message to whoever it is for: the running scenario, a waiting one, others in turn, or the assistant."""

from msgspec.structs import replace

from scenarist.dialog.format.scenario import CANCEL, END
from scenarist.dialog.nlu.targets import SCENARIO, name_of
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime import assistant
from scenarist.dialog.runtime.corrections import history
from scenarist.dialog.runtime.corrections.changes import going_back
from scenarist.dialog.runtime.early_names import hold_words
from scenarist.dialog.runtime.events import MessageReceived, MessageSent, StatementUpdated
from scenarist.dialog.runtime.executor import begin_step
from scenarist.dialog.runtime.files import answer_files, place_files
from scenarist.dialog.runtime.inputs import Message
from scenarist.dialog.runtime.offers import is_available, targets_in
from scenarist.dialog.runtime.situation import task_of
from scenarist.dialog.runtime.slots import take_message
from scenarist.dialog.runtime.stack import active_step, announce, fallback_step, queue, run_from, switch_to
from scenarist.dialog.runtime.state import Frame
from scenarist.dialog.runtime.step import Step, TurnRun

MAX_MISSES = 3
"""In a row, with no scenario running. The last of them starts the assistant's `fallback`."""
LONGEST_UNCLEAR = 300


def take_requests(turn: TurnRun, message: Message, received: MessageReceived) -> None:
    state, unclear = turn.state, turn.unclear
    heard, replies, later = _sorted_out(turn, received.understanding)
    received.understanding, misses, state.misses = heard, state.misses, 0
    if any(each.startswith(SCENARIO) for each in heard.offered):
        state.unclear = unclear if heard.dialog_act == "repeat" else message.text[:LONGEST_UNCLEAR]
        if state.frames:
            assistant.ask_which(turn, heard.offered)
            answer_files(turn, turn.catalog.root, message.files)
            received.fallback = True
            return
    if waiting := next((each for each in reversed(state.frames[:-1]) if each.scenario == heard.corrects), None):
        _correct(turn, waiting, received)
    elif heard.scenarios:
        started = switch_to(
            turn, heard.scenarios[0], has_values=bool(heard.slots or heard.refused or heard.intent == CANCEL)
        )
        if heard.intent == CANCEL:
            started.remarks.clear()  # it is brought back only to be ended
        queue(turn, later)
        _run(started, message, received, replies)
    elif step := active_step(turn, "aside" if replies and not _is_for_the_task(heard, message) else "message"):
        running = task_of(state)[0].scenario
        queued = [each for each in queue(turn, later) if each.scenario != running]  # a further run waits its turn
        _run(step, message, received, replies)
        if queued and not state.handoff and any(each is queued[0] and each.request for each in state.frames):
            _take_back_question(turn)
            run_from(switch_to(turn, queued[0].scenario))
    else:
        heard = Understanding(dialog_act="repeat") if message.files and not message.text else heard
        received.fallback = not replies and assistant.is_miss(turn, heard)
        is_refusing_offer = heard.dialog_act == "repeat"
        state.misses = misses + 1 if received.fallback else misses if is_refusing_offer else 0
        if state.misses >= MAX_MISSES and (step := fallback_step(turn)):
            received.understanding, state.misses, state.unclear = replace(heard, offered=[]), 0, ""
            run_from(step)
        else:
            assistant.attend(turn, heard, replies)
        answer_files(turn, turn.catalog.root, message.files)


def _sorted_out(turn: TurnRun, heard: Understanding) -> tuple[Understanding, list[MessageSent], list[Understanding]]:
    """What leads the turn, what the assistant replies first, and the scenarios that come after.

    A replay may name what these revisions lack, which is left out.
    """
    if not (heard.scenarios or heard.entry or heard.offered or heard.then):
        return heard, [], []
    catalog, frame = turn.catalog, turn.state.active
    if len(heard.scenarios) > 1:  # as 0.1.0 logged an offer
        heard = replace(heard, scenarios=[], offered=heard.scenarios)

    def may_start(slug: str) -> bool:
        is_paused = any(each.scenario == slug for each in turn.state.frames)
        return slug in catalog.scenarios and (is_paused or is_available(catalog, turn.state, turn.now, slug))

    targets = targets_in(catalog, frame, heard.offered)
    heard = replace(heard, offered=[e for e in targets if not e.startswith(SCENARIO) or may_start(name_of(e))])
    requests, entries = [heard, *heard.then], catalog.assistant.assistant.intents if catalog.assistant else {}
    replies = [assistant.answer(turn, each.entry) for each in requests if each.entry and each.entry in entries]
    slugs = dict.fromkeys(slug for each in requests for slug in each.scenarios if slug in catalog.scenarios)
    replies += [assistant.unavailable(turn, slug) for slug in slugs if not may_start(slug)]
    later = [each for each in heard.then if each.scenarios and may_start(each.scenarios[0])]
    if heard.scenarios and not may_start(heard.scenarios[0]):
        first = later.pop(0) if later else Understanding(dialog_act="question")
        heard = replace(first, entry=heard.entry, matcher=heard.matcher, then=later, picked=heard.picked)
    return heard, replies, [] if heard.intent == END else later


def _is_for_the_task(heard: Understanding, message: Message) -> bool:
    return bool(
        heard.intent or heard.slots or heard.refused or heard.cleared or message.files or heard.dialog_act != "question"
    )


def _run(step: Step, message: Message, received: MessageReceived, replies: list[MessageSent]) -> None:
    if message.redacted:
        takes_one = any(slot.type.is_secret for slot in step.scenario.slots.values())
        step.remarks.append(step.notice("redacted_unused" if takes_one else "redacted", step.because("redacted")))
    step.remarks[:0] = replies
    received.session_name = step.frame.scenario
    heard = place_files(step, received.understanding, message.files)
    if step.cause not in ("resume", "aside"):
        received.understanding = take_message(step, heard, message.seen_turn)
        hold_words(step, message.text)
    run_from(step)
    if heard.offered and not step.turn.state.offered:  # the node moved on without needing to understand
        received.understanding = replace(received.understanding, offered=[])
    received.fallback = step.fallback or bool(received.understanding.offered)


def _take_back_question(turn: TurnRun) -> None:
    """The task is about to be interrupted. It will ask again, and a confirmation will show its message again."""
    frame, said = turn.state.frames[-1], [each for each in turn.events if isinstance(each, MessageSent)]
    if not said or said[-1].kind != "question":
        return
    at = turn.catalog.scenarios[frame.scenario].node(frame.node)
    is_shown_again = frame.asking in at.consents and at.node.collect_slots[0] == frame.asking and at.node.message
    prompts = [each for each in said[-2:-1] if is_shown_again and (each.kind, each.action_name) == ("message", at.name)]
    turn.events[:] = [each for each in turn.events if not any(each is gone for gone in (said[-1], *prompts))]


def _correct(turn: TurnRun, frame: Frame, received: MessageReceived) -> None:
    """A caller that depended on the old value goes back at once. An interrupted scenario does when it resumes."""
    state, task = turn.state, task_of(turn.state)
    announce(turn, frame, "KEEP", "corrected_waiting")
    step = begin_step(turn, frame, "aside")
    received.session_name = frame.scenario
    received.understanding = take_message(step, received.understanding, None)
    is_caller = any(each is frame for each in task)
    if is_caller and ((back := going_back(step)) or frame.retracted):
        while state.frames[-1] is not frame:
            called = state.frames.pop()
            history.keep_called(state.frames[-1], called, turn.catalog.scenarios[called.scenario].dependencies.consents)
            announce(turn, called, "DONE", "called_off", other=step.scenario.title)
        if back is None:
            frame.actions_done -= 1  # the call is made again once the slot has its new value
        run_from(step, back)
        return
    if not is_caller:
        frame.corrected = step.corrected | frame.corrected
    announce(turn, state.frames[-1], "KEEP", "continued")
    if step.changes:
        turn.events.append(StatementUpdated(frame.scenario, step.changes))
    active = begin_step(turn, state.frames[-1], "aside")
    active.remarks += step.remarks
    run_from(active)

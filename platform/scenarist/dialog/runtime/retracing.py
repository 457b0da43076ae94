"""Going back: undo the visits since a node, then give their answers again for as long as they fit.

Each answer is an ordinary step, so the conversation comes to the state of one that gave the corrected answer first.
"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.language.understanding import Understanding
from scenarist.dialog.runtime.corrections import origin_of
from scenarist.dialog.runtime.events import MessageSent
from scenarist.dialog.runtime.history import fingerprint
from scenarist.dialog.runtime.state import Answer, Frame, Retrace, Visit
from scenarist.dialog.runtime.step import GoingBack, Step


def _undo(step: Step, first: int) -> tuple[Visit, ...]:
    """Returns the visits that it undid."""
    frame = step.frame
    undone, frame.visits = frame.visits[first:], frame.visits[:first]
    for visit in reversed(undone):
        for field, old in visit.undo.items():
            root, key = field.split(".", 1)
            step.store(root, key, old)
    return undone


def go_back(step: Step, back: GoingBack) -> None:
    frame, consents = step.frame, step.compiled.dependencies.consents
    earlier = {name: frame.slots.get(name) for name in step.corrected if (origin_of(frame, name) or 0) < back.visit}
    earlier |= {name: frame.slots.get(name) for name in step.corrected if origin_of(frame, name) is None}
    if step.shown is None:
        step.shown = {name: value for name, value in frame.slots.items() if f"slots.{name}" not in step.changes}
        step.shown |= {name: old for name, old in step.corrected.items() if old is not None}
    undone = _undo(step, back.visit)
    for name, value in earlier.items():
        step.store("slots", name, value)
    # A yes that led to a call must never lead to it again, even if that call failed.
    valid = 0 if any(visit.tried_call for visit in undone) else back.first_redone - back.visit
    stale = consents - step.corrected.keys() if valid else consents
    visits = [*undone[:valid], *(visit.without(stale) for visit in undone[valid:])]
    ahead = (frame.retrace or Retrace()).without(consents)
    if ahead.visits:
        visits[-1] = _joined(visits[-1], ahead.visits[0])
    intent = step.heard.intent if step.heard and not step.is_side_question else None
    frame.retrace = Retrace(
        tuple(_without_detours([*visits, *ahead.visits[1:]], consents)),
        ahead.answers,
        ahead.said.union(*(visit.said for visit in undone)),
        intent,
    )
    step.turn.begin_anew()


def start_again(step: Step) -> None:
    """What actions put in the context is undone. The slots are cleared already."""
    frame = step.frame
    for visit in reversed(frame.visits):
        for field in (field for field in visit.undo if field.startswith("context.")):
            step.store("context", field.removeprefix("context."), visit.undo[field])
    frame.visits, frame.retrace, frame.on_detour = (), None, False


def enter(step: Step, retrace: Retrace) -> None:
    """An answer that was given before its choices changed must still be one of them."""
    frame = step.frame
    if retrace.visits and retrace.visits[0].node != frame.node:
        frame.retrace = retrace.diverted(step.compiled.dependencies.consents)
    for name in step.node.collect_slots:
        is_listed = step.scenario.slots[name].values_from and name in frame.slots
        if is_listed and isinstance(step.validate(name, frame.slots[name]), Refusal):
            step.write("slots", name, None)
            _ask_again(step, name)
    answers = [answer for visit in (frame.retrace or retrace).visits[:1] for answer in visit.answers]
    if answers and answers[0].node_turns == 1 and (opening := next_answer(step)):
        take(step, opening)


def leave(step: Step, retrace: Retrace) -> None:
    """What the node did not ask for this time may be asked for later."""
    unused = Retrace(tuple(Visit(each.node, each.answers) for each in retrace.visits[:1]))
    answers = retrace.answers | unused.diverted(step.compiled.dependencies.consents).answers
    step.frame.retrace = replace(retrace, visits=retrace.visits[1:], answers=answers)


def next_answer(step: Step) -> Answer | None:
    """What the user has already said to the question that the node would now ask."""
    frame = step.frame
    if (retrace := frame.retrace) is None or frame.options or frame.retracted:
        return None
    if retrace.visits and (answers := retrace.visits[0].answers):
        frame.retrace = replace(retrace, visits=(replace(retrace.visits[0], answers=answers[1:]), *retrace.visits[1:]))
        return answers[0]
    asking = next(iter(step.missing()), "")
    if asking in retrace.answers:
        frame.retrace = replace(retrace, answers={n: value for n, value in retrace.answers.items() if n != asking})
        return Answer(0, {asking: retrace.answers[asking]}, None, "inform")
    frame.retrace = replace(retrace, intent=None)
    return Answer(0, {}, retrace.intent) if retrace.intent else None


def take(step: Step, answer: Answer) -> None:
    """Every value is validated again, since its choices may have changed."""
    frame = step.frame
    step.is_retraced, step.shown = True, _with_answer(step.shown or {}, answer)
    frame.node_turns = step.scope.node_turns = max(frame.node_turns, answer.node_turns)
    step.heard = Understanding(answer.intent, answer.dialog_act)
    step.scope.intent, step.scope.dialog_act = answer.intent, answer.dialog_act
    for name, value in answer.slots.items():
        if name in frame.slots or (name in step.compiled.dependencies.consents and name != frame.asking):
            continue
        if value is not None and isinstance(step.validate(name, value), Refusal):
            _ask_again(step, name)
        else:
            step.answer(name, value)


def not_yet_said(step: Step, messages: list[MessageSent]) -> list[MessageSent]:
    """Where the bot waits for a yes, or asks no question, it needs its message even so."""
    frame = step.frame
    if frame.retrace is None or not (step.cause == "enter" or step.is_retraced):
        return messages
    said = frame.retrace.said
    frame.retrace = replace(frame.retrace, said=said - {fingerprint(each) for each in messages})
    return [each for each in messages if each is step.prompt or each.kind != "message" or fingerprint(each) not in said]


def visible_changes(step: Step, before: dict[str, SlotValue]) -> dict[str, Any]:
    """The log leaves out an answer that is taken back only to be given again."""
    after = _with_answer(step.frame.answers, step.next_answer)
    slots = {f"slots.{name}": after.get(name) for name in before | after if before.get(name) != after.get(name)}
    return slots | {field: value for field, value in step.changes.items() if field.startswith("context.")}


def wait(step: Step, retrace: Retrace) -> None:
    """Drops the answers that nothing can ask for any more."""
    if not any(visit.answers for visit in retrace.visits) and len(retrace.visits) < 2:
        wanted = step.compiled.dependencies.reachable_slots(step.frame.node) - step.frame.slots.keys()
        answers = {name: value for name, value in retrace.answers.items() if name in wanted}
        step.frame.retrace = replace(retrace, visits=(), answers=answers) if answers else None


def for_called(caller: Frame, slug: str) -> Retrace | None:
    if caller.retrace is None or not caller.retrace.visits:
        return None
    return Retrace((), caller.retrace.visits[0].called.get(slug, {}), caller.retrace.said)


def _with_answer(slots: dict[str, SlotValue], answer: Answer | None) -> dict[str, SlotValue]:
    return {name: value for name, value in (answer.slots if answer else {}).items() if value is not None} | slots


def _ask_again(step: Step, name: str) -> None:
    label, retrace = step.scenario.slot_label(name), step.frame.retrace
    step.remarks.append(step.notice("no_longer_valid", step.because("no_longer_valid", label=label), label=label))
    step.frame.retrace = retrace and retrace.without(step.compiled.dependencies.consents)


def _joined(visit: Visit, rest: Visit) -> Visit:
    return replace(rest, answers=visit.answers + rest.answers, assigned=rest.assigned | visit.assigned)


def _without_detours(visits: Sequence[Visit], consents: frozenset[str]) -> list[Visit]:
    """A detour that stored nothing and came back, for help or to an operator, is not taken again."""
    kept: list[Visit] = []
    for visit in visits:
        start = next((index for index in reversed(range(len(kept))) if kept[index].node == visit.node), None)
        if start is not None and kept[start].left_early and _stored_nothing(kept, start, consents):
            answers = tuple(Answer(each.node_turns, each.slots) for each in kept[start].answers if each.slots)
            visit = _joined(replace(kept[start], answers=answers).without(consents), visit)
            del kept[start:]
        kept.append(visit)
    return kept


def _stored_nothing(visits: list[Visit], start: int, consents: frozenset[str]) -> bool:
    """Passing a node again on the way back does not count, unless it took an answer."""
    harmless, passed = {"context.handoff", *(f"slots.{name}" for name in consents)}, {v.node for v in visits[:start]}
    return all(
        visit.given.keys() <= consents and (visit.node in passed or visit.undo.keys() <= harmless)
        for visit in visits[start + 1 :]
    )

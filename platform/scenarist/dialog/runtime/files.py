"""Which slot takes a message's file, and what is said when none can."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from scenarist.dialog.format.sent_files import MAX_MEGABYTES, WITHOUT, FileKind, SentFile, files_in, is_file, kind_of
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlg.personal import mark
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.compiled import CompiledDocument
from scenarist.dialog.runtime.events import Button, MessageSent
from scenarist.dialog.runtime.step import Step, TurnRun
from scenarist.dialog.slot_types.files import File

PROBLEMS = {"unknown": "file_wrong_kind", "too_many_pixels": "file_too_detailed"}


class Unplaced(NamedTuple):
    phrase: str
    """Also the key of its reason."""
    kinds: tuple[FileKind, ...] = ()
    slots: tuple[str, ...] = ()


def place_files(step: Step, heard: Understanding, files: list[SentFile]) -> Understanding:
    """Afterwards every file among the proposed values is one that this message or an earlier one really brought."""
    slots = step.scenario.slots
    named = [name for name in heard.slots if name in slots and slots[name].type.is_file]
    if not named and not files:
        return heard
    heard = replace(heard, slots=dict(heard.slots), refused=dict(heard.refused))
    for name in named:
        _keep_real(step, heard, name, files)
    placed = {each["id"] for name in named for each in files_in(heard.slots.get(name))}
    for file in (each for each in files if each.id not in placed):
        if isinstance(found := _slot_for(step, heard, file), Unplaced):
            blanks = _blanks(step.compiled, step.turn, found) | {"label": step.labels(found.slots)}
            step.remarks.append(step.notice(found.phrase, step.because(found.phrase), **blanks))
            # As an aside, it is no failed try and moves nothing, and the question is asked again.
            heard.dialog_act = heard.dialog_act if heard.slots or heard.intent else "repeat"
        else:
            # A caption may have finished the list, or changed it.
            listed = heard.slots.get(found)
            heard.slots[found] = [*listed, file.value] if isinstance(listed, list) else file.value
            heard.given = [*heard.given, found]
            heard.dialog_act = "correct" if heard.dialog_act == "correct" else "inform"
            _acknowledge(step, found, file)
    return heard


def answer_files(turn: TurnRun, document: CompiledDocument, files: list[SentFile]) -> None:
    """For a message that no scenario takes. In a handoff, a sound file is for the operator."""
    for file in files:
        if turn.state.handoff and not file.problem:
            continue
        why = _problem(file, ("image", "pdf")) if turn.state.handoff else Unplaced("file_not_wanted")
        text = document.phrase(why.phrase, document.scope(turn.now, {}, {}), **_blanks(document, turn, why))
        node, reason = turn.state.frames[-1].node if turn.state.frames else document.slug, document.reasons[why.phrase]
        notice = MessageSent.notice(document.slug, node, text, reason, why.phrase)
        first = next((i for i, each in enumerate(turn.events) if type(each) is MessageSent), len(turn.events))
        turn.events.insert(first, notice)


def asking_for_file(step: Step, name: str, question: MessageSent) -> MessageSent:
    """The question says which kinds it takes. In a list, a button removes the last."""
    buttons = question.buttons
    for last in step.frame.open_lists.get(name, [])[-1:]:
        buttons += (Button(step.phrase("file_remove", value=mark(last["name"])), {name: WITHOUT + last["name"]}),)
    return replace(question, buttons=buttons, accept=File(step.scenario.slots[name]).accept)


def _keep_real(step: Step, heard: Understanding, name: str, files: list[SentFile]) -> None:
    """A file may also be named by its id alone, as the reader of lists does."""
    frame, given = step.frame, heard.slots[name]
    held = files_in(frame.answers.get(name, frame.retracted.get(name)))
    real = {each["id"]: each for each in (*held, *(file.value for file in files if not file.problem))}

    def find(item: Any) -> Any:
        found = real.get(item["id"] if is_file(item) else item if isinstance(item, str) else None)
        return found if found and item in (found, found["id"]) else None

    if step.scenario.slots[name].many and (unwanted := [each for each in held if WITHOUT + each["name"] == given]):
        heard.slots[name] = [each for each in held if each is not unwanted[-1]]
        heard.open = [*heard.open, name]
    elif all(found := [find(item) for item in (given if isinstance(given, list) else [given])]):
        heard.slots[name] = found if isinstance(given, list) else found[0]
    else:
        del heard.slots[name]
        heard.refused[name] = Refusal("needs_file")


def _slot_for(step: Step, heard: Understanding, file: SentFile) -> str | Unplaced:
    """The slot that is asked, or else the only one that takes this kind."""
    slots = step.scenario.slots
    names = [name for name in slots if name in step.compiled.collected and slots[name].type.is_file]
    if not names or step.cause == "resume":
        return Unplaced("file_not_wanted")
    pointed = [name for name in (*heard.cleared, step.frame.asking) if name in names]
    accepted = {name: File(slots[name]).accept for name in pointed[:1] or names}
    fitting = [name for name, kinds in accepted.items() if kind_of(file.type) in kinds]
    if file.problem or not fitting:
        return _problem(file, tuple(sorted({kind for kinds in accepted.values() for kind in kinds})))
    if len(fitting) == 1:
        return fitting[0]
    given = tuple(name for name in fitting if name in step.frame.answers)
    return Unplaced("file_which", slots=given) if given else Unplaced("file_not_yet")


def _problem(file: SentFile, kinds: tuple[FileKind, ...]) -> Unplaced:
    problem = file.problem or "unknown"
    return Unplaced(PROBLEMS.get(problem, f"file_{problem}"), kinds)


def _blanks(document: CompiledDocument, turn: TurnRun, why: Unplaced) -> dict[str, str]:
    phrase = f"file_{why.kinds[0]}" if len(why.kinds) == 1 else "file_any"
    return {"kinds": document.phrase(phrase, document.scope(turn.now, {}, {})), "limit": str(MAX_MEGABYTES)}


def _acknowledge(step: Step, name: str, file: SentFile) -> None:
    """A file that was not asked for is said back. A new one in place of another is, as any correction."""
    frame = step.frame
    is_new = name in frame.open_lists or (name not in frame.answers and name not in frame.retracted)
    if name != frame.asking and is_new and len(frame.open_lists.get(name, ())) < step.scenario.slots[name].max_items:
        step.remark(name, "noted", "file_placed", values=step.said_back(name, file.value))

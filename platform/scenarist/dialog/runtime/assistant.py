"""What an assistant says itself: its FAQ's answers, its menu, and its questions about what was meant."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from scenarist.dialog.format.scenario import CANCEL, END, PERSON
from scenarist.dialog.nlg.meter import LIMITS, Meter, OverLimit
from scenarist.dialog.nlg.templates import compile_template
from scenarist.dialog.nlu.targets import SCENARIO, label_of
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.events import MessageSent, ScenarioActivated
from scenarist.dialog.runtime.limits import length_of
from scenarist.dialog.runtime.offers import buttons_for, label_for, menu_of, wording_of
from scenarist.dialog.runtime.rich.parts import with_parts
from scenarist.dialog.runtime.rich.plain_text import whole_text
from scenarist.dialog.runtime.rules import join_facts
from scenarist.dialog.runtime.situation import asked_slot, done_task
from scenarist.dialog.runtime.state import EndReason
from scenarist.dialog.runtime.step import TurnRun


def is_miss(turn: TurnRun, heard: Understanding) -> bool:
    """With no scenario running. An opening message that is not understood gets the greeting, unless it asks."""
    if heard.intent or heard.entry or heard.dialog_act not in (None, "question", "inform"):
        return False
    return turn.state.turn > 1 or heard.dialog_act == "question"


def attend(turn: TurnRun, heard: Understanding | None, replies: Sequence[MessageSent] = ()) -> None:
    """Answer input that starts no scenario. `replies` are already worded, and need no menu after them."""
    root, opening = turn.catalog.root, turn.state.turn == 1
    if heard and heard.intent == END:
        close(turn, "cancelled", root.reasons["cancelled"].format(intent=heard.intent))
        return
    turn.events.append(ScenarioActivated(root.slug, "ACTIVE" if opening else "KEEP", _idle(turn), turn.timestamp))
    for reply in replies:
        _send(turn, reply, reply.phrase or "answer")
    if replies and replies[-1].kind == "answer":
        return
    if heard and heard.offered:
        _offer(turn, heard.offered)
        return
    if heard and not opening and (heard.intent == CANCEL or heard.dialog_act == "deny"):
        _say(turn, "nothing_running", _idle(turn))
        return
    if heard and heard.intent == PERSON:
        _say(turn, "no_person", root.reasons["no_person"])
    elif heard and heard.dialog_act == "correct" and done_task(turn.catalog, turn.state):
        _say(turn, "already_done", _idle(turn))
    elif heard and not replies and is_miss(turn, heard):
        _say(turn, "not_understood", root.reasons["missed"].format(count=turn.state.misses))
    if not turn.state.is_over:
        say_as_assistant(turn, "greeting" if opening else "offer")


def ask_which(turn: TurnRun, targets: Sequence[str]) -> None:
    """During a task."""
    if (asked := asked_slot(turn.catalog, turn.state)) and asked.value_type == "yes_no":
        turn.state.frames[-1].asking = None  # a "yes" now is not an answer to the scenario's question
    turn.events.append(ScenarioActivated(turn.catalog.root.slug, "KEEP", _unsure(turn, targets), turn.timestamp))
    _offer(turn, targets)


def answer(turn: TurnRun, name: str) -> MessageSent:
    """An entry of the FAQ, always in its author's words."""
    assert turn.catalog.assistant
    root, intent = turn.catalog.root, turn.catalog.assistant.assistant.intents[name]
    reason = root.reasons["entry"].format(question=label_of(name, intent))
    scope = root.scope(turn.now, {}, turn.state.context)  # with a meter of its own, so that it ends no task
    try:
        text = str(compile_template(intent.answer).evaluate(scope))
        message = MessageSent(root.slug, root.slug, text, False, reason, "answer", verbatim=True)
        message = with_parts(message, intent, scope, turn)
        scope.meter.reply += length_of(whole_text(message), message.buttons)
        scope.meter.spend()
    except OverLimit as over:
        reason = root.reasons[f"limit_{over.limit}"].format(count=LIMITS[over.limit], node=label_of(name, intent))
        return _notice(turn, "cannot_answer", reason)
    return message if whole_text(message) else _notice(turn, "cannot_answer", reason)


def unavailable(turn: TurnRun, slug: str) -> MessageSent:
    assert turn.catalog.assistant
    root, facts = turn.catalog.root, ""
    with suppress(OverLimit):
        facts = join_facts(turn.catalog.assistant.conditions[slug].facts(root.scope(turn.now, {}, turn.state.context)))
    title = turn.catalog.scenarios[slug].scenario.title
    return _notice(turn, "scenario_missing", root.reasons["unavailable"].format(scenario=title, facts=facts))


def say_as_assistant(turn: TurnRun, phrase: str) -> None:
    labels = _labels(turn, [SCENARIO + slug for slug in menu_of(turn.catalog, turn.state, turn.now)])
    _say(turn, "ask_me" if phrase == "offer" and not labels else phrase, _idle(turn), labels, " / ".join(labels))


def close(turn: TurnRun, end_reason: EndReason, reason: str) -> None:
    turn.state.status, turn.state.end_reason = "ended", end_reason
    turn.events.append(ScenarioActivated(turn.catalog.root.slug, "DONE", reason, turn.timestamp))
    _say(turn, end_reason, reason)


def _offer(turn: TurnRun, targets: Sequence[str]) -> None:
    turn.state.offered = tuple(targets)
    phrase, options = wording_of(labels := _labels(turn, targets))
    _say(turn, phrase, _unsure(turn, targets), labels, options)


def _unsure(turn: TurnRun, targets: Sequence[str]) -> str:
    return turn.catalog.root.reasons["unsure"].format(options=", ".join(_labels(turn, targets)))


def _idle(turn: TurnRun) -> str:
    return turn.catalog.root.reasons["no_scenario"].format(scenario=turn.catalog.root.document.title)


def _labels(turn: TurnRun, targets: Sequence[str]) -> list[str]:
    return [label_for(turn.catalog, turn.state.active, each) for each in targets]


def _notice(turn: TurnRun, phrase: str, reason: str) -> MessageSent:
    root = turn.catalog.root
    text = root.phrase(phrase, root.scope(turn.now, {}, turn.state.context))
    return MessageSent.notice(root.slug, root.slug, text, reason, phrase)


def _say(turn: TurnRun, phrase: str, reason: str, labels: Sequence[str] = (), options: str = "") -> None:
    root = turn.catalog.root
    scope = root.scope(turn.now, {}, turn.state.context, turn.meter)
    greeting = turn.catalog.assistant.assistant.greeting if turn.catalog.assistant and phrase == "greeting" else ""
    text, buttons = "", buttons_for(labels)
    try:
        text = compile_template(greeting).evaluate(scope) or root.phrase(phrase, scope, options=options)
        turn.meter.reply += length_of(text, buttons)
        turn.meter.spend()
    except OverLimit as over:
        # A running scenario is ended only by its own step, so it goes on, with the phrase's built-in wording.
        if not turn.state.frames and not turn.state.is_over:
            turn.meter = Meter()
            why = root.reasons[f"limit_{over.limit}"].format(count=LIMITS[over.limit], node=root.document.title)
            close(turn, "step_limit", why)
            return
    _send(turn, replace(MessageSent.notice(root.slug, root.slug, text, reason, phrase), buttons=buttons), phrase)


def _send(turn: TurnRun, message: MessageSent, what: str) -> None:
    turn.workflow.append(f"{turn.catalog.root.slug}: {what}")
    turn.places.append(turn.catalog.root.document.title)
    turn.events.append(message)

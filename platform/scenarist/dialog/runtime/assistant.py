"""What an assistant says itself: while no scenario is running, or when two fit the message."""

from collections.abc import Sequence

from scenarist.dialog.format.scenario import PERSON, STOP_INTENTS
from scenarist.dialog.nlg.meter import LIMITS, Meter, OverLimit
from scenarist.dialog.nlg.templates import compile_template
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.events import Button, MessageSent, ScenarioActivated
from scenarist.dialog.runtime.limits import length_of
from scenarist.dialog.runtime.state import EndReason
from scenarist.dialog.runtime.step import TurnRun


def attend(turn: TurnRun, heard: Understanding | None) -> bool:
    """Answer input that starts no scenario. Returns whether it was a fallback."""
    if heard and heard.intent in STOP_INTENTS:
        close(turn, "cancelled", turn.catalog.root.reasons["cancelled"].format(intent=heard.intent))
        return False
    opening = turn.state.turn == 1
    turn.events.append(
        ScenarioActivated(turn.catalog.root.slug, "ACTIVE" if opening else "KEEP", _idle(turn), turn.timestamp)
    )
    fallback = not opening and heard is not None and heard.dialog_act in (None, "question", "inform")
    if heard and heard.intent == PERSON:
        fallback = False
        _say(turn, "no_person", turn.catalog.root.reasons["no_person"])
    elif fallback:
        _say(turn, "not_understood", _idle(turn))
    if not turn.state.is_over:
        say_as_assistant(turn, "greeting" if opening else "offer")
    return fallback


def ask_which(turn: TurnRun, slugs: list[str]) -> None:
    root = turn.catalog.root
    turn.state.offered = tuple(slugs)
    if turn.state.frames:
        turn.state.frames[-1].asking = None  # a "yes" now is not an answer to the scenario's question
    reason = root.reasons["close_scenarios"].format(options=", ".join(_titles(turn, slugs)))
    turn.events.append(ScenarioActivated(root.slug, "KEEP", reason, turn.timestamp))
    _say(turn, "which_scenario", reason, slugs)


def say_as_assistant(turn: TurnRun, phrase: str) -> None:
    _say(turn, phrase, _idle(turn), turn.catalog.members)


def close(turn: TurnRun, end_reason: EndReason, reason: str) -> None:
    turn.state.status, turn.state.end_reason = "ended", end_reason
    turn.events.append(ScenarioActivated(turn.catalog.root.slug, "DONE", reason, turn.timestamp))
    _say(turn, end_reason, reason)


def _idle(turn: TurnRun) -> str:
    return turn.catalog.root.reasons["no_scenario"].format(scenario=turn.catalog.root.document.title)


def _titles(turn: TurnRun, slugs: Sequence[str]) -> list[str]:
    return [turn.catalog.scenarios[slug].scenario.title for slug in slugs]


def _say(turn: TurnRun, phrase: str, reason: str, offered: Sequence[str] = ()) -> None:
    root, titles = turn.catalog.root, _titles(turn, offered)
    scope = root.scope(turn.now, {}, turn.state.context, turn.meter)
    greeting = turn.catalog.assistant.assistant.greeting if turn.catalog.assistant and phrase == "greeting" else ""
    text, buttons = "", tuple(Button(title, text=title) for title in titles)
    try:
        text = compile_template(greeting).evaluate(scope) or root.phrase(phrase, scope, options=" / ".join(titles))
        turn.meter.reply += length_of(text, buttons)
        turn.meter.spend()
    except OverLimit as over:
        # A running scenario is ended only by its own step, so it goes on, with the phrase's built-in wording.
        if not turn.state.frames and not turn.state.is_over:
            turn.meter = Meter()
            why = root.reasons[f"limit_{over.limit}"].format(count=LIMITS[over.limit], node=root.document.title)
            close(turn, "step_limit", why)
            return
    turn.workflow.append(f"{root.slug}: {phrase}")
    turn.places.append(root.document.title)
    turn.events.append(MessageSent(root.slug, root.slug, text, False, reason, "notice", None, buttons, True, phrase))

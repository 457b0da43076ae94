"""The test chat. The page holds only the inputs, in the shape of a test, and they are played afresh on the draft.

So nothing is stored, no webhook or model is called, and an edit shows at once in the conversation so far.
"""

import math
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _

from scenarios_app import pictures
from scenarios_app.drafts import AnyDocument, author_language
from scenarios_app.messengers import as_on
from scenarios_app.problems import in_authors_words
from scenarios_app.publish import live_library
from scenarios_app.studio.drawing import Marks
from scenarios_app.studio.stand_ins import with_stand_ins
from scenarist.dialog.checks.library import catalog_of
from scenarist.dialog.checks.structure import can_run, check_structure
from scenarist.dialog.checks.testing import RecordedConversation, play_test, steps_as_played
from scenarist.dialog.editing.labels import UNCHOSEN, as_scenario
from scenarist.dialog.format.fields import references
from scenarist.dialog.format.problems import Problem, RefusedDocument
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.tests import Expectation, Test, TestStep
from scenarist.dialog.format.values import MAX_TEXT
from scenarist.dialog.i18n import Language
from scenarist.dialog.nlg.conditions import FIELDS
from scenarist.dialog.nlg.display import show
from scenarist.dialog.nlg.rewording import Rewording
from scenarist.dialog.nlu.redaction import redact
from scenarist.dialog.pretended_files import by_name
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import Event, MessageReceived, MessageSent, RouteChosen, WebhookCalled
from scenarist.dialog.runtime.receive import with_private_numbers
from scenarist.dialog.runtime.reply import describe_turn

MAX_STEPS = 200

Json = dict[str, Any]


def runnable(document: AnyDocument, test: Test) -> Catalog:
    """Raises RefusedDocument with what stops it. Kept tests, and what this one expects, do not."""
    library, language = live_library(document), author_language()
    inputs = test.model_copy(update={"webhooks": {}, "steps": [_unchecked(step) for step in test.steps]})
    problems = check_structure(as_scenario(document).model_copy(update={"tests": [inputs]}), language, library)
    if not isinstance(document, Scenario):
        problems = [each for each in problems if each.path[0] == "tests"] + check_structure(document, language, library)
    unchosen = [
        each.path for each in references(document, "endpoint") if each.value == UNCHOSEN and "actions" in each.path
    ]
    problems += [Problem("unfinished", "", path) for path in unchosen]
    if stopping := [each for each in problems if not can_run([each])]:
        raise RefusedDocument(in_authors_words(stopping, document, language))
    return catalog_of(document, library)


def check_size(test: Test) -> None:
    if len(test.steps) > MAX_STEPS:
        raise refusal(_("A test chat holds at most %(count)s messages. Start it again.") % {"count": MAX_STEPS})
    if any(len(text or "") > MAX_TEXT for text in (test.opening, *(step.text for step in test.steps))):
        raise refusal(_("A message has at most %(count)s characters.") % {"count": MAX_TEXT})


def play(document: AnyDocument, test: Test, messenger: str = "") -> Json:
    """One list of things to show for the opening and for each step, up to where the conversation ended."""
    check_size(test)
    conversation = RecordedConversation(runnable(document, test), test)
    try:
        conversation.open(test.opening, test.start)
    except ValueError as error:
        raise refusal(_("This conversation starts with a value that its slot refuses.")) from error
    turns = [list(_shown(conversation, conversation.history))]
    for step in test.steps:
        if conversation.state.is_over:
            break
        turns.append(_take(conversation, step))
    spoken = conversation.state.language or document.language
    turns = [as_on(messenger, items, spoken, author_language()) for items in turns]
    return {"turns": turns} | _current_state(conversation)


def as_kept_test(scenario: Scenario, chat: Test) -> Test:
    """It expects where each message led, and at the end what was stored. Wording is left free to change."""
    catalog = runnable(scenario, chat)
    where = Expectation(node=scenario.entry_node, status="active")
    chat = _without_real_numbers(scenario, catalog, chat)
    test = chat.model_copy(update={"steps": [each.model_copy(update={"expect": where}) for each in chat.steps]})
    result = play_test(catalog, test)
    if len(result.turns) < 2:
        raise refusal(_("Send a message first: there is nothing to check yet."))
    if result.is_stuck:
        raise refusal(
            _("No rule applies to these answers, so the conversation is stuck. Add a rule or a default first.")
        )
    (*steps, last), end = steps_as_played(test, result), result.turns[-1]
    given = scenario.context | test.context
    worked_out = {
        key: value
        for key, value in end["context"].items()
        if value != given.get(key) and f"context.{key}" not in FIELDS
    }
    expect = (last.expect or where).model_copy(update={"slots": by_name(end["slots"]), "context": worked_out})
    return chat.model_copy(update={"steps": [*steps, last.model_copy(update={"expect": expect})]})


def _without_real_numbers(scenario: Scenario, catalog: Catalog, chat: Test) -> Test:
    """A scenario is not encrypted. So numbers that slots took are made up anew, and others are masked as in the log."""
    played = play_test(catalog, chat)
    received = (each for each in played.events if isinstance(each, MessageReceived))
    opened = next(received, None) if chat.opening else None
    steps = [
        _as_logged(step, event) if step.advance_seconds is None and (event := next(received, None)) else step
        for step in chat.steps[: len(played.turns) - 1]
    ]
    kept = chat.model_copy(update={"opening": opened.message if opened else None, "steps": steps})
    stored = [each["slots"] for each in played.turns]
    is_altered = kept != chat and [each["slots"] for each in play_test(catalog, kept).turns] != stored
    made_up = with_stand_ins(scenario, kept)
    if is_altered or (made_up != kept and _course(play_test(catalog, made_up).turns) != _course(played.turns)):
        raise refusal(_("An answer here holds an ID or card number, which a test cannot keep. Start again without it."))
    return made_up


def _course(turns: list[Any]) -> list[object]:
    return [(each["node"], each["status"], each["asking"], set(each["slots"])) for each in turns]


def _as_logged(step: TestStep, event: MessageReceived) -> TestStep:
    if not event.redacted:
        return step
    unasked = [name for name in with_private_numbers(step.slots) if name not in event.understanding.slots]
    slots = step.slots | {name: redact(str(step.slots[name])) for name in unasked}
    return step.model_copy(update={"text": step.text and event.message, "slots": slots})


def _slot_values(scenario: Scenario, values: Json, context: Json) -> list[tuple[str, str]]:
    """Labels and values, as people read them."""
    slots, language = scenario.slots, scenario.language
    return [
        (scenario.slot_label(name), slots[name].type.show(value, language, context) if name in slots else show(value))
        for name, value in values.items()
    ]


def _scenario(catalog: Catalog, slug: str) -> Scenario:
    if catalog.assistant and slug == catalog.assistant.slug:
        return as_scenario(catalog.assistant.assistant)
    return catalog.scenarios[slug].scenario


def _unchecked(step: TestStep) -> TestStep:
    return step.model_copy(update={"expect": None, "slots": {}, "text": "" if step.slots else step.text})


def _take(conversation: RecordedConversation, step: TestStep) -> list[Json]:
    seen = len(conversation.history)
    if step.advance_seconds is None:
        conversation.send(step.text, step.slots, step.file)
        return list(_shown(conversation, conversation.history[seen:], step))
    conversation.advance(step.advance_seconds)
    return [{"kind": "clock", "now": _clock(conversation)}, *_shown(conversation, conversation.history[seen:])]


def _shown(conversation: RecordedConversation, events: list[Event], step: TestStep | None = None) -> Iterator[Json]:
    catalog, reworded = conversation.catalog, _rewording(conversation.catalog, author_language())
    spoken = catalog.speaking(conversation.state.language)
    messages = iter(describe_turn(catalog, conversation.state, events, pictures.PATH)["messages"])
    for event in events:
        scenario = _scenario(catalog, event.session_name)
        match event:
            case MessageReceived():
                pressed = _as_logged(step, event).slots if step else {}
                given = _slot_values(_scenario(spoken, event.session_name), pressed, conversation.state.context)
                words = [*(each.name for each in event.files), event.message]
                words += [value if len(given) == 1 else f"{label}: {value}" for label, value in given]
                yield {"kind": "user", "text": "\n".join(filter(None, words))}
            case MessageSent():
                yield {"kind": "bot", **next(messages)}
            case WebhookCalled():
                yield {"kind": "webhook", "endpoint": event.endpoint, "failed": event.failure == "no_response_set"}
            case RouteChosen():
                route = event.route
                yield {
                    "kind": "move" if event.state != "KEEP" else "stay",
                    "node": route.source if scenario.nodes and scenario.slug == catalog.root.slug else None,
                    "from": scenario.node_label(route.source) if scenario.nodes else scenario.title,
                    "to": scenario.node_label(route.target) if route.target and route.target != route.source else None,
                    "reasons": [
                        *map(reworded, dict.fromkeys([*(each.reason for each in event.actions), event.reason])),
                        *map(reworded.phrase, event.failures),
                    ],
                }


@lru_cache(maxsize=1)  # each turn of one chat asks for it
def _rewording(catalog: Catalog, language: Language) -> Rewording:
    return Rewording(catalog.documents, language)


def _current_state(conversation: RecordedConversation) -> Json:
    state, slug = conversation.state, conversation.catalog.root.slug
    frame = state.shown
    own = next((each for each in (*state.frames, frame) if each and each.scenario == slug), None)
    decisions = (each for each in conversation.history if isinstance(each, RouteChosen))
    marks = Marks.of_path(each for each in decisions if each.session_name == slug)
    scenario = _scenario(conversation.catalog, frame.scenario if frame else slug)
    has_timer = bool(state.handoff or (frame and frame.timer_at is not None)) and not state.is_over
    wait = (state.wake_at or 0) - conversation.now.timestamp()
    return {
        "status": state.status,
        "marks": {
            "nodes": [*marks.nodes],
            "rules": [*marks.rules],
            "moves": [*marks.moves],
            "current": own and own.node,
        },
        "slots": _slot_values(scenario, frame.answers if frame else {}, state.context),
        "context": [(key, show(value)) for key, value in state.context.items() if value is not None],
        "timer": math.ceil(max(wait, 0)) if has_timer else None,
    }


def _clock(conversation: RecordedConversation) -> str:
    local: datetime = conversation.now.astimezone(conversation.catalog.root.zone)
    return local.replace(tzinfo=None).isoformat(timespec="seconds")


def refusal(message: str) -> RefusedDocument:
    return RefusedDocument([Problem("test_chat", message)])

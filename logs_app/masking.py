"""An event as anyone may read it. Every page and export that does not reveal personal data gets it from here."""

from collections.abc import Mapping
from typing import Any, assert_never

from msgspec.structs import replace

from scenarist.dialog.language.understanding import ModelUse, Understanding
from scenarist.dialog.runtime.compiled import Catalog, CompiledScenario
from scenarist.dialog.runtime.events import (
    Button,
    Event,
    MessageReceived,
    MessageSent,
    OperatorActed,
    RouteChosen,
    ScenarioActivated,
    StatementUpdated,
    TimerFired,
    WebhookCalled,
    WorkflowCreated,
)
from scenarist.dialog.wording.personal import MASK, OPEN, is_personal, mask


def mask_event(event: Event, catalog: Catalog) -> Event:
    scenario = catalog.scenarios.get(event.session_name)
    match event:
        case MessageReceived():
            heard = _understanding(event.understanding, scenario)
            return replace(event, message=_hidden(event.message), understanding=heard)
        case OperatorActed():
            return replace(event, message=_hidden(event.message))
        case ScenarioActivated():
            return replace(event, reason=_text(event.reason), context=event.context and _all_hidden(event.context))
        case MessageSent():
            return replace(
                event,
                message=_text(event.message),
                reason=_text(event.reason),
                buttons=tuple(map(_button, event.buttons)),
                model=_model(event.model),
            )
        case RouteChosen():
            tried = [replace(each, values=_fields(each.values, scenario)) for each in event.route.tried]
            actions = [replace(each, reason=_text(each.reason)) for each in event.actions]
            return replace(event, reason=_text(event.reason), route=replace(event.route, tried=tried), actions=actions)
        case WebhookCalled():
            body, response = _all_hidden(event.body), _hidden(event.response)
            return replace(event, body=body, response=response, reason=_text(event.reason))
        case StatementUpdated():
            return replace(event, changes=_fields(event.changes, scenario))
        case WorkflowCreated() | TimerFired():
            return event  # these hold only the scenario's own names
    assert_never(event)


def _understanding(heard: Understanding, scenario: CompiledScenario | None) -> Understanding:
    return replace(
        heard,
        slots={name: _field(f"slots.{name}", value, scenario) for name, value in heard.slots.items()},
        refused={name: replace(refusal, value=_hidden(refusal.value)) for name, refusal in heard.refused.items()},
        options={name: [MASK] * len(readings) for name, readings in heard.options.items()},
        model=_model(heard.model),
    )


def _model(use: ModelUse | None) -> ModelUse | None:
    return use and replace(use, reasoning=_hidden(use.reasoning))


def _button(button: Button) -> Button:
    """A personal label stands for a personal value."""
    if OPEN not in button.label:
        return button
    return Button(_text(button.label), button.slots and _all_hidden(button.slots), _hidden(button.text))


def _fields(values: Mapping[str, Any], scenario: CompiledScenario | None) -> dict[str, Any]:
    return {field: _field(field, value, scenario) for field, value in values.items()}


def _field(field: str, value: Any, scenario: CompiledScenario | None) -> Any:
    return _hidden(value) if is_personal(field, scenario.public if scenario else frozenset()) else value


def _text(text: str) -> str:
    """A text that was cut to length may have lost its last closing mark."""
    shown, is_open, _ = mask(text).partition(OPEN)
    return shown + MASK if is_open else shown


def _all_hidden(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: _hidden(value) for key, value in values.items()}


def _hidden(value: Any) -> Any:
    """That a value is missing is not personal, and explains many a route."""
    return value if value is None or value == "" else MASK

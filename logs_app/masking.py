"""An event as anyone may read it. Every page and export that does not reveal personal data gets it from here."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any, assert_never

from msgspec.structs import replace

from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlg.personal import MASK, OPEN, Public, mask
from scenarist.dialog.nlu.understanding import ModelUse, Understanding
from scenarist.dialog.runtime import events
from scenarist.dialog.runtime.compiled import Catalog, CompiledScenario
from scenarist.dialog.runtime.events import Button, Event


def mask_event(event: Event, catalog: Catalog) -> Event:
    scenario = catalog.scenarios.get(event.session_name)
    match event:
        case events.MessageReceived():
            return replace(event, message=_hidden(event.message), understanding=_understanding(event, scenario))
        case events.OperatorActed():
            return replace(event, message=_hidden(event.message))
        case events.ScenarioActivated():
            return replace(event, reason=_text(event.reason), context=event.context and _all_hidden(event.context))
        case events.MessageSent():
            return replace(
                event,
                message=_text(event.message),
                reason=_text(event.reason),
                buttons=tuple(map(_button, event.buttons)),
                model=_model(event.model),
            )
        case events.RouteChosen():
            tried = [replace(each, values=_fields(each.values, scenario)) for each in event.route.tried]
            actions = [replace(each, reason=_text(each.reason)) for each in event.actions]
            return replace(event, reason=_text(event.reason), route=replace(event.route, tried=tried), actions=actions)
        case events.WebhookCalled():
            body, response = _all_hidden(event.body), _hidden(event.response)
            return replace(event, body=body, response=response, reason=_text(event.reason))
        case events.StatementUpdated():
            return replace(event, changes=_fields(event.changes, scenario))
        case events.WorkflowCreated() | events.TimerFired():
            return event  # these hold only the scenario's own names
    assert_never(event)


def _understanding(event: events.MessageReceived, scenario: CompiledScenario | None) -> Understanding:
    heard, day = event.understanding, datetime.fromisoformat(event.timestamp).date()
    slots = {name: _proposed(name, value, scenario, day) for name, value in heard.slots.items()}
    tells_answer = heard.dialog_act in ("affirm", "deny") and MASK in slots.values()
    return replace(
        heard,
        dialog_act=_hidden(heard.dialog_act) if tells_answer else heard.dialog_act,
        slots=slots,
        refused={name: replace(refusal, value=_hidden(refusal.value)) for name, refusal in heard.refused.items()},
        options={name: [MASK] * len(readings) for name, readings in heard.options.items()},
        model=_model(heard.model),
    )


def _proposed(name: str, value: Any, scenario: CompiledScenario | None, day: date) -> Any:
    """A message that no step took, such as one for an operator, is logged with values that were never validated."""
    if scenario is None or f"slots.{name}" not in scenario.public.fields:
        return _hidden(value)
    valid = scenario.scenario.slots[name].type.validate(value, scenario.language, day, {})
    return _hidden(value) if isinstance(valid, Refusal) else value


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
    return value if (scenario.public if scenario else Public()).shows(field, value) else _hidden(value)


def _text(text: str) -> str:
    """A text that was cut to length may have lost its last closing mark."""
    shown, is_open, _ = mask(text).partition(OPEN)
    return shown + MASK if is_open else shown


def _all_hidden(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: _hidden(value) for key, value in values.items()}


def _hidden(value: Any) -> Any:
    """That a value is missing is not personal, and explains many a route."""
    return value if value is None or value == "" else MASK

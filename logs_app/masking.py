"""An event as anyone may read it. Every page and export that does not reveal personal data gets it from here.

Each call of `_allow` lists the fields that may be shown. A field that is not listed, such as a new one, is masked.
"""

from collections.abc import Mapping
from datetime import date, datetime
from functools import cache
from typing import Any, TypeVar, assert_never

from msgspec import Struct
from msgspec.structs import replace

from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlg.personal import MASK, OPEN, Public, mask
from scenarist.dialog.nlu.understanding import ModelUse, Understanding
from scenarist.dialog.runtime import events
from scenarist.dialog.runtime.compiled import Catalog, CompiledScenario
from scenarist.dialog.runtime.events import Button, Event

S = TypeVar("S", bound=Struct)


def mask_event(event: Event, catalog: Catalog) -> Event:
    scenario = catalog.scenarios.get(event.session_name)
    match event:
        case events.MessageReceived():
            understanding = _understanding(event, scenario)
            files = [_allow(each, "type size problem") for each in event.files]
            shown = "session_name timestamp node asking fallback redacted"
            return _allow(event, shown, understanding=understanding, files=files)
        case events.TimerFired():
            return _allow(event, "session_name timestamp")
        case events.OperatorActed():
            return _allow(event, "session_name action operator timestamp")
        case events.ScenarioActivated():
            context = event.context and _all_hidden(event.context)
            return _allow(event, "session_name state timestamp language", reason=_text(event.reason), context=context)
        case events.WorkflowCreated():
            return _allow(event, "session_name detail reason")
        case events.MessageSent():
            return _allow(
                event,
                "session_name action_name necessary_to_wait kind slot verbatim phrase accept",
                message=_text(event.message),
                reason=_text(event.reason),
                buttons=tuple(map(_button, event.buttons)),
                model=_model(event.model),
                image=_image(event.image),
                cards=tuple(map(_card, event.cards)),
                links=tuple(map(_link, event.links)),
            )
        case events.RouteChosen(route=route):
            tried = [
                _allow(t, "rule condition held is_global", values=_fields(t.values, scenario)) for t in route.tried
            ]
            return _allow(
                event,
                "session_name action_name state end_reason failures",
                reason=_text(event.reason),
                route=_allow(route, "source target step decided_by", tried=tried),
                actions=[_allow(each, "index type ran", reason=_text(each.reason)) for each in event.actions],
            )
        case events.WebhookCalled():
            return _allow(
                event,
                "session_name action_name endpoint failure method",
                query=_all_hidden(event.query),
                body=_all_hidden(event.body),
                response=_hidden(event.response),
                reason=_text(event.reason),
            )
        case events.StatementUpdated():
            return _allow(event, "session_name", changes=_fields(event.changes, scenario))
    assert_never(event)


def _allow(struct: S, shown: str, /, **changes: Any) -> S:
    """A copy with the `shown` fields as they are, `changes` applied, and every other field masked unless empty."""
    for name in _other_fields(struct.__struct_fields__, shown):
        if name not in changes and getattr(struct, name) not in (None, "", (), [], {}):
            changes[name] = MASK
    return replace(struct, **changes)


@cache
def _other_fields(fields: tuple[str, ...], shown: str) -> set[str]:
    return set(fields) - set(shown.split())


def _understanding(event: events.MessageReceived, scenario: CompiledScenario | None) -> Understanding:
    heard, day = event.understanding, datetime.fromisoformat(event.timestamp).date()
    slots = {name: _proposed(name, value, scenario, day) for name, value in heard.slots.items()}
    tells_answer = heard.dialog_act in ("affirm", "deny") and MASK in slots.values()
    return _allow(
        heard,
        "intent by cleared scenarios sure given open more total matcher entry offered picked corrects",
        then=[
            Understanding(slots=_all_hidden(each.slots), scenarios=each.scenarios, entry=each.entry)
            for each in heard.then
        ],
        dialog_act=MASK if tells_answer else heard.dialog_act,
        slots=slots,
        refused={name: _allow(each, "code limit", value=_hidden(each.value)) for name, each in heard.refused.items()},
        options={name: [MASK] * len(readings) for name, readings in heard.options.items()},
        prices={name: [MASK] * len(values) for name, values in heard.prices.items()},
        model=_model(heard.model),
    )


def _proposed(name: str, value: Any, scenario: CompiledScenario | None, day: date) -> Any:
    """A message that no step took, such as one for an operator, is logged with values that were never validated."""
    if scenario is None or f"slots.{name}" not in scenario.public.fields:
        return _hidden(value)
    valid = scenario.scenario.slots[name].type.validate(value, scenario.language, day, {})
    return _hidden(value) if isinstance(valid, Refusal) else value


def _model(use: ModelUse | None) -> ModelUse | None:
    return use and _allow(use, "model latency_ms input_tokens output_tokens failure")


def _button(button: Button) -> Button:
    """A personal label stands for a personal value."""
    if OPEN not in button.label:
        return _allow(button, "label slots text")
    return _allow(button, "", label=_text(button.label), slots=button.slots and _all_hidden(button.slots))


def _card(card: events.Card) -> events.Card:
    links, buttons = tuple(map(_link, card.links)), tuple(map(_button, card.buttons))
    title, text = _text(card.title), _text(card.text)
    return _allow(card, "", title=title, text=text, image=_image(card.image), links=links, buttons=buttons)


def _link(link: events.Link) -> events.Link:
    return _allow(link, "", label=_text(link.label), url=_text(link.url))


def _image(image: events.Image | None) -> events.Image | None:
    return image and _allow(image, "", url=_text(image.url), alt=_text(image.alt))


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

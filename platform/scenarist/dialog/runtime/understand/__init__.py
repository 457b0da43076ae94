"""Before a turn: what a message means, and which scenario it is meant for. `nlu` reads it for one scenario.

offers       the buttons that are offered when the matcher is unsure, and the reply to them
assistant    whether it is for the running scenario, another one or the FAQ
start        the values that a request brings for the scenario that it starts
runs         a request that asks for its scenario more than once
task         a message about the running scenario, in the words that start it
corrections  those that the running scenario's own reading misses
privacy      the words that may go to an embeddings endpoint
preload      a large matcher, prepared ahead
"""

from datetime import datetime
from functools import partial

from msgspec.structs import replace

from scenarist.dialog.nlu.encoder import Limits, limited
from scenarist.dialog.nlu.private_numbers import UNASKED, Asker, reconcile
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.inputs import Message
from scenarist.dialog.runtime.languages import choose_language, repeating, source_of_button
from scenarist.dialog.runtime.receive import with_private_numbers
from scenarist.dialog.runtime.situation import addressee, situation
from scenarist.dialog.runtime.state import State
from scenarist.dialog.runtime.understand.privacy import shareable


def listen(
    catalog: Catalog, state: State, message: Message, now: datetime, deadline: float | None = None
) -> Understanding:
    """From `deadline`, a `time.monotonic()` value, it no longer waits for the encoder, and n-grams decide."""
    if (choice := choose_language(catalog, state, message)) and choice.is_all:
        return repeating(message)
    catalog = catalog.speaking(choice.language if choice else state.language)
    if own_words := source_of_button(catalog, state, message.text):
        catalog, message = catalog.as_written, replace(message, text=own_words)
    if not message.text or state.status == "handed_off":
        heard = Understanding(dialog_act="inform" if message.slots else None, slots=message.slots, by="client")
    else:
        with limited(Limits(deadline, partial(shareable, catalog, state, now), {}, {})):
            heard = _read(catalog, state, message.text, now)
            heard = _with_asked_numbers(catalog, state, message, heard, now) if message.unmasked else heard
        heard = _with_structured(heard, message) if message.slots else heard
    return _without_unasked_numbers(catalog, state, message, heard, now) if message.redacted else heard


def _with_structured(heard: Understanding, message: Message) -> Understanding:
    """Structured values win over what the text says about the same slots."""
    refused = {name: why for name, why in heard.refused.items() if name not in message.slots}
    options = {name: readings for name, readings in heard.options.items() if name not in message.slots}
    heard = replace(heard, open=[name for name in heard.open if name not in message.slots])
    return replace(
        heard, slots=heard.slots | message.slots, refused=refused, options=options, given=list(message.slots), sure=True
    )


def _asker(catalog: Catalog, state: State, heard: Understanding, now: datetime) -> Asker | None:
    if state.status == "handed_off" or len(heard.scenarios) > 1 or heard.corrects:
        return None
    found = addressee(catalog, state, *heard.scenarios)
    return found and Asker(found[0].scenario, situation(*found, state, now))


def _with_asked_numbers(
    catalog: Catalog, state: State, message: Message, masked: Understanding, now: datetime
) -> Understanding:
    """The text is read once more, as it was typed. Only a slot that asks for the number gets that reading."""
    whole = _read(catalog, state, message.unmasked, now)
    if whole.scenarios != masked.scenarios:
        masked = Understanding(scenarios=whole.scenarios)
    asker = _asker(catalog, state, whole, now)
    return reconcile(masked, whole, (message.text, message.unmasked), asker) if asker else masked


def _without_unasked_numbers(
    catalog: Catalog, state: State, message: Message, heard: Understanding, now: datetime
) -> Understanding:
    asker, refused = _asker(catalog, state, heard, now), {}
    for name in with_private_numbers(message.slots):
        if refusal := asker.refusal_of_structured(name, message.slots[name]) if asker else UNASKED:
            refused[name] = refusal
    slots = {name: value for name, value in heard.slots.items() if name not in refused}
    return replace(heard, slots=slots, refused=heard.refused | refused)


def _read(catalog: Catalog, state: State, text: str, now: datetime) -> Understanding:
    # These load the grammars, which takes time.
    from scenarist.dialog.runtime.understand.assistant import AssistantReader
    from scenarist.dialog.runtime.understand.corrections import correction_by_kind, correction_of_waiting
    from scenarist.dialog.runtime.understand.offers import read_reply_to_offer, with_offer

    assistant = AssistantReader(catalog, catalog.assistant, state, now) if catalog.assistant else None
    if (state.offered or (assistant and not state.frames)) and (
        picked := read_reply_to_offer(catalog, state, text, now)
    ):
        return picked
    if assistant:
        return with_offer(catalog, state, text, assistant.read(text))
    found = addressee(catalog, state)
    assert found
    heard = found[0].understander.read(text, where := situation(*found, state, now))
    correction = correction_by_kind(found[0], where, text, heard) or correction_of_waiting(
        catalog, state, text, heard, now
    )
    return correction or with_offer(catalog, state, text, heard)

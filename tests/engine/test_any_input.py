from contextlib import suppress
from typing import get_args

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from scenarist.dialog.nlu.understanding import DialogAct, Understanding
from scenarist.dialog.runtime.events import Event, event_name
from scenarist.dialog.runtime.inputs import Message, NotApplicable, OperatorAction, OperatorInput
from scenarist.dialog.runtime.receive import receive
from scenarist.dialog.runtime.turn import run_turn
from tests.engine.playing import Chat
from tests.strategies import INTENTS, KINDS, SLOTS, documents, json_values

names = st.sampled_from([*SLOTS, "unknown"])
plausible = st.sampled_from([value for _, values in KINDS.values() for value in values])
slots = st.dictionaries(names, plausible | json_values, max_size=4)
understood = st.builds(
    Understanding,
    intent=st.sampled_from([None, None, None, *INTENTS, "user_wants_to_cancel"]),
    dialog_act=st.sampled_from([None, *get_args(DialogAct)]),
    slots=slots,
    options=st.dictionaries(names, st.lists(plausible, max_size=2), max_size=1),
    cleared=st.lists(names, max_size=1),
)
words = st.sampled_from(
    ["네", "no", "5", "2번", "5천만원", "1990-01-15", "skip", "help me", "말고", "?", "{{ 1 }}", "\x00", "\ud800"]
)
inputs = st.one_of(
    st.builds(receive, st.text(max_size=30) | st.lists(words, max_size=4).map(" ".join)),
    st.builds(receive, st.none(), slots),
    st.builds(Message, st.just("…"), understanding=understood),
    st.builds(OperatorInput, st.sampled_from(get_args(OperatorAction)), st.just("operator"), st.just("Hi")),
    st.sampled_from([1, 400]),
)


@settings(max_examples=250)
@given(documents(), st.lists(inputs, min_size=4, max_size=12), json_values)
def test_no_input_makes_the_engine_raise_loop_or_store_an_invalid_value(document, script, response):
    chat = Chat(document, webhooks={"lookup": {"found": response}})
    compiled = chat.catalog.root
    for given_input in script:
        before, saved = chat.state, msgspec.json.encode(chat.state)
        with suppress(NotApplicable):
            if isinstance(given_input, int):
                chat.advance(given_input)
            else:
                chat.run(given_input)
                assert run_turn(chat.catalog, before, given_input, chat.now, chat.webhooks).events == chat.events
        assert msgspec.json.encode(before) == saved

        today = chat.now.astimezone(compiled.zone).date()
        for name, value in chat.turn["slots"].items():
            assert (
                compiled.scenario.slots[name].type.validate(value, compiled.language, today, chat.state.context)
                == value
            )
        order = [event_name(event) for event in chat.events if event.category != "INPUT"]
        assert order[:2] == ["active_session", "create_workflow"]
        assert order.count("send_system_message") <= 50
        assert all(getattr(event, "reason", "none needed") for event in chat.events)
        assert len(msgspec.json.decode(msgspec.json.encode(chat.events), type=list[Event])) == len(chat.events)

from hypothesis import given, settings
from hypothesis import strategies as st

from logs_app.models import Log
from scenarios_app.imports import import_document
from scenarios_app.publish import make_live
from scenarist.dialog.runtime.inputs import Message
from tests.engine.test_any_input import inputs
from tests.logs.reading import at, table, text_of
from tests.logs.writing import logged
from tests.strategies import scenarios

MESSAGES = inputs.filter(lambda given: isinstance(given, Message))


def test_any_session_has_a_page_before_and_after_its_erasure(as_role):
    client = as_role("Administrator")

    @settings(max_examples=15)
    @given(scenarios(), st.lists(MESSAGES, max_size=8))
    def check(scenario, messages):
        make_live(import_document(scenario, None, allow_errors=True).draft, None, "")  # it may have dead ends
        log = logged(scenario.slug, *messages)
        assert client.get(at("session", log)).status_code == 200
        exported = client.post(at("export-session", log), {"format": "csv", "personal": "on"})
        assert len(table(b"".join(exported.streaming_content))) == log.entry_count
        page = client.post(at("reveal", log), follow=True)
        assert page.content.count(b'<li class="log-entry') == log.entry_count
        path = page.context["explanations"][-1].path
        assert path[-1] == scenario.node_label(log.node)
        client.post(at("erase-session", log))
        erased = client.get(at("session", log))
        assert erased.context["explanations"][-1].path == path
        assert "entries verified" in text_of(erased)

    check()
    assert Log.objects.count() >= 15

import pytest

from scenarist.dialog.checks.advice import unread_answers
from scenarist.dialog.checks.testing import accept, run_test
from scenarist.dialog.format.files import from_json
from tests.engine.playing import DONE, YES_NO, rule, scenario, when


def confirming(tests=(), **keys):
    nodes = {"confirm": {"collect_slots": ["sure"], "default_next": "done"} | keys, "done": DONE}
    return from_json(scenario(nodes, slots={"sure": YES_NO}, tests=list(tests)))


def test_a_confirmation_that_nothing_reads_is_pointed_out():
    assert [(each.node, each.severity) for each in unread_answers(confirming(), "en")] == [("confirm", "warning")]


@pytest.mark.parametrize(
    "use",
    [
        {"next_nodes": [rule(when("slots.sure", value="no"), action="end")]},
        {"actions": [{"type": "webhook", "endpoint": "crm", "send": {"sure": 'slots["sure"]'}}]},
        {"actions": [{"type": "say", "message": "You said {{ labels.sure }}."}]},
    ],
)
def test_one_that_is_read_is_not(use):
    assert unread_answers(confirming(**use), "en") == []


def test_an_accepted_test_no_longer_names_its_old_outcome():
    document = confirming([{"name": "Sure: yes → Other", "steps": [{"text": "yes", "expect": {"node": "confirm"}}]}])
    (test,) = document.tests
    assert accept(test, run_test(document, test)).name == "Sure: yes"

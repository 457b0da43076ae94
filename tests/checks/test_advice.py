import pytest

from scenarist.dialog.checks.advice import shown_too_early, unread_answers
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
    assert accept(test, run_test(document, test)).name == "Sure: yes → done"


@pytest.mark.parametrize("keys", [{"message": "See slots.sure."}, {"label": "slots.sure"}, {"message": "{{ broken"}])
def test_only_a_real_reference_counts_as_reading(keys):
    assert [each.code for each in unread_answers(confirming(**keys), "en")] == ["unread_answer"]


@pytest.mark.parametrize(
    ("message", "count"),
    [
        ("{{ context.total }}", 1),
        ("{{- context['total'] }}", 1),
        ("{{ context.total | default(0) }}", 0),
        ("{# {{ context.total }} #}", 0),
        ("{{ context.total", 0),
    ],
)
def test_a_value_shown_before_its_node_stores_it(message, count):
    document = confirming(message=message, actions=[{"type": "set", "field": "context.total", "value": 1}])
    assert len(list(shown_too_early(document, "en"))) == count

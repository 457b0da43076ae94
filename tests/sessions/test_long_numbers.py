"""A long number through the chat API."""

import pytest

from tests.engine.playing import DONE, scenario

NUMBER = "4305498094894"
NODES = {"ask": {"collect_slots": ["n"], "default_next": "done"}, "done": DONE}


@pytest.mark.parametrize("given", [{"slots": {"n": NUMBER}}, {"slots": {"n": int(NUMBER)}}, {"text": NUMBER}])
def test_a_tracking_number_comes_back_whole(api, given):
    api.publish(scenario(NODES, slots={"n": {"label": "Tracking number"}}))
    assert api.send(api.open(scenario="trial"), **given)["slots"] == {"n": NUMBER}
    if "slots" in given:
        assert api.open(scenario="trial", **given)["slots"] == {"n": NUMBER}

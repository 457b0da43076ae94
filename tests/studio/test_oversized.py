"""What an author sees of a scenario that asks for too much, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.engine.playing import DONE, rule, scenario, when

HUGE = "9" * 4000


def test_a_reply_past_the_limit_ends_the_test_chat_with_its_reason(studio):
    nodes = {f"n{index}": {"message": "{{context.a}}" * 1500, "default_next": f"n{index + 1}"} for index in range(8)}
    workspace = studio(scenario(nodes | {"n8": DONE}, context={"a": "x" * 20_000}))
    workspace.show("Test chat")
    expect(workspace.log).to_contain_text("I have to stop here")
    expect(workspace.log).to_contain_text("limit of 4,000,000 characters")


@pytest.mark.parametrize(
    ("node", "code", "words"),
    [
        (
            {"actions": [{"type": "set", "field": "context.n", "expression": f"{HUGE} * {HUGE}"}]},
            "bad_expression",
            "ordinary number",
        ),
        ({"next_nodes": [rule(when("context.n", value=1), "done")] * 501}, "too_many", "the limit is 500"),
    ],
    ids=["literal", "rules"],
)
def test_the_draft_opens_and_is_neither_tried_nor_published(studio, server, access, node, code, words):
    workspace = studio(scenario({"start": node | {"default_next": "done"}, "done": DONE}))
    workspace.show("Test chat")
    expect(workspace.tab).to_contain_text(words)
    url, headers = f"scenarios/{workspace.export()['slug']}/publish/", {"Authorization": f"Bearer {access.key}"}
    refused = server.api.post(url, json={}, headers=headers)
    assert refused.is_client_error
    assert [each["code"] for each in refused.json()["errors"]] == [code]

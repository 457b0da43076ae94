"""The authoring API of a real server, on each database."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from scenarist.dialog.format.files import write_document
from tests.admin.documents import edited, loans


@pytest.fixture(scope="module")
def post(either_server):
    headers = {"Authorization": f"Bearer {either_server.new_key('--can-author')}"}
    return lambda path, content=None: either_server.api.post(f"scenarios/{path}", content=content, headers=headers)


def test_rows_keep_every_byte_and_its_order(either_server, post, card):
    def rearrange(data):
        data["context"] = {"zebra": {"yy": 1.0, "x": True}, "a": 1}
        data["nodes"] = dict(reversed(data["nodes"].items())) | {"added": {"default_next": "nowhere"}}
        data["slots"].popitem()

    first = card.model_copy(update={"slug": "rearranged"})
    text = write_document(edited(first, rearrange))
    assert post("", write_document(first)).status_code == 201
    assert post("?allow_errors=true", iter([text[:99].encode(), text[99:].encode()])).status_code == 200  # chunked
    assert either_server.manage("export_scenario", "rearranged").stdout == text  # another process, so from the rows


def test_of_simultaneous_saves_one_wins_and_goes_live_for_new_sessions(either_server, post):
    def save(threshold):
        return post("?draft_version=1&publish=true", write_document(loans(threshold, slug="contested"))).status_code

    post("?publish=true", write_document(loans(slug="contested")))
    earlier = either_server.open(scenario="contested")
    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(save, range(4000, 4006))) == [200, 409, 409, 409, 409, 409]
    turns = [
        either_server.send(turn, slots={"income": 3700}) for turn in (earlier, either_server.open(scenario="contested"))
    ]
    assert [(turn["revision"], turn["node"]) for turn in turns] == [(1, "gold"), (2, "basic")]


def test_a_scenario_and_an_assistant_made_at_once_do_not_share_a_slug(post):
    post("?publish=true", write_document(loans(slug="listed")))
    with ThreadPoolExecutor(2) as pool:
        for slug in (f"twin_{number}" for number in range(8)):
            assistant = json.dumps({"slug": slug, "scenarios": [{"scenario": "listed", "examples": ["a loan"]}]})
            answers = pool.map(post, ["", ""], [write_document(loans(slug=slug)), assistant])
            assert sorted(each.status_code for each in answers) == [201, 400]

"""Several authors who save in the studio at the same moment, on each database."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx
import pytest

AUTHORS = 6
TOKEN = "t" * 32
SET_UP = """
import json
from django.contrib.auth.models import User
from django.test import Client
from scenarios_app.drafts import create_draft
from scenarist.dialog.format.files import from_json

cookies = []
for number in range(%d):
    (client := Client()).force_login(User.objects.create_superuser(f"racer{number}"))
    cookies.append(client.cookies["sessionid"].value)
nodes = {f"n{number}": {"buttons": ["Go"], "terminal": True} for number in range(len(cookies))}
documents = [{"slug": slug, "entry_node": "n0", "nodes": nodes} for slug in ("apart", "one_field")]
rows = [create_draft(from_json(each), None).row for each in documents]
print(json.dumps([cookies, {row.slug: row.get_absolute_url() for row in rows}]))
"""


@pytest.fixture(scope="module")
def together(either_server):
    """Runs `act(client, number, pages)` for each author at once, and gives the results."""
    cookies, pages = json.loads(either_server.python(SET_UP % AUTHORS))

    def run(act):
        barrier = Barrier(AUTHORS)

        def as_author(number):
            headers = {"X-CSRFToken": TOKEN, "Cookie": f"sessionid={cookies[number]}; csrftoken={TOKEN}"}
            with httpx.Client(base_url=either_server.url, headers=headers, timeout=40, trust_env=False) as client:
                barrier.wait()
                return act(client, number, pages)

        with ThreadPoolExecutor(AUTHORS) as pool:
            return list(pool.map(as_author, range(AUTHORS)))

    return run


def save(client, page, node, **values):
    """As the page does, with "Save mine too" pressed unless there is a conflict. Gives whether it was saved."""
    fields = {"section": "nodes", "name": node, "values": json.dumps(values), "base": 1, "version": 1}
    while (answer := client.post(f"{page}edit/change/", data=fields)).status_code == 409:
        if answer.json()["stale"]["conflicts"]["changes"]:
            return False
        fields["version"] = answer.json()["draft"]["version"]
    assert answer.status_code == 200, answer.text
    return True


def stored_nodes(server, slug):
    return json.loads(server.manage("export_scenario", slug).stdout)["nodes"]  # another process, so from the rows


def test_edits_that_do_not_conflict_are_all_kept(together, either_server):
    def act(client, number, pages):
        own = save(client, pages["apart"], f"n{number}", message=f"By {number}.")
        return own and save(client, pages["apart"], "n0", buttons=["Go", str(number)])

    assert all(together(act))
    nodes = stored_nodes(either_server, "apart")
    assert [node["message"] for node in nodes.values()] == [f"By {number}." for number in range(AUTHORS)]
    assert sorted(nodes["n0"]["buttons"]) == [*map(str, range(AUTHORS)), "Go"]


def test_of_edits_to_one_field_one_is_saved_and_the_rest_are_told(together, either_server):
    saved = together(lambda client, number, pages: save(client, pages["one_field"], "n0", message=f"By {number}."))
    assert saved.count(True) == 1
    assert stored_nodes(either_server, "one_field")["n0"]["message"] == f"By {saved.index(True)}."


def test_a_search_skips_the_formats_keys(together):
    def finds(client, number, pages):
        query = {"scenario__slug": "one_field", "q": ["go", "buttons", "g(o", "\\", 'g"o', "가"][number]}
        page = client.get("/admin/scenarios_app/node/", params=query)
        return page.status_code, ">n5<" in page.text

    assert together(finds) == [(200, True)] + [(200, False)] * 5

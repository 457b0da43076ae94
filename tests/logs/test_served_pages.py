"""The audit pages of a running server, on SQLite and on PostgreSQL with Redis."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.logs import documents
from tests.logs.documents import APPLICANT, NAME, USER
from tests.logs.installation import Installation
from tests.logs.reading import table, text_of
from tests.receiver import Receiver
from tests.servers import eventually

FILL = """
from tests.logs.writing import play, store
played = play("loan", {inputs})
for _ in range(201):
    store(played, "many")
"""


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def at(request, tmp_path_factory):
    server = Installation(home := tmp_path_factory.mktemp(request.param))
    if request.param == "postgresql":
        postgres, redis = map(request.getfixturevalue, ("postgres", "redis"))
        broker = f"redis://127.0.0.1:{redis.port}/8"
        server = Installation(home, postgres, DATABASE_URL=postgres.new_database(), BROKER_URL=broker)
    published = [documents.loan(deliver_to="crm"), documents.note(), documents.desk()]
    with Receiver() as receiver:
        receiver.answers = [204] * 10
        server.start()
        try:
            server.python(
                f"{receiver.registration('crm')}\nfrom tests.logs.documents import publish\npublish(*{published})"
            )
            yield server
        finally:
            server.kill()


def talk(at, *texts, **opening):
    turn = at.open(**opening)
    for text in texts:
        turn = at.send(turn, text=text)
    return turn


def test_the_pages_agree_with_what_happened(at):
    rejected = talk(at, *APPLICANT, scenario="loan", user_id=USER)
    cancelled = talk(at, NAME, "cancel", scenario="loan")
    left = talk(at, "I want to apply for a loan", *APPLICANT, "goodbye", assistant="desk")
    talk(at, "I want to apply for a loan", assistant="desk")
    at.api.delete(f"sessions/{talk(at, NAME, scenario='loan')['session_id']}/")
    pages, address = at.log_in(), f"logs/sessions/{rejected['session_id']}/"

    def figures(slug, part):
        return [int(word) for word in text_of(pages.get(f"logs/analytics/{slug}/"), part).split() if word.isdecimal()]

    assert figures("loan", "runs") == [2, 0, 1, 1, 1, 5]
    assert figures("desk", "sessions") == [1, 0, 0, 1, 2]
    for query, turn in [("outcome=end:cancelled", cancelled), ("document=desk&status=completed", left)]:
        found = pages.get(f"logs/sessions/?{query}").text
        assert (turn["session_id"] in found, "1 session<" in found) == (True, True)

    eventually(lambda: "crm · Delivery of the result" in text_of(pages.get(address), "recipients"))
    pages.post(f"{address}reveal/")
    with ThreadPoolExecutor(4) as pool:
        assert {each.status_code for each in pool.map(pages.post, [f"{address}erase/"] * 4)} == {302}
    page = pages.get(address)
    assert "crm · Delivery of the result" in text_of(page, "recipients")
    assert "admin · Revealed personal data" in text_of(page, "seen")
    assert text_of(page, "seen").count("Erased personal data") == 1
    assert " times" not in text_of(page, "seen")
    assert "entries verified" in text_of(page)
    rows = table(pages.post("logs/sessions/export/?document=loan", data={"format": "slots"}).content)
    assert [bool(row["erased_at"]) for row in rows] == [True, False, False, False, True]
    assert "User #1" in text_of(pages.get("logs/access/?by=adm"))
    at.manage("verify_log")


def test_erasing_frees_space(at):
    def size():
        if not at.postgres:
            return at.sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(at.sql("SELECT sum(pg_column_size(logs_app_entry.*)) FROM logs_app_entry"))

    empty = size()
    at.python(FILL.format(inputs=APPLICANT))
    full = size()
    pages = at.log_in()
    confirmation = pages.post("logs/erase/", data={"id": "many"}).headers["location"]
    assert pages.post(at.url + confirmation).status_code == 302
    eventually(lambda: size() - empty < 0.6 * (full - empty))
    at.manage("verify_log")


@pytest.mark.parametrize("at", ["sqlite"], indirect=True)
def test_an_erasure_does_not_wait_for_a_backup(at):
    gone, other = talk(at, NAME, scenario="loan"), talk(at, scenario="loan")
    with closing(sqlite3.connect(at.home / "db.sqlite3", isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM logs_app_entry")
        assert at.api.delete(f"sessions/{gone['session_id']}/", timeout=10).is_success
        assert at.send(other, text=NAME)["asking"] == "income"

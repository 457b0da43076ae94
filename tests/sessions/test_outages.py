"""A database or a broker that answers, but refuses what a turn needs."""

import resource

import psutil
import psycopg
import pytest
from redis import Redis as RedisClient

from tests.servers import Redis, Server, eventually


def health(server):
    return server.api.get(f"{server.url}/healthz").json()


def try_a_turn(server):
    return server.api.post("sessions/", json={"scenario": "card_issuance"})


def assert_down_for_the_database(server, cause):
    refused = eventually(lambda: (response := try_a_turn(server)).status_code != 201 and response)
    assert (refused.status_code, refused.json()["errors"][0]["code"]) == (503, "unavailable")
    eventually(lambda: health(server) == {"status": "down", "part": "database"})
    assert f"The database cannot be used ({cause}" in server.output.read_text()


def test_a_full_disk_fails_the_health_check_and_is_logged_until_there_is_room(tmp_path):
    def limit_files_to(size):
        for process in psutil.Process(server.process.pid).children(recursive=True):
            process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    server = Server(tmp_path).start()
    try:
        turn = server.open(scenario="card_issuance")
        limit_files_to(16_384)  # the server's own log still fits
        assert_down_for_the_database(server, "SQLITE_")
        limit_files_to(resource.RLIM_INFINITY)
        eventually(server.is_healthy)
        assert server.send(turn, text="네")["turn"] == 2
    finally:
        server.kill()


def test_a_read_only_postgresql_gives_503_until_it_takes_writes(tmp_path, postgres):
    url = postgres.new_database()
    host, _, name = url.rpartition("/")
    server = Server(tmp_path, DATABASE_URL=url).start()
    try:
        turn = server.open(scenario="card_issuance", user_id="u")
        with psycopg.connect(f"{host}/postgres", autocommit=True) as admin:
            admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
            admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
            assert_down_for_the_database(server, "ReadOnlySqlTransaction")
            assert [try_a_turn(server).status_code for _ in range(3)] == [503] * 3
            assert server.api.post("users/erase/", json={"user_id": "u"}).status_code == 503
            assert server.get(turn).json() == turn
            admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
        eventually(server.is_healthy)
        eventually(lambda: try_a_turn(server).status_code == 201)
    finally:
        server.kill()


def test_a_redis_that_refuses_channels_is_blamed_and_turns_still_run(tmp_path, redis):  # `redis` may skip
    own = Redis()
    server = Server(tmp_path, BROKER_URL=own.url).start()
    try:
        RedisClient.from_url(own.url).execute_command("ACL SETUSER default resetchannels")
        eventually(lambda: health(server) == {"status": "down", "part": "broker"})
        assert server.open(scenario="card_issuance")["node"] == "welcome"
        assert "NoPermissionError" in server.output.read_text()
        RedisClient.from_url(own.url).execute_command("ACL SETUSER default allchannels")
        eventually(server.is_healthy)
    finally:
        server.kill()
        own.close()


@pytest.mark.parametrize("command", [["create_api_key", "me"], ["migrate"]])
def test_a_role_that_may_not_create_tables_is_told_so_in_one_line(tmp_path, postgres, command):
    url, role = postgres.new_database(), f"may_not_{command[0]}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE ROLE {role} LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    done = Server(tmp_path, DATABASE_URL=url.replace("postgres@", f"{role}@")).manage(*command, check=False)
    assert (done.returncode, done.stderr.count("\n"), "have CREATE" in done.stderr) == (1, 1, True), done.stderr


@pytest.mark.parametrize("url", ["sqlite://name", "sqlite://folder/name", "sqlite:///:memory:"])
def test_an_sqlite_url_that_names_no_file_is_refused(tmp_path, url):
    done = Server(tmp_path, DATABASE_URL=url).manage("create_api_key", "me", check=False)
    assert (done.returncode, done.stderr.startswith("error: DATABASE_URL"), done.stdout) == (1, True, "")

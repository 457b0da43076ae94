"""The chat API of real servers, on SQLite and on PostgreSQL with Redis."""

import json
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.servers import eventually

TYPED = [
    "네, 신청할게요", "홍길동이고 1990년 1월 15일생이에요", "골드카드로요", "5천만원", "한빛상사입니다",
    "2년 3개월", "06236", "서울시 강남구 테헤란로 1", "101동 202호", "무료배송", "약관에 동의해요", "네",
]  # fmt: skip
ASYNC = {"Prefer": "respond-async"}
EARLY = {"name": "홍길동", "birth_date": "1990-01-15", "card_type": "gold"}


@pytest.fixture
def at(either_server):
    return either_server


def at_income(server):
    return server.send(server.open(scenario="card_issuance"), slots=EARLY)


def code(response):
    return response.status_code, response.json()["errors"][0]["code"]


def test_a_typed_application_completes_and_its_log_explains_it(at):
    turn = at.open(scenario="card_issuance")
    for text in TYPED:
        turn = at.send(turn, text=text)
    assert (turn["turn"], turn["node"], turn["status"], turn["slots"]["annual_income"]) == (
        13,
        "completion_approved",
        "completed",
        5000,
    )
    assert at.get(turn).json() == at.get(turn, "turns/13/").json() == turn
    assert code(at.post(turn, text="네")) == (409, "session_over")

    entries, page = [], {"next": f"sessions/{turn['session_id']}/log/?limit=30"}
    while page["next"]:
        page = at.api.get(page["next"]).json()
        entries += page["results"]
    assert [entry["number"] for entry in entries] == list(range(1, len(entries) + 1))
    last = [entry for entry in entries if entry["turn"] == 13]
    assert [entry["category"] for entry in last] == ["INPUT", "SM", "WM", "ACT", "STATEMENT", "ACT", "ACT"]
    assert "연소득 5,000 > 3,499" in last[3]["data"]["reason"]
    assert last[4]["data"] == {"application_confirmed": "yes"}
    assert [entry["data"]["message"] for entry in at.get(turn, "log/", category="INPUT").json()["results"]] == TYPED


def test_fifty_pairs_of_simultaneous_messages_lose_nothing(at):
    with ThreadPoolExecutor(2) as pool:
        for _ in range(50):
            turn = at_income(at)
            sent = [pool.submit(at.send, turn, slots=each) for each in ({"annual_income": 5000}, {"workplace": "Acme"})]
            assert sorted(each.result()["turn"] for each in sent) == [3, 4]
            assert at.get(turn).json()["slots"] == EARLY | {"annual_income": 5000, "workplace": "Acme"}


def test_fifty_repeated_requests_apply_once(at):
    with ThreadPoolExecutor(3) as pool:
        for _ in range(50):
            turn, key = at_income(at), {"Idempotency-Key": uuid.uuid4().hex}
            repeats = [pool.submit(at.send, turn, headers=key, slots={"annual_income": 1000}) for _ in range(3)]
            assert [each.result()["turn"] for each in repeats] == [3, 3, 3]
            at.send(turn, slots={"annual_income": 5000})
            assert at.send(turn, headers=key, slots={"annual_income": 1000}) == repeats[0].result()
            assert (at.get(turn).json()["turn"], at.get(turn).json()["slots"]["annual_income"]) == (4, 5000)


def test_a_repeat_is_answered_after_the_end_and_another_body_is_refused(at):
    key = {"Idempotency-Key": uuid.uuid4().hex}
    with ThreadPoolExecutor(4) as pool:
        opened = list(
            pool.map(
                lambda _: at.api.post("sessions/", json={"scenario": "card_issuance"}, headers=key).json(), range(4)
            )
        )
    assert all(turn == opened[0] for turn in opened)
    assert code(at.api.post("sessions/", json={"scenario": "card_issuance", "text": "네"}, headers=key)) == (
        422,
        "idempotency_key_reused",
    )
    ended = at.send(opened[0], headers=key, text="취소할게요")
    assert at.send(opened[0], headers=key, text="취소할게요") == ended
    assert at.post(ended, headers=key, text="네").status_code == 422


def test_queued_turns_are_applied_in_order_and_one_behind_the_end_changes_nothing(at):
    turn = at_income(at)
    queued = [at.post(turn, headers=ASYNC, slots={"annual_income": number}) for number in range(30)]
    assert [(each.status_code, each.json()["turn"]) for each in queued] == [(202, number) for number in range(3, 33)]
    eventually(lambda: at.api.get(at.url + queued[-1].headers["Location"]).status_code == 200)
    assert [each["slots"]["annual_income"] for each in at.get(turn, "turns/", after=2).json()["results"]] == list(
        range(30)
    )
    at.post(turn, headers=ASYNC, text="취소할게요")
    assert code(at.post(turn, slots={"workplace": "Acme"})) == (409, "session_over")
    assert "workplace" not in at.get(turn).json()["slots"]


def test_a_reply_to_an_old_turn_is_stale_and_the_session_goes_on(at):
    turn = at_income(at)
    assert code(at.post(turn, text="5천만원", reply_to=1)) == (409, "stale")
    assert at.get(turn).json() == turn
    assert at.send(turn, text="5천만원", reply_to=turn["turn"])["asking"] == "workplace"


def test_a_poll_waits_for_the_next_turn(at):
    turn = at.open(scenario="card_issuance")
    assert at.get(turn, "turns/", after=1, wait=0.1).json() == {"results": []}
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(at.get, turn, "turns/", after=1, wait=25)
        sent = at.send(turn, text="네")
        assert poll.result().json() == {"results": [sent]}


def test_a_key_sees_only_its_own_sessions_and_an_erased_one_is_gone(at):
    turn, other = at.open(scenario="card_issuance", user_id="u-1"), {"Authorization": f"Bearer {at.new_key()}"}
    base = f"sessions/{turn['session_id']}/"
    calls = [
        ("GET", ""),
        ("GET", "turns/"),
        ("GET", "turns/1/"),
        ("GET", "log/"),
        ("POST", "messages/"),
        ("DELETE", ""),
    ]

    def statuses(headers):
        return {
            at.api.request(method, base + path, json={"text": "네"}, headers=headers).status_code
            for method, path in calls
        }

    assert statuses(other) == {404}
    assert statuses({"Authorization": "Bearer wrong"}) == statuses({"Authorization": ""}) == {401}
    assert at.api.post("users/erase/", json={"user_id": "u-1"}, headers=other).json() == {"sessions": 0}
    assert at.api.delete(base).status_code == 204
    assert statuses({}) == {410}


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400), (b"{", 400), (b"[]", 400), (b"null", 400), (b'{"text": 5}', 400), (b'{"txet": "a"}', 400),
        (b'{"text": " "}', 400), (b'{"text": "a\\u0000"}', 400), (b'{"text": "\\ud800"}', 400),
        (b'{"text": "\xff"}', 400),
        (b'{"slots": {"annual_income": NaN}}', 400), (b'{"slots": {"annual_income": 1e999}}', 400),
        (b'{"slots": {"workplace": "a\\u0000b"}}', 400), (b'{"slots": {"a\\u0000": 1}}', 400),
        (b'{"slots": {"a": [{"b": "\\u0000"}]}}', 400), (b'{"slots": {"a": {"\\u0000": 1}}}', 400),
        (b" " * 20_000_000, 413),
        (b'{"slots": {"a": ' + b"[" * 30_000 + b"]" * 30_000 + b"}}", 400),
        (json.dumps({"text": "a" * 4001}).encode(), 400), (json.dumps({"text": "a" * 70_000}).encode(), 413),
        (b'{"slots": {"annual_income": ' + b"9" * 400 + b"}}", 200), (b'{"slots": {"annual_income": [{}]}}', 200),
    ],
    ids=lambda value: str(value)[:30].strip(),
)  # fmt: skip
def test_a_bad_request_is_never_misread_and_the_next_turn_works(at, body, status):
    turn = at_income(at)
    for content in (body, iter([body[:3], body[3:]])):  # the second is chunked
        response = at.api.post(f"sessions/{turn['session_id']}/messages/", content=content)
        assert response.status_code == status
        assert response.json()["slots"] == EARLY if status == 200 else code(response)[1]
    assert at.send(turn, text="5천만원")["slots"]["annual_income"] == 5000


def test_a_chunked_message_is_read_whole(at):
    path = f"sessions/{at_income(at)['session_id']}/messages/"
    assert (
        at.api.post(path, content=iter([b'{"text": ', '"5천만원"}'.encode()])).json()["slots"]["annual_income"] == 5000
    )


def test_errors_have_one_shape_with_the_fields_path(at):
    with_nul = {"scenario": "card_issuance", "context": {"a": ["\0"]}}
    for response, expected in [
        (at.api.post("sessions/", json={"scenario": "nothing"}), (404, "not_found", "scenario")),
        (at.api.post("sessions/", json={"scenario": "card_issuance", "context": 1}), (400, "dict_type", "context")),
        (at.api.post("sessions/", json=with_nul), (400, "null_characters_not_allowed", "context.a")),
        (at.api.get("sessions/abc/"), (404, "not_found", None)),
        (at.get({"session_id": uuid.uuid4()}, "turns/", wait=26), (400, "less_than_equal", "wait")),
    ]:
        assert (*code(response), response.json()["errors"][0]["attr"]) == expected


def test_metrics_need_a_key_and_count_turns(at):
    at.open(scenario="card_issuance")
    assert at.api.get("metrics/", headers={"Authorization": ""}).status_code == 401
    figures = dict(line.split() for line in at.api.get("metrics/").text.splitlines() if not line.startswith("#"))
    assert float(figures["scenarist_turn_seconds_count"]) >= 1
    assert 'scenarist_turn_seconds_bucket{le="25.0"}' in figures
    assert {"scenarist_queue_depth", "scenarist_model_calls_total"} <= set(figures)


def test_the_logs_of_all_these_sessions_verify(at):
    at_income(at)
    assert "intact" in at.manage("verify_log").stdout

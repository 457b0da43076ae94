import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from scenarist import http
from scenarist.llm import Models
from scenarist.llm.client import OPENAI_URL, Client, Prompt, parameters_for
from scenarist.llm.reader import Extraction
from tests.scripted_model import Answer, ScriptedModel, reading

PROMPT = Prompt("reading", "Read.", {"message": "안녕"}, {})


def ask(client, seconds=20):
    return http.blocking(client.ask)("reader", PROMPT, Extraction, time.monotonic() + seconds)


@pytest.fixture
def client(endpoint):
    return Client(endpoint.url, None)


def test_a_call_records_model_latency_and_tokens(endpoint, client):
    endpoint.delay = 0.02
    answer, use = ask(client)
    assert answer.values == []
    assert (use.model, use.input_tokens, use.output_tokens, use.failure) == ("reader", 120, 30, None)
    assert use.latency_ms >= 20


def test_an_answer_with_a_bom_is_read(endpoint, client):
    choice = {"message": {"content": json.dumps(reading().content)}, "finish_reason": "stop"}
    endpoint.script(Answer(body=json.dumps({"choices": [choice]}).encode("utf-8-sig")))
    assert ask(client)[1].failure is None


@pytest.mark.parametrize(
    ("answer", "failure"),
    [
        (Answer(status=429), "rate_limited"),
        (Answer(status=401), "http_401"),
        (Answer(status=500), "http_500"),
        (Answer(refusal="I can't help with that."), "refused"),
        (Answer('{"values": []}', finish_reason="content_filter"), "refused"),
        (Answer('{"values": []}', finish_reason="length"), "cut_off"),
        (Answer("Sure! Here is the JSON"), "bad_json"),
        (Answer({"values": 3}), "bad_json"),
        (Answer('{"values": [], "x": ' + "[" * 100_000), "bad_json"),
        (Answer("\ud800"), "bad_json"),
        (Answer(None), "bad_json"),
        (Answer(body=b"<html>\xff"), "bad_json"),
        (Answer(body=b'{"choices": []}'), "bad_json"),
        (Answer(body=b" " * 1_000_000), "cut_off"),
        (Answer(status=500, body=b"x" * 1000, trickle=1), "http_500"),
        (Answer(hang_up=True), "unreachable"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_fault_is_named_and_not_retried_and_the_next_call_works(endpoint, client, answer, failure):
    endpoint.script(answer)
    got, use = ask(client)
    assert (got, use.failure, len(endpoint.requests)) == (None, failure, 1)
    assert ask(client)[1].failure is None


@pytest.mark.parametrize("slow", [Answer("{}", delay=600), Answer("{}", trickle=0.1)])
def test_the_deadline_holds_however_the_answer_is_late(endpoint, client, slow):
    ask(client)
    endpoint.script(slow)
    assert ask(client, seconds=0.3)[1].failure == "timeout"
    assert ask(client)[1].failure is None


def test_a_redirect_takes_the_message_nowhere(endpoint, client):
    with ScriptedModel() as elsewhere:
        endpoint.script(Answer(status=307, headers={"Location": f"{elsewhere.url}/chat/completions"}))
        assert ask(client)[1].failure == "http_307"
    assert not elsewhere.requests


def test_a_model_on_this_computer_is_not_called_through_a_proxy(endpoint, client, monkeypatch):
    with ScriptedModel() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        assert ask(client)[1].failure is None
    assert (len(endpoint.requests), len(proxy.requests)) == (1, 0)


@pytest.mark.parametrize(
    "headers",
    [
        {"Retry-After": "60"},
        {"retry-after-ms": "60000", "Retry-After": "0"},
        {"Retry-After": "Fri, 1 Jan 2100 00:00:00 GMT"},
    ],
)
def test_a_model_is_left_alone_for_as_long_as_its_endpoint_asks(endpoint, client, headers):
    endpoint.script(Answer(status=429, headers=headers))
    assert [ask(client)[1].failure for _ in range(3)] == ["rate_limited"] * 3
    assert len(endpoint.requests) == 1
    assert http.blocking(client.ask)("another", PROMPT, Extraction, time.monotonic() + 20)[1].failure is None


def test_a_wild_token_count_fits_the_log(endpoint, client):
    usage = {"prompt_tokens": -5, "completion_tokens": 2**40}
    endpoint.script(Answer(body=json.dumps({"choices": [], "usage": usage}).encode()))
    use = ask(client)[1]
    assert (use.input_tokens, use.output_tokens) == (0, 10_000_000)


def test_each_endpoint_gets_only_parameters_that_it_takes(endpoint):
    assert parameters_for(OPENAI_URL, None) == {"max_completion_tokens": 2000, "store": False}
    assert parameters_for("https://api.mistral.ai/v1", None) == {"max_tokens": 2000}
    ask(Client(endpoint.url, None, "low"))
    request = endpoint.requests[0]
    assert request.keys() == {"model", "messages", "response_format", "max_tokens", "reasoning_effort"}
    assert [message["role"] for message in request["messages"]] == ["system", "user"]


def test_nothing_is_sent_once_the_time_is_spent(endpoint, client):
    assert ask(client, seconds=0)[1].failure == "no_time_left"
    assert not endpoint.requests


def test_each_thread_gets_an_answer_of_its_own(endpoint, client):
    endpoint.delay = 0.1
    endpoint.script(*(reading(reasoning=str(number)) for number in range(40)))
    with ThreadPoolExecutor(40) as threads:
        answers = list(threads.map(lambda _: ask(client)[0].reasoning, range(40)))
    assert sorted(map(int, answers)) == list(range(40))


def test_a_key_alone_names_no_model(endpoint, monkeypatch):
    monkeypatch.delenv("SCENARIST_NLU_MODEL", raising=False)
    monkeypatch.setenv("SCENARIST_NLG_MODEL", " ")
    models = Models.from_environment()
    assert (models.nlu, models.nlg) == (None, None)


def test_building_the_models_loads_neither_the_client_library_nor_the_grammars():
    heavy = {"aiohttp", "scenarist.dialog.nlu.understander"}
    code = f"import sys, scenarist.llm; scenarist.llm.Models('a', 'b'); sys.exit(bool({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def error(status, **fields):
    return Answer(status=status, body=json.dumps({"error": fields}).encode())


def test_azures_address_keeps_its_query_and_gets_its_header(endpoint):
    assert ask(Client(f"{endpoint.url}/deployments/reader/?api-version=2024-10-21", "secret"))[1].failure is None
    line, *headers = endpoint.heads[0].splitlines()
    assert line == "post /v1/deployments/reader/chat/completions?api-version=2024-10-21 http/1.1"
    assert ("api-key: secret" in headers, "max_completion_tokens" in endpoint.requests[0]) == (True, True)


def test_the_variables_of_openais_clients_become_headers(endpoint, monkeypatch):
    variables = {"OPENAI_ORG_ID": "org", "OPENAI_PROJECT_ID": "project", "OPENAI_CUSTOM_HEADERS": "A: b:c\nD: e"}
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    ask(Client(endpoint.url, "secret"))
    wanted = {"authorization: bearer secret", "openai-organization: org", "openai-project: project", "a: b:c", "d: e"}
    assert wanted <= set(endpoint.heads[0].splitlines())


def test_content_in_parts_is_read_without_the_thoughts(endpoint, client):
    parts = [{"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}]
    parts += [{"type": "text", "text": text} for text in ('{"values": [], ', '"reasoning": "ok"}')]
    endpoint.script(Answer(body=json.dumps({"choices": [{"message": {"content": parts}}]}).encode()))
    assert ask(client)[0].reasoning == "ok"


def test_an_errors_body_names_the_failure_and_its_message_is_not_logged(endpoint, client, caplog):
    endpoint.script(
        error(400, code="content_filter"),
        error(400, type="invalid_request_error", param="reasoning_effort", message="typed text"),
        error(429, code="insufficient_quota"),
    )
    assert [ask(client)[1].failure for _ in range(4)] == ["refused", "http_400", "no_quota", "no_quota"]
    assert len(endpoint.requests) == 3
    assert ("400 invalid_request_error reasoning_effort" in caplog.text, "typed" in caplog.text) == (True, False)


def test_an_endpoint_that_refuses_max_tokens_gets_its_successor_from_then_on(endpoint, client):
    endpoint.script(error(400, message="Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."))
    assert [ask(client)[1].failure for _ in range(2)] == [None, None]
    limits = [[name for name in request if name.startswith("max_")] for request in endpoint.requests]
    assert limits == [["max_tokens"], ["max_completion_tokens"], ["max_completion_tokens"]]

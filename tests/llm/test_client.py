import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from scenarist.llm import Models
from scenarist.llm.client import Client, Prompt
from scenarist.llm.reading import Reading
from tests.scripted_model import Answer, reading

PROMPT = Prompt("reading", "Read.", {"message": "안녕"}, {})


def ask(client, seconds=20):
    return client.ask("reader", PROMPT, Reading, time.monotonic() + seconds)


@pytest.fixture
def client(endpoint):
    return Client(endpoint.url, None)


def test_a_call_records_model_latency_and_tokens(endpoint, client):
    endpoint.delay = 0.02
    answer, use = ask(client)
    assert answer.values == []
    assert (use.model, use.input_tokens, use.output_tokens, use.failure) == ("reader", 120, 30, None)
    assert use.latency_ms >= 20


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


def test_building_the_models_does_not_load_the_client_library():
    code = "import sys, scenarist.llm; scenarist.llm.Models('a', 'b'); sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

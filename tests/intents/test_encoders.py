"""Choosing, fetching and calling encoders. Every server here is the test's own, on loopback."""

import json
import os
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from scenarist.dialog.nlu import encoder
from scenarist.dialog.nlu.intents import IntentMatcher
from scenarist.dialog.nlu.intents.matcher import _cached
from scenarist.dialog.runtime.receive import receive
from scenarist.dialog.runtime.understand import listen
from scenarist.dialog.runtime.understand.preload import is_slow_to_read
from scenarist.encoders import Configured
from scenarist.encoders.download import find_model
from scenarist.encoders.settings import DEFAULT, PINNED
from scenarist.llm import Models
from tests.assistants.bank import bank
from tests.engine.playing import DONE, NOW, NUMBER, Chat, rule, scenario, when
from tests.scripted_model import Answer, ScriptedModel

ROOT = Path(__file__).parents[2]
EXAMPLES = {"pets": ["can I bring my dog"], "hours": ["when do you open"]}


@pytest.fixture
def configure(monkeypatch):
    def install(store=None, **settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"SCENARIST_{name}", str(value))
        monkeypatch.setattr(encoder, "installed", Configured(store))
        _cached.cache_clear()

    return install


@pytest.fixture
def endpoint(configure):
    """It serves the default model, shifted so that all its cosines are high, as some models' are."""
    model = Configured().for_language("en")

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
            server.texts += texts
            rows = [{"index": at, "embedding": (row + 0.1).tolist()} for at, row in enumerate(model.encode(texts))]
            body = json.dumps({"data": rows[::-1]}).encode()
            self.send_response(server.status if self.path == "/v1/embeddings" else 404)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.texts, server.status, server.url = [], 200, f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        configure(EMBEDDINGS_URL=server.url, ENCODER="embedder")
        yield server
        server.shutdown()


def run_tests_of(document, folder, **environment):
    (file := folder / "trial.json").write_text(json.dumps(document))
    code = "import sys, atexit; atexit.register(lambda: print({'numpy', 'onnxruntime'} & {*sys.modules}))\n"
    code += "from scenarist.site.cli import main; main()"
    command = [sys.executable, "-c", code, "test_scenario", file]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, cwd=ROOT)


def test_with_no_network_it_works_on_ngrams_and_says_so(tmp_path):
    nodes = {"menu": {"next_nodes": [rule(when("nlu.intent", value="pets"), "done")]}, "done": DONE}
    tests = [{"name": "t", "steps": [{"text": "may I bring a dog?", "expect": {"node": "done"}}]}]
    document = scenario(nodes, intents={name: {"examples": texts} for name, texts in EXAMPLES.items()}, tests=tests)
    done = run_tests_of(document, tmp_path, HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="1")
    assert (done.returncode, done.stderr.count("matched by n-grams")) == (0, 1)


def test_a_scenario_with_no_intents_loads_no_encoder(tmp_path):
    nodes = {"ask": {"collect_slots": ["a"], "default_next": "done"}, "done": DONE}
    tests = [{"name": "t", "steps": [{"text": "what is this?"}, {"text": "4"}]}]
    done = run_tests_of(scenario(nodes, slots={"a": NUMBER}, tests=tests), tmp_path)
    assert done.stdout.endswith("1 passed, 0 failed\nset()\n")


def test_a_folder_is_used_and_a_wrong_one_is_named(configure, tmp_path, capsys):
    (tmp_path / "mine").symlink_to(find_model(f"{DEFAULT}@{PINNED}", may_download=False))
    configure(ENCODER=tmp_path / "mine")
    assert IntentMatcher(EXAMPLES, "en").match("is my puppy allowed to come?")[::3] == (["pets"], "mine")
    configure(ENCODER=tmp_path)
    assert IntentMatcher(EXAMPLES, "en").match("can we bring a dog").by == "n-grams"
    assert f"the folder {tmp_path} needs tokenizer.json" in capsys.readouterr().err


def test_an_endpoint_decides_and_ngrams_do_while_it_is_down(endpoint):
    chat = bank("what time do you open on Sundays?")
    assert (chat.said, chat.events[0].understanding.matcher) == (["From 9 to 5."], "embedder")
    assert chat.send("who won the election?")["messages"][0]["text"] == "Sorry, I didn't understand that."
    assert is_slow_to_read(chat.catalog)
    endpoint.status = 500
    chat.send("are you open?")
    assert (chat.said, chat.events[0].understanding.matcher) == (["From 9 to 5."], "n-grams")


def test_no_personal_value_goes_to_an_endpoint(endpoint):
    chat = bank("hello there", context={"nickname": "sunshine"})
    endpoint.texts.clear()
    for text in (
        "I'm Olivia Stone, olivia@example.com, 010-1234-5678, card 4111 1111 1111 1111. When do you close?",
        "please wire 70 to mara for me, says sunshine",
        "cancel",
        "add a contact",
        "the handle is rainbow",
        "it would be grace field",
    ):
        chat.send(text)
    sent = " ".join(endpoint.texts).lower()
    assert "close" in sent
    assert not any(map(str.isdigit, sent))
    assert [
        word for word in ("olivia", "stone", "example", "mara", "sunshine", "rainbow", "grace") if word in sent
    ] == []


def test_examples_are_encoded_once_for_all_processes(endpoint, configure, tmp_path):
    for _ in range(2):
        configure(tmp_path / "vectors.sqlite3")
        IntentMatcher(EXAMPLES, "en").prepare()
    assert endpoint.texts.count("when do you open") == 1


def test_ngrams_decide_until_many_examples_are_encoded(configure, monkeypatch):
    configure()
    model, may_finish = encoder.installed.for_language("en"), threading.Event()
    monkeypatch.setattr(model, "encode_examples", lambda texts: may_finish.wait() and model.encode(texts))
    intents = {f"q{n}": {"label": f"is item {n} in stock", "answer": "No."} for n in range(200)}
    chat = Chat({"slug": "faq", "intents": intents | {"pets": {"label": "can I bring my dog", "answer": "Yes."}}})

    def read(deadline):
        heard = listen(chat.catalog, chat.state, receive("may we bring a dog?"), NOW, deadline)
        return heard.entry, heard.matcher

    assert is_slow_to_read(chat.catalog)
    assert read(time.monotonic()) == ("pets", "n-grams")
    may_finish.set()
    assert read(None) == ("pets", "all-MiniLM-L6-v2")


@pytest.mark.parametrize(
    ("choice", "reply", "failure"),
    [
        ("entry:fees", "Transfers are free.", None),
        ("scenario:send", "Who should get the money?", None),
        ("-", "Sorry, I didn't understand that.", None),
        ("Everything is free!", "Sorry, I didn't understand that.", "not_grounded"),
    ],
)
def test_a_model_may_point_at_an_entry_or_a_scenario(monkeypatch, choice, reply, failure):
    with ScriptedModel() as model:
        for name, value in model.environment.items():
            monkeypatch.setenv(name, value)
        model.script(Answer({"choice": choice, "reasoning": "It fits."}))
        chat, models = bank(), Models("reader")
        for text in ("when are you open?", "will this leave me out of pocket?"):
            chat.run(models.understand(chat.catalog, chat.state, receive(text), NOW, [], time.monotonic() + 20))
        assert (chat.said[0], chat.events[0].understanding.model.failure) == (reply, failure)
        assert len(model.requests) == 1

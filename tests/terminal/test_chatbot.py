import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from scenarist.terminal.chatbot import main
from tests.scripted_model import ScriptedModel, wording

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def chat(monkeypatch, capsys):
    for name in ("SCENARIST_NLU_MODEL", "SCENARIST_NLG_MODEL"):
        monkeypatch.delenv(name, raising=False)

    def chat(slug, lines, *options):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
        assert main(["--scenario", str(FIXTURES / f"{slug}.json"), *options]) == 0
        return capsys.readouterr().out

    return chat


def test_a_piped_conversation_runs_to_its_end(chat):
    shown = chat("restaurant_booking", ["", "14", "never read"])
    assert "please call the restaurant" in shown
    assert shown.endswith("Session completed.\n")
    assert "node party" not in shown


def test_detailed_output_has_routes_slots_and_reasons(chat):
    shown = chat("card_issuance", ["네", "홍길동"], "--output-level", "detailed")
    route = next(line for line in shown.splitlines() if "node welcome › collect_personal_info" in line)
    assert "‘개인정보 수집’" in route
    assert "slots name=홍길동" in shown


def test_wait_moves_the_clock_and_fires_timers(chat):
    shown = chat(
        "tutor", ["출석했어요", "/wait 60", "/wait 301", "/quit", "12"], "--context", '{"student_name": "민준"}'
    )
    assert shown.index("/wait 301") < shown.index("민준아, 수업 시간이 됐어!")
    assert "두 번째 문제" not in shown


def test_a_timer_fires_while_nothing_is_typed(tmp_path):
    nodes = {
        "a": {"message": "Hi.", "timer": {"seconds": 0.1, "target": "b"}},
        "b": {"message": "Ding.", "terminal": True},
    }
    (file := tmp_path / "bell.json").write_text(json.dumps({"slug": "bell", "entry_node": "a", "nodes": nodes}))
    code = "import sys, scenarist.terminal.chatbot as c; c.main(sys.argv[1:]); assert 'django' not in sys.modules"
    command = [sys.executable, "-c", code, "--scenario", file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert [process.stdout.readline(), process.stdout.readline()] == ["bot › Hi.\n", "bot › Ding.\n"]
        process.communicate("")
    assert process.returncode == 0


def test_typed_text_stays_text_and_a_long_line_is_refused(chat):
    shown = chat("restaurant_booking", ["[/red] :smile: \x1b[2J 4111111111111111", "x" * 4001])
    assert "[/red] :smile: [2J ****************" in shown
    assert "\x1b" not in shown
    assert "at most 4,000 characters" in shown


def test_endpoints_are_mocked(chat):
    assert "is packed" in chat("order_status", ["204817"], "--webhooks", '{"orders": {"order": {"status": "packed"}}}')
    assert "Mock it with --webhooks" in chat("order_status", ["204817"])


def test_a_named_model_words_the_reply(chat, monkeypatch):
    with ScriptedModel() as model:
        monkeypatch.setenv("OPENAI_BASE_URL", model.url)
        model.script(wording("Welcome! A table, then.", "How many people are coming?"))
        shown = chat("restaurant_booking", [], "--llm-choice", "writer", "--output-level", "detailed")
    assert "bot › Welcome! A table, then." in shown
    assert "120+30 tokens" in shown


def test_validate_only_says_what_is_wrong(tmp_path, capsys):
    assert main(["--scenario", str(FIXTURES / "tutor.json"), "--validate-only"]) == 0
    (file := tmp_path / "s.json").write_text('{"slug": "s", "entry_node": "gone", "nodes": {"a": {"terminal": true}}}')
    assert main(["--scenario", str(file), "--validate-only"]) == 1
    assert "entry_node" in capsys.readouterr().out
    assert main(["--scenario", str(tmp_path / "missing.json")]) == 1
    assert "cannot be read" in capsys.readouterr().err


@pytest.mark.parametrize("given", ["[1]", "{name: 1}", '{"a": NaN}', '{"a": 1e999}', '{"a": "\\ud800"}', "[" * 5000])
def test_a_wrong_call_exits_with_2(given):
    with pytest.raises(SystemExit, match="2"):
        main(["--scenario", "x.json", "--webhooks", given])


@pytest.mark.parametrize(
    ("saved", "shown"),
    [
        ("네\r\n홍길동\r\n".encode("utf-8-sig"), "생년월일을 알려주세요"),
        ("네\r홍길동\r".encode(), "생년월일을 알려주세요"),
        ("홍길동\n".encode("cp949"), "is not UTF-8"),
        (b"/exit\n", "/quit leaves"),
    ],
)
def test_a_piped_file_is_read_as_saved_in_any_locale(monkeypatch, capsys, saved, shown):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(saved), "ascii", newline="\n"))
    assert main(["--scenario", str(FIXTURES / "card_issuance.json")]) == 0
    assert shown in capsys.readouterr().out


def test_validate_only_does_not_pass_what_the_proofs_refuse(tmp_path, capsys):
    data = json.loads((FIXTURES / "card_issuance.json").read_text("utf-8"))
    del data["nodes"]["process_application"]["next_nodes"][3]
    (file := tmp_path / "card.json").write_text(json.dumps(data))
    assert main(["--scenario", str(file), "--validate-only"]) == 1
    assert "[gap]" in capsys.readouterr().out

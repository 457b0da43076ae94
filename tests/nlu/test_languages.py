"""A language is one folder, and a small one is enough for a conversation."""

import ast
import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest

from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.i18n import FOLDER, Locale, locale_of, locale_of_message
from scenarist.dialog.nlu import utterance
from scenarist.dialog.nlu.patterns import counted
from scenarist.dialog.nlu.starter import starter_lexicon
from scenarist.dialog.nlu.understander import read_value

ROOT = Path(__file__).parents[2]
SOURCE = [*ROOT.glob("*.py"), *ROOT.glob("platform/**/*.py"), *ROOT.glob("*_app/**/*.py")]
HANGUL = re.compile("[가-힣ㄱ-ㅣᄀ-ᇿ]")


def test_korean_stays_in_its_folder():
    files = [file for file in SOURCE if file.parent.resolve() != (FOLDER / "ko").resolve()]
    assert len(files) > 100
    assert [str(file) for file in files if HANGUL.search(file.read_text("utf-8"))] == []


def branches_on_a_language(code):
    """The lines that compare with a language's code, match it, or keep a table by it."""
    tested = []
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Compare() | ast.MatchValue():
                tested += ast.walk(node)
            case ast.Dict(keys=parts) | ast.Call(func=ast.Attribute(attr="startswith"), args=parts):
                tested += parts
            case ast.Subscript(slice=key):
                tested.append(key)
    return sorted({each.lineno for each in tested if isinstance(each, ast.Constant) and each.value in ("en", "ko")})


def test_nothing_branches_on_a_language():
    sample = 'a == "ko"\na in ("en",)\n{"ko": 1}\nb["en"]\na.startswith("ko")\ndefault = "en"'
    assert branches_on_a_language(sample) == [1, 2, 3, 4, 5]
    assert {str(file): lines for file in SOURCE if (lines := branches_on_a_language(file.read_text("utf-8")))} == {}


def test_words_are_not_loaded_until_text_is_understood():
    code = (
        "import sys, scenarist.llm, scenarist.dialog.runtime.turn, scenarist.dialog.i18n as i18n; i18n.all_locales();"
        "print(*(name for name in sys.modules if '.locales.' in name and name.count('.') > 3))"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert loaded == ["scenarist.dialog.locales.ko.josa"]


@pytest.mark.parametrize(
    ("text", "scenario", "expected"),
    [
        ("yes", "ko", "en"),
        ("네", "en", "ko"),
        ("42", "ko", "ko"),
        ("42", "en", "en"),
        ("gold card 주세요", "ko", "ko"),
        ("gold 주세요", "en", "ko"),
        ("my name is 홍길동", "en", "en"),
    ],
)
def test_a_message_is_read_by_its_script(text, scenario, expected):
    assert locale_of_message(text, scenario) is locale_of(expected)


class Small(Locale):
    decimal_mark = ","
    lexicon = starter_lexicon(
        yes={"ja"}, no={"nein"}, cancel={"abbrechen"}, numbers=counted("eins zwei drei"), plain={"bitte"}
    )


@pytest.mark.parametrize(
    ("slot", "text", "expected"),
    [
        ({"value_type": "yes_no"}, "Ja, bitte!", "yes"),
        ({"value_type": "yes_no"}, "nein", "no"),
        ({"value_type": "yes_no"}, "ja, aber später", None),
        ({"value_type": "integer"}, "drei bitte", 3),
        ({"value_type": "integer"}, "zwei tausend", [2]),
        ({"value_type": "number"}, "1.234,5", 1234.5),
        ({"value_type": "money", "currency": "EUR"}, "12,50 €", 12.5),
        ({"value_type": "money", "currency": "EUR"}, "$12", Refusal("other_currency")),
        ({"value_type": "date"}, "2030-01-31", "2030-01-31"),
        ({"value_type": "date"}, "31.01.2030", "2030-01-31"),
        ({"value_type": "time"}, "19:30", "19:30"),
        ({"value_type": "enum", "values": ["Garten", "Saal"]}, "Saal bitte", "Saal"),
        ({"value_type": "person_name"}, "Anna Weber", "Anna Weber"),
        ({"value_type": "person_name"}, "guten Tag", ["guten Tag"]),
    ],
)
def test_a_few_words_read_the_common_answers(monkeypatch, slot, text, expected):
    monkeypatch.setattr(utterance, "locale_of_message", lambda *_: Small())
    now = datetime(2026, 3, 4, tzinfo=UTC)
    assert read_value(Slot(label="Angabe", **slot), text, "en", now, {}) == expected

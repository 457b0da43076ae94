"""Every string that a page can show has Korean. Needs no gettext."""

import io
import re
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import django
import pytest
import unfold
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.frontend import parse_keywords
from babel.messages.pofile import read_po
from django.utils import translation
from django.utils.formats import localize
from django.utils.translation.template import templatize

from scenarist.dialog.i18n import FOLDER, LANGUAGES, SOURCE_LANGUAGE

ROOT = Path(__file__).parents[2]
THEME = Path(unfold.__file__).parent
OURS = [ROOT / name for name in ("platform/scenarist/site", "scenarios_app", "logs_app", "sessions_app", "templates")]
KEYWORDS = (
    DEFAULT_KEYWORDS
    | {f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")}
    | {"gettext_noop": None}
)
BLANK = re.compile(r"(?<!\{)\{(\w+)[}:]")
PLACEHOLDER = re.compile(r"%\(\w+\)\w|\{\w+\}")


def files(folders, *patterns):
    return [path for folder in folders for pattern in patterns for path in folder.rglob(pattern)]


def strings(paths):
    """Each (context, text), with a file that holds it."""
    found = {}
    for path in paths:
        source = path.read_text()
        if path.suffix == ".html":
            source = re.sub(r"(?m)^\s+", "", templatize(source))
        for _, text, _, context in extract("python", io.BytesIO(source.encode()), KEYWORDS):
            found[context, text if isinstance(text, str) else text[0]] = path.name
    return found


def messages(paths):
    for path in paths:
        with path.open("rb") as file:
            for message in read_po(file):
                text, korean = (each if isinstance(each, str) else each[0] for each in (message.id, message.string))
                if text and korean and not message.fuzzy:
                    yield (message.context, text), korean


@cache
def translated():
    folders = ("conf", "contrib/admin", "contrib/auth")
    djangos = [Path(django.__file__).parent / folder / "locale/ko/LC_MESSAGES/django.po" for folder in folders]
    return dict(messages([*djangos, *files(OURS, "django.po")]))


def untranslated(paths):
    return {key: name for key, name in strings(paths).items() if key not in translated()}


@pytest.mark.parametrize("folder", OURS, ids=lambda folder: folder.name)
def test_our_strings_have_korean(folder):
    assert untranslated(files([folder], "*.py", "*.html")) == {}


def test_the_themes_strings_have_korean():
    paths = [
        *THEME.glob("*.py"),
        *files([THEME / "templates", THEME / "templatetags", THEME / "contrib/filters"], "*.py", "*.html"),
    ]
    assert len(strings(paths)) > 50
    assert untranslated(paths) == {}


@pytest.mark.parametrize("language", set(LANGUAGES) - {SOURCE_LANGUAGE})
def test_every_sentence_of_the_engine_is_translated_with_its_own_blanks(language):
    keywords, wanted = parse_keywords(["Text:1,1t", "Text:1,2c,2t", "titled:1"]), set()
    for path in files([ROOT / "platform", *ROOT.glob("*_app")], "*.py"):
        with path.open("rb") as source:
            wanted |= {(context, text) for _, text, _, context in extract("python", source, keywords)}
    given = dict(messages([FOLDER / language / "LC_MESSAGES/dialog.po"]))
    assert given.keys() == wanted
    for (_, text), translated_text in given.items():
        if "{{ " not in text + translated_text:
            assert set(BLANK.findall(translated_text)) <= {*BLANK.findall(text), "node"}, text


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_time_in_a_page_states_its_zone(language):
    with translation.override(language):
        assert localize(datetime(2026, 3, 1, 14, 5, tzinfo=UTC)).endswith("14:05 UTC")


def test_korean_uses_only_the_placeholders_that_it_is_given():
    for (_, text), korean in messages(files(OURS, "django.po")):
        assert set(PLACEHOLDER.findall(korean)) <= {
            *PLACEHOLDER.findall(text),
            "%(number)s",
            "%(count)s",
            "%(counter)s",
        }

"""The `chatbot` command."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from scenarist.dialog.format.plain_json import Cleaner, parse
from scenarist.dialog.format.problems import RefusedDocument
from scenarist.dialog.format.translations import languages_of
from scenarist.dialog.i18n import LANGUAGES, SOURCE_LANGUAGE
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.llm import Models
from scenarist.terminal import check_scenario
from scenarist.terminal.chat import TerminalChat
from scenarist.terminal.documents import load
from scenarist.terminal.screen import Screen


def main(argv: list[str]) -> int:
    options = _parser().parse_args(argv)
    if options.validate_only:
        return check_scenario.main(["--", str(options.scenario)])
    try:
        document, library = load(options.scenario)
    except RefusedDocument as refused:
        print(*(f"{options.scenario}: {problem}" for problem in refused.problems), sep="\n", file=sys.stderr)
        return 1
    if options.language not in (None, *languages_of(document)):
        print(f"{options.scenario}: it is not available in {options.language}", file=sys.stderr)
        return 1
    named = Models.from_environment()
    models = Models(options.nlu_llm_choice or named.nlu, options.llm_choice or named.nlg)
    screen = Screen(detailed=options.output_level == "detailed")
    TerminalChat(
        Catalog.of(document, library.values()), models, screen, options.context, options.webhooks, options.language
    ).run()
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "chatbot",
        description="Chat with a scenario or an assistant. Nothing is stored.",
        epilog="While chatting, `/wait SECONDS` moves the clock on, and `/quit` or Ctrl-D leaves.",
    )
    add = parser.add_argument
    add("--scenario", type=Path, required=True, metavar="FILE", help="the scenarios that it uses are found beside it")
    add("--validate-only", action="store_true", help="check and prove the file, and do not chat")
    add("--llm-choice", metavar="MODEL", help="words the replies (default: SCENARIST_NLG_MODEL)")
    add("--nlu-llm-choice", metavar="MODEL", help="reads messages when the rules are unsure (SCENARIST_NLU_MODEL)")
    add("--output-level", choices=["normal", "detailed"], default="normal", help="detailed adds routes and reasons")
    add("--language", choices=LANGUAGES, help="of the session (default: that of the first message)")
    add("--context", type=_json_object, default={}, metavar="JSON", help="the session's context")
    add("--webhooks", type=_json_object, default={}, metavar="JSON", help="a mocked response for each endpoint")
    return parser


def _json_object(text: str) -> dict[str, Any]:
    cleaner = Cleaner(SOURCE_LANGUAGE)
    try:
        given = cleaner.clean(parse(os.fsencode(text), SOURCE_LANGUAGE))
    except RefusedDocument:
        given = None
    if not isinstance(given, dict):
        raise argparse.ArgumentTypeError("""expected a JSON object in single quotes, such as '{"key": "value"}'""")
    if cleaner.problems:
        raise argparse.ArgumentTypeError(str(cleaner.problems[0]))
    return given

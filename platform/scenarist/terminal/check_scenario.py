"""The `check_scenario` command."""

import argparse
import json
from pathlib import Path

from scenarist.dialog.checks.gate import check, errors
from scenarist.dialog.format.problems import RefusedDocument
from scenarist.dialog.i18n import LANGUAGES
from scenarist.terminal.documents import read


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("check_scenario", description="Check a scenario's structure, and prove its rules.")
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print the problems as JSON")
    parser.add_argument("--language", choices=LANGUAGES, help="of the messages (default: the scenario's)")
    options = parser.parse_args(argv)

    try:
        problems = check(*read(options.file, options.language), options.language)
    except RefusedDocument as refused:
        problems = refused.problems
    failed = len(errors(problems))
    if options.json:
        print(json.dumps({"problems": [problem.as_json() for problem in problems]}, ensure_ascii=False))
    else:
        for problem in problems:
            print(f"{problem.severity} [{problem.code}] {problem}")
        print(f"Errors: {failed}. Warnings: {len(problems) - failed}." if problems else "No problems found.")
    return 1 if failed else 0

from pathlib import Path

import pytest

from scenarist.dialog.checks.gate import check
from scenarist.dialog.checks.testing import run_test
from scenarist.dialog.format.files import write_document
from scenarist.terminal.documents import load

EXAMPLES = {path: load(path) for path in sorted((Path(__file__).parents[2] / "fixtures").glob("*.json"))}
KEPT_TESTS = [
    pytest.param(document, library, test, id=f"{document.slug}-{number}")
    for document, library in EXAMPLES.values()
    for number, test in enumerate(getattr(document, "tests", []))
]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_is_a_canonical_export_with_no_problem(path):
    document, library = EXAMPLES[path]
    assert path.stem == document.slug
    assert path.read_text("utf-8") == write_document(document)
    assert check(document, library) == []


@pytest.mark.parametrize(("scenario", "library", "test"), KEPT_TESTS)
def test_an_example_passes_its_own_tests(scenario, library, test):
    assert [failure.message for failure in run_test(scenario, test, library).failures] == []

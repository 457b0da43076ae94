"""What makes no sense in a document, found without running it. Quick enough for every save."""

from collections.abc import Iterable

from scenarist.dialog.checks.library import Library
from scenarist.dialog.checks.structure.document import check_assistant, check_intents, check_settings, check_slots
from scenarist.dialog.checks.structure.fields import check_fields
from scenarist.dialog.checks.structure.nodes import check_nodes
from scenarist.dialog.checks.structure.report import Report
from scenarist.dialog.checks.structure.sizes import check_sizes
from scenarist.dialog.checks.structure.tests import check_tests
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.problems import Problem
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.i18n import Language

SECTIONS: dict[str | int, int] = {
    "slots": 1,
    "intents": 2,
    "entry_node": 3,
    "nodes": 3,
    "global_transitions": 3,
    "tests": 4,
}


def check_structure(
    document: Scenario | Assistant, language: Language | None = None, library: Library | None = None
) -> list[Problem]:
    """Every problem at once. Without a library, the scenarios that the document names are not looked up."""
    from scenarist.dialog.checks.structure.paths import check_paths  # networkx is large, and only authors need it

    report = Report(document, language or document.language, library)
    check_sizes(report, document)
    if report.problems:
        return report.problems
    check_settings(report, document)
    check_fields(report, document)
    if isinstance(document, Assistant):
        check_assistant(report, document)
    else:
        for check in (check_slots, check_intents, check_nodes, check_paths, check_tests):
            check(report, document)
    return sorted(report.problems, key=lambda problem: SECTIONS.get(problem.path[0], 0))


def can_run(problems: Iterable[Problem]) -> bool:
    """Whether the engine can take a document with these problems. Some errors only stop publishing."""
    return all(each.severity == "warning" or each.can_run for each in problems)

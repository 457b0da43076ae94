"""Whether each marked field names something that exists, or holds a template or an expression that can be read."""

from collections.abc import Collection

from scenarist.dialog.checks.library import gather
from scenarist.dialog.checks.structure.report import Report
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.fields import Kind, Reference, references
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.suggestions import shorten
from scenarist.dialog.i18n import Text
from scenarist.dialog.nlg.phrases import BLANKS, PHRASES
from scenarist.dialog.runtime.compiled import scenarios_used

CHECKED: tuple[Kind, ...] = ("template", "expression", "node", "slot", "input", "output", "scenario", "endpoint")
NOT_WRITABLE = Text("“{field}” cannot be written. Use slots.NAME or context.NAME.")


def check_fields(report: Report, document: Scenario | Assistant) -> None:
    in_tests = _known_to_tests(report, document) if isinstance(document, Scenario) and document.tests else {}
    for each in references(document, *CHECKED):
        if each.path[0] != "tests" or each.path[2] == "start":
            _check(report, each)
        elif each.kind in in_tests:
            report.name(each.kind, each.path, each.value, in_tests[each.kind], can_run=True)


def _check(report: Report, reference: Reference) -> None:
    path, value = reference.path, reference.value
    match reference.kind:
        case "template" if path[0] == "phrases":
            if report.name("phrase", path, str(path[1]), PHRASES):
                report.template(path, value, BLANKS.get(str(path[1]), ()))
        case "template":
            report.template(path, value)
        case "expression":
            report.expression(path, value)
        case "node":
            report.name("node", path, value, report.nodes)
        case "slot" if not isinstance(path[-1], int) or report.once(path[:-1], path, value):
            report.name("slot", path, value, report.slots)
        case "output" if not value.startswith(("slots.", "context.")):
            report.error("unknown_field", path, NOT_WRITABLE, field=shorten(value))
        case "input" | "output":
            report.field(path, value)
        case "scenario" if report.library is not None and not (report.nodes and value == report.document.slug):
            report.name("scenario", path, value, report.library)


def _known_to_tests(report: Report, scenario: Scenario) -> dict[Kind, Collection[str]]:
    """A test may name what a called scenario has, so it can be judged only when they are all at hand."""
    running = gather(scenario, (report.library or {}).get).values()
    if {slug for each in running for slug in scenarios_used(each)} - {each.slug for each in running}:
        return {}
    nodes = [node for each in running for node in each.nodes.values()]
    return {
        "node": dict.fromkeys(name for each in running for name in each.nodes),
        "slot": dict.fromkeys(name for each in running for name in each.slots),
        "endpoint": dict.fromkeys(each.value for node in nodes for each in references(node, "endpoint")),
    }

"""A document's settings, its intents, and an assistant's scenarios."""

from zoneinfo import ZoneInfo

from scenarist.dialog.checks.structure.report import Report
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.scenario import BUILT_IN_INTENTS, Document, Scenario
from scenarist.dialog.format.sentences import Sentence, shorten
from scenarist.dialog.wording.phrases import PHRASES

BAD_ZONE = Sentence(
    "“{name}” is not a time zone. Use a name such as Europe/London or Asia/Seoul.",
    "“{name}” 시간대는 없습니다. Asia/Seoul이나 Europe/London 같은 이름을 쓰세요.",
)
NO_EXAMPLES = Sentence(
    "Nothing tells the bot what “{name}” sounds like. Add a few example messages.",
    "어떤 말이 “{name}”에 해당하는지 봇이 알 수 없습니다. 예문을 몇 개 추가하세요.",
)
NO_SCENARIOS = Sentence("An assistant needs a scenario. Add one.", "어시스턴트에 시나리오를 하나 이상 추가하세요.")
LISTED_TWICE = Sentence("“{name}” is listed twice. Remove one.", "“{name}” 항목이 두 번 있습니다. 하나를 지우세요.")


def check_settings(report: Report, document: Document) -> None:
    try:
        ZoneInfo(document.zone_name)
    except (KeyError, ValueError, OSError, TypeError):
        report.error("bad_timezone", ("timezone",), BAD_ZONE, name=shorten(document.timezone))
    for key, source in document.phrases.items():
        if report.name("phrase", ("phrases", key), key, PHRASES):
            report.template(("phrases", key), source, PHRASES[key].blanks)


def check_intents(report: Report, scenario: Scenario) -> None:
    for name, intent in scenario.intents.items():
        report.template(("intents", name, "answer"), intent.answer)
        if not intent.examples and not intent.description and name not in BUILT_IN_INTENTS:
            report.warn("no_examples", ("intents", name, "examples"), NO_EXAMPLES, name=name)


def check_assistant(report: Report, assistant: Assistant) -> None:
    report.template(("greeting",), assistant.greeting)
    if not assistant.scenarios:
        report.error("no_scenarios", ("scenarios",), NO_SCENARIOS)
    seen = set()
    for index, member in enumerate(assistant.scenarios):
        path = ("scenarios", index)
        if member.scenario in seen:
            report.error("listed_twice", (*path, "scenario"), LISTED_TWICE, name=member.scenario)
        seen.add(member.scenario)
        report.scenario((*path, "scenario"), member.scenario)
        if not member.examples and not member.description:
            report.warn("no_examples", (*path, "examples"), NO_EXAMPLES, name=member.scenario)

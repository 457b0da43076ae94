"""A document's settings, its slots, its intents, and an assistant's scenarios."""

from zoneinfo import ZoneInfo

from scenarist.dialog.checks.structure.report import Report
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.scenario import BUILT_IN_INTENTS, Document, Scenario
from scenarist.dialog.format.suggestions import shorten
from scenarist.dialog.i18n import Text
from scenarist.dialog.slot_types import SLOT_TYPES

SETTINGS = list(dict.fromkeys(key for each in SLOT_TYPES.values() for key in each.settings))

IGNORED = Text("The setting “{key}” has no effect on a slot of the type of “{label}”. Remove it, or change the type.")
BAD_ZONE = Text("“{name}” is not a time zone. Use a name such as Europe/London or Asia/Seoul.")
NO_EXAMPLES = Text("Nothing tells the bot what “{name}” sounds like. Add a few example messages.")
NO_SCENARIOS = Text("An assistant needs a scenario. Add one.")


def check_settings(report: Report, document: Document) -> None:
    try:
        ZoneInfo(document.zone_name)
    except (KeyError, ValueError, OSError, TypeError):
        report.error("bad_timezone", ("timezone",), BAD_ZONE, name=shorten(document.timezone))


def check_slots(report: Report, scenario: Scenario) -> None:
    for name, slot in scenario.slots.items():
        path, label, known = ("slots", name), scenario.slot_label(name), len(report.problems)
        for key in SETTINGS:
            if key not in slot.type.settings and getattr(slot, key) not in (None, []):
                report.warn("ignored_setting", (*path, key), IGNORED, key=key, label=label)
        slot.type.check(report, path, label)
        if report.problems[known:]:
            del report.sound_slots[name]


def check_intents(report: Report, scenario: Scenario) -> None:
    for name, intent in scenario.intents.items():
        if not intent.examples and not intent.description and name not in BUILT_IN_INTENTS:
            report.warn("no_examples", ("intents", name, "examples"), NO_EXAMPLES, name=name)


def check_assistant(report: Report, assistant: Assistant) -> None:
    if not assistant.scenarios:
        report.error("no_scenarios", ("scenarios",), NO_SCENARIOS)
    for index, member in enumerate(assistant.scenarios):
        path = ("scenarios", index)
        report.once(("scenarios",), (*path, "scenario"), member.scenario)
        if not member.examples and not member.description:
            report.warn("no_examples", (*path, "examples"), NO_EXAMPLES, name=member.scenario)

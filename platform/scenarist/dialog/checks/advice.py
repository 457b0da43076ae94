"""What is valid but probably not meant. Authors are told when they edit and publish."""

import re
from collections.abc import Iterator

from scenarist.dialog.format.problems import Problem
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.i18n import Language, Text

UNREAD = Text(
    "Nothing depends on the answer to “{label}”, so “No” goes on just like “Yes”. If it is a confirmation, add a rule."
)
TOO_EARLY = Text(
    "“{name}” is stored only after this node’s answers are in, so it is blank here. Store it in an earlier node."
)
CONTEXT_SHOWN = re.compile(r"\{\{\s*context\.(\w+)\s*\}\}")
SLOT_READ = re.compile(r"""(?:slots|labels)(?:\.|\[\\?["'])(\w+)""")


def unread_answers(scenario: Scenario, language: Language) -> list[Problem]:
    """The draft may be broken, so this searches its text and compiles nothing."""
    unread = {name for name, slot in scenario.slots.items() if slot.type.is_consent}
    if unread:
        unread -= set(SLOT_READ.findall(scenario.model_dump_json(exclude={"tests"}, exclude_defaults=True)))
    return [
        Problem("unread_answer", UNREAD(language, label=scenario.slot_label(slot)), ("nodes", name), "warning")
        for name, node in scenario.nodes.items()
        for slot in node.collect_slots
        if slot in unread and not node.terminal
    ]


def shown_too_early(scenario: Scenario, language: Language) -> Iterator[Problem]:
    """A node that asks says its message first, and runs its actions last."""
    stored_at: dict[str, set[str]] = {}
    for name, node in scenario.nodes.items():
        for action in node.actions:
            for field in action.writes:
                stored_at.setdefault(field, set()).add(name)
    given = {*scenario.context, *scenario.remember}
    for name, node in scenario.nodes.items():
        for key in sorted(set(CONTEXT_SHOWN.findall(node.message)) - given):
            if node.collect_slots and stored_at.get(f"context.{key}") == {name}:
                yield Problem("shown_too_early", TOO_EARLY(language, name=key), ("nodes", name, "message"), "warning")

"""What is valid but probably not meant. Authors are told when they edit and publish."""

import re
from collections.abc import Iterator

from scenarist.dialog.format.actions import Set, Webhook
from scenarist.dialog.format.base import Language
from scenarist.dialog.format.problems import Problem
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.sentences import Sentence

UNREAD = Sentence(
    "Nothing depends on the answer to “{label}”, so “No” goes on just like “Yes”. If it is a confirmation, add a rule.",
    "“{label}”의 답을 쓰는 곳이 없어 “아니요”도 “네”와 똑같이 진행됩니다. 확인 질문이라면 규칙을 추가하세요.",
)
TOO_EARLY = Sentence(
    "“{name}” is stored only after this node’s answers are in, so it is blank here. Store it in an earlier node.",
    "“{name}” 값은 이 노드의 답을 다 받은 뒤에야 저장되어 여기서는 비어 있습니다. 앞쪽 노드에서 저장하세요.",
)
CONTEXT_SHOWN = re.compile(r"\{\{\s*context\.(\w+)\s*\}\}")
SLOT_READ = re.compile(r"""(?:slots|labels)(?:\.|\[\\?["'])(\w+)""")


def unread_answers(scenario: Scenario, language: Language) -> list[Problem]:
    """The draft may be broken, so this searches its text and compiles nothing."""
    unread = {name for name, slot in scenario.slots.items() if slot.value_type == "yes_no"}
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
            fields = [action.field] if isinstance(action, Set) else action.save if isinstance(action, Webhook) else []
            for field in fields:
                stored_at.setdefault(field, set()).add(name)
    given = {*scenario.context, *scenario.remember}
    for name, node in scenario.nodes.items():
        for key in sorted(set(CONTEXT_SHOWN.findall(node.message)) - given):
            if node.collect_slots and stored_at.get(f"context.{key}") == {name}:
                yield Problem("shown_too_early", TOO_EARLY(language, name=key), ("nodes", name, "message"), "warning")

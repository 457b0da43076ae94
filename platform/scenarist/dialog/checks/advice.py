"""What is valid but probably not meant. Authors are told when they edit and publish."""

import re

from scenarist.dialog.format.base import Language
from scenarist.dialog.format.problems import Problem
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.sentences import Sentence

UNREAD = Sentence(
    "Nothing depends on the answer to “{label}”, so “No” goes on just like “Yes”. If it is a confirmation, add a rule.",
    "“{label}”의 답을 쓰는 곳이 없어 “아니요”도 “네”와 똑같이 진행됩니다. 확인 질문이라면 규칙을 추가하세요.",
)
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

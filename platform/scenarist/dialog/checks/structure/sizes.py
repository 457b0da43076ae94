"""How much a document may hold. One that holds more still opens, but is neither checked further nor published."""

from collections import Counter
from collections.abc import Iterable, Iterator

from scenarist.dialog.checks.structure.report import Report
from scenarist.dialog.format.actions import Say, Set, Webhook
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.conditions import weight_of
from scenarist.dialog.format.nodes import Node, Transition
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.sentences import Sentence
from scenarist.dialog.wording.meter import size_of

Count = tuple[str, Path, int]

# kind: (the most in one place, the most in a document, what is counted)
LIMITS: dict[str, tuple[int | None, int | None, Sentence]] = {
    "rules": (500, 10_000, Sentence("rules", "규칙")),
    "actions": (200, 10_000, Sentence("actions", "액션")),
    "comparisons": (5000, 30_000, Sentence("comparisons, groups and listed values", "비교, 묶음, 나열한 값")),
    "fields": (200, 10_000, Sentence("values to send or save", "보내거나 저장할 값")),
    "buttons": (100, None, Sentence("buttons", "버튼")),
    "choices": (2000, 20_000, Sentence("choices", "선택지")),
    "synonyms": (10_000, 50_000, Sentence("synonyms", "동의어")),
    "intents": (1000, None, Sentence("intents", "의도")),
    "scenarios": (500, None, Sentence("scenarios", "시나리오")),
    "examples": (2000, 20_000, Sentence("examples", "예문")),
    "tests": (5000, None, Sentence("tests", "테스트")),
    "steps": (2000, 50_000, Sentence("test steps", "테스트 단계")),
    "label": (1000, None, Sentence("characters in a name or a label", "이름이나 표시 이름의 글자")),
    "templates": (None, 500_000, Sentence("characters in templates and expressions", "템플릿과 식의 글자")),
    "context": (500_000, None, Sentence("bytes of context", "컨텍스트의 바이트")),
}
IN_ONE_PLACE = Sentence(
    "There are {count:,} {what} here, and the limit is {most:,}. Remove some, or split them up.",
    "이곳의 {what} 수가 {count:,}개로 한도 {most:,}개를 넘습니다. 줄이거나 나누세요.",
)
IN_ALL = Sentence(
    "There are {count:,} {what} in all, and the limit is {most:,}. Split this into scenarios that call each other.",
    "전체 {what} 수가 {count:,}개로 한도 {most:,}개를 넘습니다. 서로 호출하는 여러 시나리오로 나누세요.",
)


def check_sizes(report: Report, document: Scenario | Assistant) -> None:
    totals: Counter[str] = Counter()
    for kind, path, count in _counts(document):
        most, _, what = LIMITS[kind]
        if most is not None and count > most:
            report.error("too_many", path, IN_ONE_PLACE, count=count, most=most, what=what(report.language))
        totals[kind] += count
    for kind, count in totals.items():
        _, most, what = LIMITS[kind]
        if most is not None and count > most:
            report.error("too_many", (), IN_ALL, count=count, most=most, what=what(report.language))


def _counts(document: Scenario | Assistant) -> Iterator[Count]:
    yield "label", ("name",), len(document.name)
    yield "context", ("context",), size_of(document.context)
    yield _templates(document.phrases.values())
    if isinstance(document, Assistant):
        yield "scenarios", ("scenarios",), len(document.scenarios)
        for index, member in enumerate(document.scenarios):
            yield "examples", ("scenarios", index, "examples"), len(member.examples)
        return
    for name, slot in document.slots.items():
        choices = [each for each in slot.values if not isinstance(each, str)]
        yield "label", ("slots", name, "label"), len(slot.label)
        yield "label", ("slots", name, "values"), max((len(each.label) for each in choices), default=0)
        yield "choices", ("slots", name, "values"), len(slot.values)
        yield "synonyms", ("slots", name), len(slot.synonyms) + sum(len(each.synonyms) for each in choices)
        yield _templates([slot.question])
    yield "intents", ("intents",), len(document.intents)
    for name, intent in document.intents.items():
        yield "examples", ("intents", name, "examples"), len(intent.examples)
        yield _templates([intent.answer])
    for name, node in document.nodes.items():
        yield from _node(("nodes", name), node)
    yield from _rules(("global_transitions",), document.global_transitions)
    yield "tests", ("tests",), len(document.tests)
    for index, test in enumerate(document.tests):
        yield "steps", ("tests", index, "steps"), len(test.steps)


def _node(path: Path, node: Node) -> Iterator[Count]:
    yield "label", (*path, "label"), len(node.label)
    yield "buttons", (*path, "buttons"), len(node.buttons)
    yield _templates([node.message, node.timer.message if node.timer else ""])
    yield "templates", (), len(node.timer.until or "") if node.timer else 0
    yield from _rules((*path, "next_nodes"), node.next_nodes)
    yield "actions", (*path, "actions"), len(node.actions)
    yield "comparisons", (*path, "actions"), sum(weight_of(each.condition) for each in node.actions)
    for index, action in enumerate(node.actions):
        yield _templates([action.reason, action.message if isinstance(action, Say) else ""])
        if isinstance(action, Set):
            yield "templates", (), len(action.expression or "")
        elif isinstance(action, Webhook):
            yield "fields", (*path, "actions", index), len(action.send) + len(action.save)
            yield "templates", (), sum(map(len, action.send.values()))


def _rules(path: Path, rules: list[Transition]) -> Iterator[Count]:
    yield "rules", path, len(rules)
    yield "comparisons", path, sum(weight_of(each.condition) for each in rules)
    yield "label", path, max((len(each.name) for each in rules), default=0)


def _templates(sources: Iterable[str]) -> Count:
    """Plain text is never parsed, so it does not count."""
    return "templates", (), sum(len(each) for each in sources if "{" in each)

"""Where problems of structure are collected, with the checks of names and templates that every part needs."""

from collections.abc import Callable, Collection

from scenarist.dialog.checks.library import Library
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.base import Language
from scenarist.dialog.format.conditions import BUILT_IN_FIELDS
from scenarist.dialog.format.plain_json import CHARACTER, NUMBER, UNSTORABLE
from scenarist.dialog.format.problems import Path, Problem
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.sentences import Sentence, shorten, suggestion
from scenarist.dialog.format.values import MAX_NUMBER
from scenarist.dialog.wording.filters import FILTERS
from scenarist.dialog.wording.templates import BadTemplate, Compiled, compile_expression, compile_template

MAX_SUGGESTIONS = 200  # each is a search through every name

UNKNOWN = {
    "node": Sentence(
        "There is no node “{name}”. Add it, or pick another.",
        "“{name}” 노드가 없습니다. 추가하거나 다른 노드를 고르세요.",
    ),
    "slot": Sentence(
        "There is no slot “{name}”. Add it, or pick another.",
        "“{name}” 슬롯이 없습니다. 추가하거나 다른 슬롯을 고르세요.",
    ),
    "intent": Sentence(
        "There is no intent “{name}”. Add it, or pick another.",
        "“{name}” 의도가 없습니다. 추가하거나 다른 의도를 고르세요.",
    ),
    "choice": Sentence("“{name}” is not a value that this can have.", "“{name}” 값은 나올 수 없는 값입니다."),
    "phrase": Sentence(
        "The bot has no phrase “{name}” to replace.", "바꿀 수 있는 기본 문구 중에 “{name}” 항목이 없습니다."
    ),
    "endpoint": Sentence(
        "No webhook action calls the endpoint “{name}”.", "“{name}” 엔드포인트를 호출하는 웹훅 액션이 없습니다."
    ),
    "scenario": Sentence(
        "The scenario “{name}” was not found. Publish it first, or keep its file in the same folder.",
        "“{name}” 시나리오를 찾지 못했습니다. 먼저 게시하거나 그 파일을 같은 폴더에 두세요.",
    ),
    "field": Sentence(
        "“{name}” is not a field. A field is slots.NAME, context.NAME, or a built-in one such as system.today.",
        "“{name}” 필드는 없습니다. slots.이름, context.이름, 또는 system.today 같은 기본 필드를 쓰세요.",
    ),
}
NESTED_KEY = Sentence(
    "“{name}” looks inside a context value, which only an expression can do. Set a context key from one, and use that.",
    "“{name}”: 컨텍스트 값의 내부는 식에서만 읽을 수 있습니다. 식으로 다른 컨텍스트 키에 담은 뒤 그 키를 쓰세요.",
)
BAD_TEMPLATES = {
    "syntax": Sentence(
        "This cannot be read ({what}). Check that each {{{{, {{% if and quote is closed.",
        "읽을 수 없습니다({what}). {{{{, {{% if, 따옴표를 모두 닫았는지 확인하세요.",
    ),
    "not_allowed": Sentence(
        "“{what}” cannot be used. Keep to values, filters, arithmetic and “if”.",
        "“{what}” 구문은 쓸 수 없습니다. 값, 필터, 사칙연산, “if”만 쓰세요.",
    ),
    "name": Sentence(
        "“{what}” alone means nothing. "
        "Write slots.NAME, labels.NAME, context.NAME or system.NAME, or put text in quotes.",
        "“{what}”만으로는 뜻이 없습니다. "
        "slots.이름, labels.이름, context.이름, system.이름으로 쓰거나 따옴표로 묶으세요.",
    ),
    "filter": Sentence("There is no filter “{what}”.", "“{what}” 필터는 없습니다."),
    "arguments": Sentence(
        "The filter “{what}” has the wrong number of values in its brackets.",
        "“{what}” 필터의 괄호 안에 넣은 값의 개수가 맞지 않습니다.",
    ),
    "size": Sentence(
        "This is too long or too deeply nested. Split it up.", "너무 길거나 중첩이 너무 깊습니다. 나누어 쓰세요."
    ),
}


class Report:
    def __init__(self, document: Scenario | Assistant, language: Language, library: Library | None) -> None:
        self.document, self.language, self.library = document, language, library
        self.slots = document.slots if isinstance(document, Scenario) else {}
        self.problems: list[Problem] = []

    def error(self, code: str, path: Path, sentence: Sentence, /, can_run: bool = False, **values: object) -> None:
        self.problems.append(Problem(code, sentence(self.language, **values), path, can_run=can_run))

    def warn(self, code: str, path: Path, sentence: Sentence, /, **values: object) -> None:
        self.problems.append(Problem(code, sentence(self.language, **values), path, "warning"))

    def name(self, kind: str, path: Path, name: str | None, known: Collection[str], can_run: bool = False) -> bool:
        """Whether the name, if there is one, is known."""
        if name is None or name in known:
            return True
        is_listed = kind not in ("node", "slot", "field")  # authors know those by their labels
        hint = suggestion(name, known, self.language, is_listed) if len(self.problems) < MAX_SUGGESTIONS else ""
        message = UNKNOWN[kind](self.language, name=shorten(name)) + hint
        self.problems.append(Problem(f"unknown_{kind}", message, path, can_run=can_run))
        return False

    def scenario(self, path: Path, slug: str) -> None:
        is_itself = isinstance(self.document, Scenario) and slug == self.document.slug
        if self.library is not None and not is_itself:
            self.name("scenario", path, slug, self.library)

    def field(self, path: Path, field: str) -> bool:
        root, _, key = field.partition(".")
        if root == "slots" and key:
            return self.name("slot", path, key, self.slots)
        if root != "context" or not key:
            return field in BUILT_IN_FIELDS or self.name("field", path, field, self._fields())
        if "." in key and key not in self.document.context:
            self.error("unknown_field", path, NESTED_KEY, name=shorten(field))
            return False
        return True

    def template(self, path: Path, source: str, blanks: tuple[str, ...] = ()) -> None:
        if source:
            self._compile("bad_template", path, lambda: compile_template(source, blanks))

    def expression(self, path: Path, source: str) -> None:
        self._compile("bad_expression", path, lambda: compile_expression(source))

    def _compile(self, code: str, path: Path, build: Callable[[], Compiled]) -> None:
        try:
            compiled = build()
        except BadTemplate as error:
            message = BAD_TEMPLATES[error.code](self.language, what=shorten(error.what))
            hint = suggestion(error.what, FILTERS, self.language) if error.code == "filter" else ""
            self.problems.append(Problem(code, message + hint, path))
            return
        for constant in compiled.constants:
            if isinstance(constant, str) and (found := UNSTORABLE.search(constant)):
                self.error(code, path, CHARACTER, code=ord(found[0]))
                break
            if isinstance(constant, int | float) and abs(constant) > MAX_NUMBER:
                self.error(code, path, NUMBER, most=MAX_NUMBER)
                break
        for field in sorted(compiled.fields):
            if not field.startswith("context."):
                self.field(path, field)

    def _fields(self) -> list[str]:
        return [*(f"slots.{name}" for name in self.slots), *BUILT_IN_FIELDS]

"""Documents to and from JSON."""

import json
from typing import Any

from pydantic import ValidationError

from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.base import Language
from scenarist.dialog.format.plain_json import Cleaner, parse
from scenarist.dialog.format.problems import Problem, RefusedDocument
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.sentences import Sentence
from scenarist.dialog.format.shape import explain

FORMAT = 1

NOT_A_DOCUMENT = Sentence(
    "A scenario is one JSON object, with the keys “slug”, “entry_node” and “nodes”.",
    "시나리오는 “slug”, “entry_node”, “nodes” 키가 있는 JSON 객체 하나여야 합니다.",
)
BAD_FORMAT = Sentence("This must be the number {known}, with no quotes.", "따옴표 없이 숫자 {known}이어야 합니다.")
NEWER_FORMAT = Sentence(
    "This file is in format {given}, from a newer Scenarist. This one reads format {known}; upgrade it.",
    "이 파일은 더 새로운 Scenarist의 형식 {given}입니다. 지금은 형식 {known}만 읽을 수 있으니 업그레이드하세요.",
)


def read_document(content: bytes, language: Language | None = None) -> Scenario | Assistant:
    """Raises RefusedDocument, with every problem of shape. Whether it makes sense is for `dialog.checks`.

    Problems are worded in `language`, by default the document's own.
    """
    return from_json(parse(content, language or "en"), language)


def from_json(data: Any, language: Language | None = None) -> Scenario | Assistant:
    """Like `read_document`, for JSON that is already parsed."""
    if not isinstance(data, dict):
        raise RefusedDocument([Problem("wrong_type", NOT_A_DOCUMENT(language or "en"))])
    language = language or ("ko" if data.get("language") == "ko" else "en")
    cleaner = Cleaner(language)
    data = cleaner.clean(data)
    given = data.pop("format", FORMAT)
    if isinstance(given, int | float) and given > FORMAT:
        raise RefusedDocument([Problem("newer_format", NEWER_FORMAT(language, given=given, known=FORMAT), ("format",))])
    if given != FORMAT or given is True:
        cleaner.problems.append(Problem("bad_value", BAD_FORMAT(language, known=FORMAT), ("format",)))
    model = Assistant if "scenarios" in data and "nodes" not in data else Scenario
    problems = list(dict.fromkeys(cleaner.problems))
    try:
        document = model.model_validate(data)
    except ValidationError as error:
        # What the cleaner refused is now null, which is no second mistake.
        refused = {problem.path for problem in problems if problem.code != "repeated_key"}
        problems += [
            problem
            for problem in explain(model, error, language)
            if not any(problem.path[: length + 1] in refused for length in range(len(problem.path)))
        ]
    if problems:
        raise RefusedDocument(problems)
    return document


def to_json(document: Scenario | Assistant) -> dict[str, Any]:
    return {"format": FORMAT} | document.model_dump(mode="json", exclude_defaults=True)


def write_document(document: Scenario | Assistant) -> str:
    """The canonical text: the same document always gives the same bytes."""
    return json.dumps(to_json(document), ensure_ascii=False, indent=2) + "\n"

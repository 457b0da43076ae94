"""The checks word their problems for someone who writes a file. These are reworded for someone who fills in forms."""

from collections.abc import Iterable
from dataclasses import replace

from scenarios_app.drafts import AnyDocument
from scenarist.dialog.editing.labels import KEYS, UNCHOSEN, Describer
from scenarist.dialog.format.fields import references
from scenarist.dialog.format.problems import Problem
from scenarist.dialog.i18n import Language, Text

NOT_PUBLISHED = Text("The scenario “{name}” is not published. Publish it first, or pick another.")
UNFINISHED = Text("“{title}” is not filled in yet. Fill it in, or remove what it belongs to.")


def in_authors_words(problems: Iterable[Problem], document: AnyDocument, language: Language) -> list[Problem]:
    """What is unfinished is always an error, even where an unknown name is only warned of."""
    if not (problems := list(problems)):
        return []
    held = references(document, "node", "slot", "scenario", "endpoint", "output", "expression")
    values = {each.path: each.value for each in held}

    def reworded(problem: Problem) -> Problem:
        if values.get(problem.path) in ("", UNCHOSEN):
            return replace(unfinished(problem, document, language), code="unfinished", severity="error")
        if problem.code == "unknown_scenario":
            return replace(problem, message=NOT_PUBLISHED(language, name=values[problem.path]))
        return problem

    return list(map(reworded, problems))


def unfinished(problem: Problem, document: AnyDocument, language: Language) -> Problem:
    key = next((each for each in reversed(problem.path) if each in KEYS), "")
    return replace(problem, message=UNFINISHED(language, title=Describer(document, language).key(str(key))))

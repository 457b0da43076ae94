"""Replace an assistant's questions and answers with a sheet's, and keep what a sheet cannot hold."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from scenarios_app.faq.sheet import FaqRow, entry_of, wording
from scenarist.dialog.checks.structure import check_structure
from scenarist.dialog.editing.entries import as_template, name_for, with_entries
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.files import to_json
from scenarist.dialog.format.problems import Problem, RefusedDocument
from scenarist.dialog.i18n import SOURCE_LANGUAGE, Language, Text, locale_of_message

IN_A_SHEET = {"label", "answer", "examples"}
SIGNS: list[Callable[[FaqRow], Iterable[str]]] = [
    lambda entry: [wording(entry.question)],
    lambda entry: [entry.answer],
    lambda entry: map(wording, (entry.question, *entry.phrasings)),
]
"""By which a row is known as an entry that is already there, the surest first."""

TALLY = Text("{added:,} added, {changed:,} changed, {removed:,} removed, {unchanged:,} unchanged")
GOES_WITH_MORE = Text("“{question}” is removed, and with it what a sheet does not hold, such as links or translations.")
NOW_PLAIN = Text("The answer to “{question}” had values inserted in it. The sheet's answer is plain text.")


class Replaced(NamedTuple):
    assistant: Assistant
    tally: str
    warnings: list[str]


def replace_faq(assistant: Assistant, entries: list[FaqRow], language: Language) -> Replaced:
    """Raises RefusedDocument, with the row of each problem."""
    data = to_json(assistant)
    held: dict[str, dict[str, Any]] = data.get("intents", {})
    old = {name: entry_of(name, intent) for name, intent in assistant.intents.items()}
    paired, taken = _pair(old, entries), set(old)
    new, places, warnings = {}, {}, []
    for index, entry in enumerate(entries):
        name = paired.get(index) or name_for(entry.question, taken)
        taken.add(name)
        new[name], places[name] = _updated(held.get(name, {}), old.get(name), entry), entry.place
        if name in old and entry.answer != old[name].answer and _has_code(held[name].get("answer", ""), old[name]):
            warnings.append(NOW_PLAIN(language, question=entry.question))
    try:
        replaced = with_entries(assistant, new, language)
        problems = [each for each in check_structure(replaced, language) if _is_of_sheet(each)]
    except RefusedDocument as refused:
        problems = refused.problems
    if problems:
        raise RefusedDocument([_at_row(each, places) for each in problems])
    paths = (path for texts in assistant.translations.values() for path in texts)
    translated = {path.split(".")[1] for path in paths if path.startswith("intents.")}
    removed = [name for name in old if name not in new]
    lost = (name for name in removed if name in translated or held[name].keys() - IN_A_SHEET)
    warnings += [GOES_WITH_MORE(language, question=old[name].question) for name in lost]
    unchanged = sum(new[name] == held[name] for name in paired.values())
    counts = {"added": len(new) - len(paired), "changed": len(paired) - unchanged, "removed": len(removed)}
    return Replaced(replaced, TALLY(language, unchanged=unchanged, **counts), warnings)


def language_of(entries: list[FaqRow]) -> Language:
    """The one that most questions are written in."""
    return Counter(locale_of_message(each.question, SOURCE_LANGUAGE).code for each in entries).most_common(1)[0][0]


def _pair(old: dict[str, FaqRow], entries: list[FaqRow]) -> dict[int, str]:
    """A sign counts only if it points one way: many entries may have the answer "Yes"."""
    paired: dict[int, str] = {}
    for signs_of in SIGNS:
        taken = set(paired.values())
        then = {name: set(signs_of(entry)) for name, entry in old.items() if name not in taken}
        now = {index: set(signs_of(entry)) for index, entry in enumerate(entries) if index not in paired}
        times = [Counter(sign for signs in side.values() for sign in signs) for side in (then, now)]
        owners = {sign: name for name, signs in then.items() for sign in signs if times[0][sign] == times[1][sign] == 1}
        if signs_of is not SIGNS[0]:  # nor may an entry that is already paired have it
            for sign in (sign for name in taken for sign in signs_of(old[name])):
                owners.pop(sign, None)
        for index, signs in now.items():
            shared = Counter(owners[sign] for sign in sorted(signs) if sign in owners and owners[sign] not in taken)
            for name, _ in shared.most_common(1):
                paired[index] = name
                taken.add(name)
    return paired


def _updated(held: dict[str, Any], old: FaqRow | None, entry: FaqRow) -> dict[str, Any]:
    """A cell that is as it was exported changes nothing, so an answer that was written as a template stays one."""
    updated = dict(held)
    phrasings = old.phrasings if old and entry.keeps_phrasings else entry.phrasings
    if not old or (old.question, old.phrasings) != (entry.question, phrasings):
        updated |= {"label": entry.question, "examples": phrasings}
    if not old or old.answer != entry.answer:
        updated["answer"] = as_template(entry.answer)
    return updated


def _has_code(template: str, entry: FaqRow) -> bool:
    return as_template(entry.answer) != template.strip()


def _is_of_sheet(problem: Problem) -> bool:
    """The rest of a draft may be unfinished."""
    if problem.severity != "error":
        return False
    if problem.path[:1] == ("intents",):
        return len(problem.path) < 3 or problem.path[2] in IN_A_SHEET
    return problem.code == "too_many" and not problem.path


def _at_row(problem: Problem, places: dict[str, str]) -> Problem:
    place = places.get(str(problem.path[1])) if len(problem.path) > 1 else None
    return replace(problem, path=(), message=f"{place}: {problem.message}" if place else problem.message)

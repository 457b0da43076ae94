"""What the page is told about the draft, at first and after each save."""

from collections.abc import Iterable
from typing import Any, get_args

from django.http import HttpRequest
from django.utils.translation import gettext as _

from scenarios_app import models
from scenarios_app.drafts import Cause, Draft, author_language
from scenarios_app.editors import show_editor
from scenarios_app.publish import advise, live_library
from scenarios_app.restore import steps
from scenarios_app.studio.drawing import draw
from scenarios_app.views.layout import may
from scenarist.dialog.checks.structure import check_structure
from scenarist.dialog.checks.structure.document import SETTINGS
from scenarist.dialog.editing.labels import INTENTS, KEYS, TERMS
from scenarist.dialog.format.files import to_json
from scenarist.dialog.format.problems import Problem
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.i18n import LANGUAGES
from scenarist.dialog.nlg.conditions import FIELDS, MEANINGS
from scenarist.dialog.nlg.phrases import BLANKS, PHRASES
from scenarist.dialog.nlu.understanding import DialogAct
from scenarist.dialog.slot_types import SLOT_TYPES

NO_WAY_ON = ("gap", "dead_end")  # shown at the field that would mend them


def snapshot(draft: Draft[Scenario]) -> dict[str, Any]:
    """Its problems are those of structure. The page asks for the proofs afterwards."""
    scenario, row, language = draft.document, draft.row, author_language()
    problems = [*check_structure(scenario, language, live_library(scenario)), *advise(scenario, language)]
    undo, redo = steps(row)
    return {
        "document": to_json(scenario),
        "version": draft.version,
        "problems": listed(problems),
        "svg": str(draw(scenario)),
        "isPublished": row.live_revision is not None,
        "isLive": not row.has_unpublished_changes,
        "status": _status(row),
        "canUndo": undo is not None,
        "undoesSaveBy": undo and _editor_after(row, undo),
        "canRedo": redo is not None,
    }


def listed(problems: Iterable[Problem]) -> list[dict[str, Any]]:
    """Errors first. A proof's finding comes with the conversation that shows it."""
    return [
        {
            "code": each.code,
            "severity": each.severity,
            "message": each.message,
            "path": (*each.path, "default_next") if each.code in NO_WAY_ON and len(each.path) == 2 else each.path,
            "test": (test := getattr(each, "test", None)) and test.model_dump(mode="json", exclude_defaults=True),
        }
        for each in sorted(problems, key=lambda each: each.severity != "error")
    ]


def vocabulary(request: HttpRequest, row: models.Scenario) -> dict[str, Any]:
    """The same words as the list of changes uses, and what an author can pick from."""
    import phonenumbers  # large, and a process that only runs turns seldom needs it

    language = author_language()
    published = models.Scenario.objects.exclude(live_revision=None).order_by("name").values_list("slug", "name")
    return {
        "editor": request.user.get_username(),
        "canEdit": may(request, "change", row),
        "keys": {key: words(language) for key, words in KEYS.items()},
        "terms": {term: words(language) for term, words in TERMS.items()},
        "intents": {name: words(language) for name, words in INTENTS.items()},
        "fields": {field: words(language) for field, words in FIELDS.items()},
        "dialogActs": {act: MEANINGS[act](language) for act in get_args(DialogAct)},
        "phrases": {
            key: {"blanks": BLANKS.get(key, ())} | {each: text.translated(each) for each in LANGUAGES}
            for key, text in PHRASES.items()
        },
        "slotSettings": {key: [name for name, each in SLOT_TYPES.items() if key in each.settings] for key in SETTINGS},
        "regions": sorted(phonenumbers.SUPPORTED_REGIONS),
        "endpoints": list(
            models.Endpoint.objects.filter(is_active=True).order_by("name").values_list("name", flat=True)
        ),
        "scenarios": {slug: name or slug for slug, name in published},
    }


def _editor_after(row: models.Publishable, earlier: models.SavedDraft) -> str:
    """Who made the save that followed that one. An undo or a redo only stands in for a save."""
    saves = row.saved_drafts.filter(undo_to=earlier.version).exclude(cause__in=(Cause.UNDO, Cause.REDO))
    return show_editor(saves.order_by("version").values_list("saved_by", flat=True).last() or "")


def _status(row: models.Publishable) -> str:
    if row.live_revision is None:
        return _("Never published")
    if row.has_unpublished_changes:
        return _("Changed since revision %(number)s") % {"number": row.live_revision.number}
    return _("Live as revision %(number)s") % {"number": row.live_revision.number}

"""What the page is told about the draft, at first and after each save."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _

from scenarios_app import models
from scenarios_app.drafts import AnyDocument, Cause, Draft, author_language
from scenarios_app.editors import show_editor
from scenarios_app.problems import in_authors_words
from scenarios_app.publish import advise, live_library
from scenarios_app.restore import steps
from scenarios_app.studio.drawing import draw
from scenarist.dialog.actions.webhook import Webhook
from scenarist.dialog.checks.library import Library
from scenarist.dialog.checks.structure import check_structure
from scenarist.dialog.conversation import FAILURE
from scenarist.dialog.editing.labels import UNCHOSEN
from scenarist.dialog.format.files import to_json
from scenarist.dialog.format.problems import Problem
from scenarist.dialog.format.scenario import Scenario

NO_WAY_ON = ("gap", "dead_end")  # shown at the field that would mend them


def snapshot(draft: Draft[AnyDocument]) -> dict[str, Any]:
    """Its problems are those of structure. The page asks for the proofs afterwards."""
    document, row, language = draft.document, draft.row, author_language()
    library = live_library(document)
    problems = in_authors_words(
        [*check_structure(document, language, library), *advise(document, language)], document, language
    )
    undo, redo = steps(row)
    return {
        "document": to_json(document),
        "version": draft.version,
        "problems": listed(problems),
        "svg": str(draw(document)) if isinstance(document, Scenario) else None,
        "responses": _responses(library),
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


def _responses(library: Library) -> dict[str, dict[str, str]]:
    """For each endpoint that a test chat may call: each path that is read in its response, and the field it fills."""
    found: dict[str, dict[str, str]] = {}
    for action in (action for each in library.values() for node in each.nodes.values() for action in node.actions):
        if (endpoint := action.endpoint_called) and endpoint != UNCHOSEN:
            paths = found.setdefault(endpoint, {})
            if isinstance(action, Webhook) and action.refusal_path:
                paths.setdefault(f"{FAILURE}.{action.refusal_path}", "")
            if isinstance(action, Webhook) and action.success_path:
                paths.setdefault(action.success_path, "success_path")
                paths |= {action.refusal_path.removeprefix("body."): ""} if "." in action.refusal_path else {}
            paths |= {source.path: field for field, source in action.writes_on_success.items()}
            paths |= {f"{FAILURE}.{source.path}": field for field, source in action.writes_on_failure.items()}
    return found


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

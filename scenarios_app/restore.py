"""Bring back an earlier draft or a revision. Each is a new save, so nothing is lost by it."""

from typing import NamedTuple

from scenarios_app.drafts import AnyDocument, Cause, Draft, as_named_now, earlier_draft, load_draft_at, save_draft
from scenarios_app.editors import Editor
from scenarios_app.models import Publishable, SavedDraft


class Steps(NamedTuple):
    """The drafts that undo and redo would bring back."""

    undo: SavedDraft | None
    redo: SavedDraft | None


def steps(row: Publishable) -> Steps:
    saved = row.saved_drafts.defer("packed")
    versions = saved.values_list("undo_to", "redo_to").get(version=row.draft_version)
    found = {each.version: each for each in saved.filter(version__in=versions)}
    return Steps(*(found.get(version or 0) for version in versions))


def undo(row: Publishable, version: int, by: Editor) -> Draft[AnyDocument]:
    """With nothing to undo, the draft stays as it is. Raises StaleDraft."""
    return _step(row, steps(row).undo, version, by, Cause.UNDO)


def redo(row: Publishable, version: int, by: Editor) -> Draft[AnyDocument]:
    return _step(row, steps(row).redo, version, by, Cause.REDO)


def restore(row: Publishable, document: AnyDocument, version: int, by: Editor, summary: str) -> Draft[AnyDocument]:
    return save_draft(row, as_named_now(row, document), version, by, summary, Cause.RESTORE)


def _step(row: Publishable, target: SavedDraft | None, version: int, by: Editor, cause: Cause) -> Draft[AnyDocument]:
    draft = load_draft_at(row, version)
    document = earlier_draft(row, target.version) if target else None
    if document is None:
        return draft
    return save_draft(row, as_named_now(row, document), version, by, cause=cause, in_place_of=target)

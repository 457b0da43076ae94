"""Which scenarios and assistants name an endpoint, or another scenario."""

from typing import Literal, NamedTuple

from django.db.models import Q

from scenarios_app.drafts import AnyDocument, load_draft
from scenarios_app.models import Assistant, Node, Publishable, Scenario
from scenarios_app.publish import read_revision
from scenarist.dialog.format.fields import references


class Use(NamedTuple):
    row: Publishable
    is_live: bool
    """Otherwise only its draft names it."""
    link: str


def uses_of(kind: Literal["endpoint", "scenario"], name: str) -> list[Use]:
    """The live ones first. The stored text only narrows the search."""

    def place(document: AnyDocument) -> tuple[str | int, ...] | None:
        found = (each.path for each in references(document, kind) if each.value == name and each.path[0] != "tests")
        return next(found, None)

    quoted, uses = f'"{name}"', []
    naming = Q(details__contains=quoted) | Q(live_revision__document__contains=quoted)
    in_nodes = Q(pk__in=Node.objects.filter(details__contains=quoted).values("scenario"))
    rows: list[Publishable] = [*Scenario.objects.filter(naming | in_nodes), *Assistant.objects.filter(naming)]
    for row in rows:
        path = place(load_draft(row).document)
        is_live = bool(row.live_revision and place(read_revision(row.live_revision.document)))
        if (path or is_live) and (kind, name) != ("scenario", row.slug):
            uses.append(Use(row, is_live, row.url_at(path) if path else row.page("publish")))
    return sorted(uses, key=lambda use: (not use.is_live, str(use.row)))

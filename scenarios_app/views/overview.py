"""What the home page says about drafts and revisions."""

from operator import attrgetter
from typing import Any

from django.http import HttpRequest

from scenarios_app.models import Assistant, Revision, Scenario
from scenarios_app.views.layout import may

SHOWN = 6


def overview(request: HttpRequest) -> dict[str, Any]:
    kinds = [model for model in (Scenario, Assistant) if may(request, "view", model)]
    if not kinds:
        return {}
    rows = [row for model in kinds for row in model.listed()[:SHOWN]]
    revisions = Revision.objects.select_related("scenario", "assistant").order_by("-pk")
    for model in {Scenario, Assistant} - set(kinds):
        revisions = revisions.filter(**{model.kind: None})
    return {
        "shows_drafts": True,
        "edited": sorted(rows, key=attrgetter("edited_at"), reverse=True)[:SHOWN],
        "published": revisions.defer("document", "scenario__details", "assistant__details")[:SHOWN],
    }

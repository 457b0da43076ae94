"""Messages that were not understood, and adding one to a draft's examples."""

from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from logs_app import access, labels
from logs_app.analytics import NOT_UNDERSTOOD
from logs_app.entries import Reader
from logs_app.models import Entry, Kind
from logs_app.views.analytics import PeriodForm
from logs_app.views.pagination import number_in
from scenarios_app.access import requires
from scenarios_app.drafts import AnyDocument, StaleDraft, author_language, load_draft, save_draft
from scenarios_app.models import Publishable, find_by_slug
from scenarios_app.views.layout import may
from scenarist.dialog.format.files import from_json, to_json
from scenarist.dialog.format.problems import RefusedDocument
from scenarist.dialog.format.scenario import BUILT_IN_INTENTS, Scenario
from scenarist.dialog.format.values import clean
from scenarist.dialog.nlg.conditions import field_value
from scenarist.dialog.runtime.events import MessageReceived

PER_PAGE = 20
MAX_EXAMPLE = 500


class ExampleForm(forms.Form):
    text = forms.CharField(max_length=MAX_EXAMPLE)
    target = forms.ChoiceField()

    def __init__(self, document: AnyDocument, **options: Any) -> None:
        super().__init__(auto_id=False, **options)
        if isinstance(document, Scenario):
            names = dict.fromkeys([*document.intents, *BUILT_IN_INTENTS])
            prompt = _("Choose an intent")
            targets = [(name, field_value("nlu.intent", name, document, author_language())) for name in names]
        else:
            prompt = _("Choose a scenario")
            targets = [
                (each.scenario, str(find_by_slug(each.scenario) or each.scenario)) for each in document.scenarios
            ]
        self.fields["target"].choices = [("", prompt), *targets]  # type: ignore[attr-defined]
        self.fields["target"].widget.attrs["aria-label"] = prompt
        self.fields["text"].widget.attrs["aria-label"] = _("Example")


@requires(access.VIEW)
def misunderstood_view(request: HttpRequest, slug: str) -> HttpResponse:
    """GET lists them masked. POST reveals them, and records that."""
    period, revealed, skip = PeriodForm(request, slug), request.method == "POST", number_in(request, "skip")
    if revealed and not request.user.has_perm(access.SEE_PERSONAL):
        raise PermissionDenied
    missed = period.scope().own_entries().filter(kind=Kind.user_message, result__in=NOT_UNDERSTOOD, log__erased_at=None)
    found = list(missed.select_related("log").order_by("-log_id", "-number")[skip : skip + PER_PAGE + 1])
    entries = found[:PER_PAGE]
    if revealed:
        access.record_reveal(request.user, {entry.log_id for entry in entries}, "analytics")
    draft = load_draft(period.row).document if revealed and may(request, "change", period.row) else None
    context = {
        "row": period.row,
        "rows": [_row(entry, revealed, draft) for entry in entries],
        "revealed": revealed,
        "can_add": may(request, "change", period.row),
        "newer": max(0, skip - PER_PAGE) if skip else None,
        "older": skip + PER_PAGE if len(found) > PER_PAGE else None,
    }
    return render(request, "logs/parts/misunderstood.html", context)


@requires(access.VIEW)
@require_POST
def add_example_view(request: HttpRequest, slug: str) -> HttpResponse:
    if (row := find_by_slug(slug)) is None:
        raise Http404
    if not may(request, "change", row):
        raise PermissionDenied
    form = ExampleForm(load_draft(row).document, data=request.POST)
    if form.is_valid():
        try:
            _add(request, row, form.cleaned_data["target"], clean(form.cleaned_data["text"]))
        except RefusedDocument as refused:
            form.add_error(None, [problem.message for problem in refused.problems])
        except StaleDraft:
            form.add_error(None, _("Someone was saving the draft at the same moment. Try again."))
    return render(request, "logs/parts/example.html", {"row": row, "form": form, "is_added": form.is_valid()})


def _add(request: HttpRequest, row: Publishable, target: str, text: str) -> None:
    draft = load_draft(row)
    data = to_json(draft.document)
    if isinstance(draft.document, Scenario):
        owners = [data.setdefault("intents", {}).setdefault(target, {})]
    else:
        owners = [each for each in data["scenarios"] if each["scenario"] == target]
    for owner in owners:
        owner["examples"] = list(dict.fromkeys([*owner.get("examples", []), text]))
    summary = _("Added an example to “%(name)s”") % {"name": target}
    save_draft(row, from_json(data, author_language()), draft.version, request.user, summary)


def _row(entry: Entry, revealed: bool, draft: AnyDocument | None) -> tuple[Entry, str, str, forms.Form | None]:
    reader = Reader(entry.log, revealed)
    event = reader.event(entry.blob)
    text = event.message if isinstance(event, MessageReceived) else ""
    form = ExampleForm(draft, initial={"text": " ".join(text.split())}) if draft and text else None
    return entry, text, labels.node_label(reader.revision(entry.revision_id).compiled, entry.node), form

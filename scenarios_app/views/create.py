"""A new scenario or assistant, blank or from an example."""

import re
from typing import Any
from unicodedata import normalize

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from scenarios_app.drafts import AnyDocument, author_language, create_draft, model_of
from scenarios_app.editors import signature
from scenarios_app.examples import examples
from scenarios_app.models import Publishable, find_by_slug
from scenarios_app.models.access import validate_name
from scenarios_app.views.layout import list_page, list_trail, show_page
from scenarist.dialog.editing.parts import names_from
from scenarist.dialog.format.files import from_json, to_json
from scenarist.dialog.format.problems import RefusedDocument

TITLES = {"scenario": _("New scenario"), "assistant": _("New assistant")}


class NewForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200, widget=forms.TextInput({"autofocus": True}))
    language = forms.ChoiceField(label=_("The bot speaks"), choices=settings.LANGUAGES)
    example = forms.CharField(required=False)
    opened_at = forms.DateTimeField(required=False, widget=forms.HiddenInput)
    slug = forms.CharField(
        label=_("Short name"),
        required=False,
        validators=[validate_name],
        help_text=_(
            "Applications ask for it by this name: letters, digits and _ only, not starting with a digit. "
            "If you leave it empty, it is made from the name."
        ),
    )


def new_page(request: HttpRequest, model: type[Publishable]) -> HttpResponse:
    offered = {slug: document for slug, document in examples().items() if model_of(document) is model}
    initial = {"language": author_language(), "opened_at": timezone.now().isoformat()}
    form = NewForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        given = form.cleaned_data
        example = offered.get(given["example"])
        data = to_json(example) if example else _blank(model, given["language"])
        names = {"name": given["name"], "slug": given["slug"] or _free_slug(given["name"], model.kind)}
        try:
            return redirect(_made_by(form, request, model) or create_draft(from_json(data | names), request.user).row)
        except RefusedDocument as refused:
            if row := _made_by(form, request, model):  # by a click that was being answered meanwhile
                return redirect(row)
            form.add_error("slug", refused.problems[0].message)
    return show_page(
        request,
        "admin/documents/new.html",
        TITLES[model.kind],
        list_trail(model),
        form=form,
        examples=[
            (each, _first_sentence(each.description)) for each in sorted(offered.values(), key=_own_language_first)
        ],
        list_url=list_page(model),
    )


def _made_by(form: NewForm, request: HttpRequest, model: type[Publishable]) -> Publishable | None:
    """What an earlier click on this very form made."""
    if not (opened_at := form.cleaned_data["opened_at"]):
        return None
    name = normalize("NFC", form.cleaned_data["name"])
    own = model.listed().filter(name=name, edited_by=signature(request.user), draft_version=1)
    return own.filter(edited_at__gte=opened_at).first()


def _own_language_first(document: AnyDocument) -> tuple[bool, str]:
    return document.language != author_language(), document.slug


def _first_sentence(text: str) -> str:
    """The rest of an example's description is for developers."""
    return re.split(r"(?<=\.) ", text)[0].replace("`", "")


def _blank(model: type[Publishable], language: str) -> dict[str, Any]:
    with translation.override(language):
        if model.kind == "assistant":
            return {"language": language, "greeting": str(_("Hello! What can I do for you?")), "scenarios": []}
        start = {"label": str(_("Welcome")), "message": str(_("Hello!"))}
    return {"language": language, "entry_node": "welcome", "nodes": {"welcome": start}}


def _free_slug(name: str, kind: str) -> str:
    return next(slug for slug in names_from(name, kind) if not find_by_slug(slug))

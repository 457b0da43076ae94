"""What the workspace can ask about the draft. None of it changes anything."""

from collections.abc import Callable
from typing import Any

from django import forms
from pydantic import TypeAdapter, ValidationError

from scenarios_app.publish import review
from scenarios_app.studio import phrases, reports, test_chat
from scenarios_app.studio.forms import DraftForm, JsonField, PartForm, TestForm
from scenarios_app.studio.snapshot import listed
from scenarist.dialog.actions import Action
from scenarist.dialog.editing.delete import uses_of
from scenarist.dialog.editing.labels import Reader
from scenarist.dialog.editing.parts import slots_returned_to
from scenarist.dialog.format.conditions import Condition
from scenarist.dialog.format.values import MAX_TEXT

Json = dict[str, Any]

ACTION, CONDITION = TypeAdapter[Action](Action), TypeAdapter[Condition](Condition)


class SummariesForm(DraftForm):
    parts = JsonField(list, of=dict)


class RouteForm(DraftForm):
    nodes = ("source", "target")

    source = forms.CharField()
    target = forms.CharField()


class PhraseForm(DraftForm):
    slot = JsonField(dict)
    text = forms.CharField(max_length=MAX_TEXT)


def summaries(form: DraftForm, parts: list[Json]) -> Json:
    """Conditions and actions in words. They may be unsaved, and one that is unfinished has none."""
    reader, worded = Reader(form.document, form.language), []
    for part in parts:
        try:
            worded.append(reader.value("", (ACTION if "type" in part else CONDITION).validate_python(part)))
        except ValidationError:
            worded.append("…")
    return {"summaries": worded}


# Each answer takes the form and its cleaned data, and may raise RefusedDocument.
QUESTIONS: dict[str, tuple[type[DraftForm], Callable[..., Json]]] = {
    "problems": (DraftForm, lambda form: {"problems": listed(review(form.document))}),
    "summaries": (SummariesForm, summaries),
    "uses": (PartForm, lambda form, section, name: {"paths": uses_of(form.scenario, section, name)}),
    "returning": (RouteForm, lambda form, source, target: {"slots": slots_returned_to(form.scenario, source, target)}),
    "phrase": (PhraseForm, lambda form, slot, text: phrases.try_phrase(form.scenario, slot, text)),
    "chat": (TestForm, lambda form, test: test_chat.play(form.document, test)),
    "test": (TestForm, lambda form, test: reports.one_test(form.scenario, test)),
    "tests": (DraftForm, lambda form: reports.kept_tests(form.scenario)),
    "generated": (DraftForm, lambda form: reports.generated_tests(form.scenario)),
}

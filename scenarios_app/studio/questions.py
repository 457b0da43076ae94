"""What the workspace can ask about the draft. None of it changes anything."""

from collections.abc import Callable
from typing import Any

from django import forms
from pydantic import TypeAdapter, ValidationError

from scenarios_app import models
from scenarios_app.drafts import drafts_between, earlier_draft, load_draft
from scenarios_app.faq.accuracy import accuracy_report
from scenarios_app.publish import review
from scenarios_app.studio import phrases, reports, test_chat
from scenarios_app.studio.forms import DraftForm, JsonField, PartForm, TestForm
from scenarios_app.studio.snapshot import listed
from scenarist.dialog.actions import Action
from scenarist.dialog.editing.delete import uses_of
from scenarist.dialog.editing.labels import Describer, as_scenario
from scenarist.dialog.editing.merge import merge
from scenarist.dialog.editing.parts import slots_returned_to
from scenarist.dialog.format.conditions import Condition
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.tests import Test
from scenarist.dialog.format.values import MAX_TEXT

Json = dict[str, Any]

ACTION, CONDITION = TypeAdapter[Action](Action), TypeAdapter[Condition](Condition)


class SummariesForm(DraftForm):
    parts = JsonField(list, of=dict)


class RouteForm(DraftForm):
    nodes = ("source", "target")

    source = forms.CharField()
    target = forms.CharField()


class EarlierTestForm(TestForm):
    base = forms.IntegerField(min_value=1, max_value=2**31 - 1)
    """The version of the draft whose names the test uses."""


class ChatForm(TestForm):
    messenger = forms.CharField(required=False)


class SlotForm(DraftForm):
    slot = JsonField(dict)


class RoleForm(SlotForm):
    name = forms.CharField(max_length=64, required=False)


class PhraseForm(SlotForm):
    text = forms.CharField(max_length=MAX_TEXT)


class NameForm(DraftForm):
    name = forms.CharField(max_length=64)


def operations(form: DraftForm, name: str) -> Json:
    """Those of the endpoint's OpenAPI document that it allows."""
    endpoint = models.Endpoint.objects.filter(name=name, is_active=True).first()
    allowed = [each for each in endpoint.operations if each["method"] in endpoint.methods] if endpoint else []
    return {"operations": allowed}


def slots_of(form: DraftForm, name: str) -> Json:
    """Another scenario's, with their labels."""
    row = models.Scenario.objects.filter(slug=name).first()
    other = row and as_scenario(load_draft(row).document)
    return {"slots": [(slot, other.slot_label(slot)) for slot in other.slots] if other else []}


def summaries(form: DraftForm, parts: list[Json]) -> Json:
    """Conditions and actions in words. They may be unsaved, and one that is unfinished has none."""
    titles = dict(models.Scenario.objects.values_list("slug", "name"))
    describer, worded = Describer(form.document, form.language, titles), []
    for part in parts:
        try:
            worded.append(describer.value("", (ACTION if "type" in part else CONDITION).validate_python(part)))
        except ValidationError:
            worded.append("…")
    return {"summaries": worded}


def renamed(form: DraftForm, test: Test, base: int) -> Json:
    """The test in today's names. It is merged as an edit would be, which follows every rename since."""
    then = earlier_draft(form.row, base)
    if isinstance(then, Scenario):
        first, mine, theirs = (
            each.model_copy(update={"tests": tests})
            for each, tests in ((then, []), (then, [test]), (form.scenario, []))
        )
        merged = merge(first, mine, theirs, form.language, drafts_between(form.row, base, form.row.draft_version))
        (test,) = as_scenario(merged.document).tests
    return {"test": test.model_dump(mode="json", exclude_defaults=True)}


# Each answer takes the form and its cleaned data, and may raise RefusedDocument.
QUESTIONS: dict[str, tuple[type[DraftForm], Callable[..., Json]]] = {
    "problems": (DraftForm, lambda form: {"problems": listed(review(form.document))}),
    "accuracy": (DraftForm, lambda form: accuracy_report(form.document)),
    "summaries": (SummariesForm, summaries),
    "operations": (NameForm, operations),
    "slots_of": (NameForm, slots_of),
    "uses": (PartForm, lambda form, section, name: {"paths": uses_of(form.scenario, section, name)}),
    "returning": (RouteForm, lambda form, source, target: {"slots": slots_returned_to(form.scenario, source, target)}),
    "phrase": (PhraseForm, lambda form, slot, text: phrases.try_phrase(form.scenario, slot, text)),
    "role": (RoleForm, lambda form, slot, name: phrases.suggested_role(form.scenario, name, slot)),
    "chat": (ChatForm, lambda form, test, messenger: test_chat.play(form.document, test, messenger)),
    "renamed": (EarlierTestForm, renamed),
    "test": (TestForm, lambda form, test: reports.one_test(form.scenario, test)),
    "tests": (DraftForm, lambda form: reports.kept_tests(form.scenario)),
    "generated": (DraftForm, lambda form: reports.generated_tests(form.scenario)),
}

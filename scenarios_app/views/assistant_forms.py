"""An assistant's document as forms, and back."""

import json
import re
import unicodedata
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scenarios_app.drafts import author_language
from scenarios_app.models import Endpoint, Scenario
from scenarios_app.models.access import validate_name
from scenarios_app.views.insertions import context_keys, to_shown, to_written
from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.files import from_json, to_json
from scenarist.dialog.format.values import as_number
from scenarist.dialog.nlg.phrases import BLANKS, PHRASES

# What an assistant says itself. While a scenario runs, the scenario's own phrases are used.
OWN_PHRASES = ("offer", "which_scenario", "anything_else", "not_understood", "cancelled", "expired", "apology")
KINDS = {
    "text": _("Text"),
    "number": _("Number"),
    "true": _("Yes"),
    "false": _("No"),
    "none": _("No default"),
    "json": _("Advanced (JSON)"),
}


class Lines(forms.CharField):
    """Browsers send each line break as two characters."""

    def __init__(self, rows: int = 1, **options: Any) -> None:
        super().__init__(required=False, strip=False, widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class DetailsForm(forms.Form):
    name = forms.CharField(label=_("Name"), required=False, strip=False)
    language = forms.ChoiceField(label=_("The bot speaks"), choices=settings.LANGUAGES)
    description = Lines(label=_("Description"), help_text=_("For your team. People who chat never see it."))
    greeting = Lines(2, label=_("Greeting"), help_text=_("Said when the first message starts no scenario."))
    timezone = forms.ChoiceField(label=_("Time zone"), required=False)
    idle_minutes = forms.IntegerField(label=_("End a silent session after (minutes)"), min_value=1, max_value=527_040)
    deliver_to = forms.ChoiceField(
        label=_("Deliver results to"),
        required=False,
        help_text=_("It gets each scenario’s result as that finishes, and then the finished session."),
    )
    version_label = forms.CharField(label=_("Your own version label"), required=False, strip=False)


class MemberForm(forms.Form):
    scenario = forms.ChoiceField(label=_("Scenario"))
    description = Lines(label=_("Offered as"))
    examples = Lines(3, label=_("Messages that start it, one on each line"))

    def __init__(self, *args: Any, scenarios: dict[str, str], **options: Any) -> None:
        super().__init__(*args, **options)
        _offer(self, "scenario", {"": _("Choose…")} | scenarios)


class ValueForm(forms.Form):
    key = forms.CharField(label=_("Name"), strip=False)
    kind = forms.ChoiceField(label=_("Default"), choices=KINDS, initial="text")
    value = Lines(label=_("Value"))
    remember = forms.BooleanField(label=_("Remember"), required=False)

    def __init__(self, *args: Any, known: list[str], **options: Any) -> None:
        super().__init__(*args, **options)
        self.known = {_shown_key(key): key for key in known}

    def clean_key(self) -> str:
        typed = unicodedata.normalize("NFC", self.cleaned_data["key"])
        if typed in self.known:
            return self.known[typed]
        validate_name(key := typed.strip().replace(" ", "_"))
        return key

    def clean_value(self) -> Any:
        kind, text = self.cleaned_data.get("kind"), self.cleaned_data["value"]
        if kind == "number":
            if (number := as_number(text)) is None:
                raise forms.ValidationError(_("Enter a number."))
            return number
        try:
            return json.loads(text) if kind == "json" else {"true": True, "false": False}.get(kind or "", text)
        except (ValueError, RecursionError):
            raise forms.ValidationError(_("Enter a valid JSON.")) from None


class BaseValues(forms.BaseFormSet[ValueForm]):
    def clean(self) -> None:
        seen = set()
        for form in self.forms:
            if (key := form.cleaned_data.get("key")) and key in seen:
                form.add_error("key", _("This name is used twice."))
            seen.add(key)


class AssistantForms:
    def __init__(self, assistant: Assistant, data: QueryDict | None = None) -> None:
        self.assistant = assistant
        inserted = (key for text in (assistant.greeting, *assistant.phrases.values()) for key in context_keys(text))
        declared = list(dict.fromkeys([*assistant.context, *assistant.remember]))
        self.keys = list(dict.fromkeys([*declared, *inserted]))
        self.details = self._details(data)
        listed = [dict(each) | {"examples": "\n".join(each.examples)} for each in assistant.scenarios]
        self.members = forms.formset_factory(MemberForm, extra=0)(
            data, prefix="scenarios", initial=None if data else listed, form_kwargs={"scenarios": self._scenarios()}
        )
        values = None if data else [self._value(key) for key in declared]
        self.values = forms.formset_factory(ValueForm, BaseValues, extra=0)(
            data, prefix="context", initial=values, form_kwargs={"known": declared}
        )
        self.phrases = forms.Form(data, prefix="phrases")
        for key in OWN_PHRASES:
            usual = to_shown(PHRASES[key].translated(assistant.language), (), BLANKS.get(key, ()))
            own = to_shown(assistant.phrases.get(key, ""), self.keys, BLANKS.get(key, ()))
            self.phrases.fields[key] = Lines(label=usual, initial=own)

    def is_valid(self) -> bool:
        return all([each.is_valid() for each in (self.details, self.members, self.values, self.phrases)])  # noqa: C419

    def document(self) -> Any:
        """Raises RefusedDocument. What the author did not touch stays exactly as it was written."""
        old, details = self.assistant, dict(self.details.cleaned_data)
        values = [each for each in self.values.cleaned_data if each]
        keys = [*self.keys, *(each["key"] for each in values)]
        remembered = [each["key"] for each in values if each["remember"]]
        phrases = old.phrases | {
            key: self._template(typed, old.phrases.get(key, ""), keys, BLANKS.get(key, ()))
            for key, typed in self.phrases.cleaned_data.items()
        }
        details["version"] = details.pop("version_label")
        changed = {
            "greeting": self._template(details["greeting"], old.greeting, keys),
            "deliver_to": details["deliver_to"] or None,
            "context": {each["key"]: each["value"] for each in values if each["kind"] != "none"},
            "remember": old.remember if set(old.remember) == set(remembered) else remembered,
            "phrases": {key: text for key, text in phrases.items() if text},
            "scenarios": [each | {"examples": self._examples(each)} for each in self.members.cleaned_data if each],
        }
        return from_json(to_json(old) | details | changed, author_language())

    def _examples(self, member: dict[str, str]) -> list[str]:
        before = (each.examples for each in self.assistant.scenarios if each.scenario == member["scenario"])
        typed = [line.strip() for line in member["examples"].split("\n") if line.strip()]
        return next((examples for examples in before if "\n".join(examples) == member["examples"]), typed)

    def _template(self, typed: str, old: str, keys: list[str], blanks: tuple[str, ...] = ()) -> str:
        return old if typed == to_shown(old, self.keys, blanks) else to_written(typed, keys, blanks)

    def _details(self, data: QueryDict | None) -> DetailsForm:
        old = self.assistant
        shown = {"greeting": to_shown(old.greeting, self.keys), "version_label": old.version}
        form = DetailsForm(data, initial=dict(old) | shown)
        zones = sorted({*available_timezones(), old.timezone} - {""})
        _offer(form, "timezone", {"": _("Seoul in Korean, otherwise UTC")} | {zone: zone for zone in zones})
        endpoints = sorted({*Endpoint.objects.values_list("name", flat=True), old.deliver_to or ""} - {""})
        _offer(form, "deliver_to", {"": _("Nowhere")} | {name: name for name in endpoints})
        return form

    def _scenarios(self) -> dict[str, str]:
        rows = Scenario.objects.order_by("name", "slug").values_list("slug", "name", "live_revision")
        known = {slug: (name or slug, live) for slug, name, live in rows}
        known |= {each.scenario: (each.scenario, 0) for each in self.assistant.scenarios if each.scenario not in known}
        return {slug: name if live else f"{name} ({_('Not published')})" for slug, (name, live) in known.items()}

    def _value(self, key: str) -> dict[str, Any]:
        value = self.assistant.context.get(key)
        if key not in self.assistant.context:
            kind, text = "none", ""
        elif isinstance(value, bool):
            kind, text = json.dumps(value), ""
        elif isinstance(value, str):
            kind, text = "text", value
        else:
            text = json.dumps(value, ensure_ascii=False)
            kind = "number" if repr(as_number(text)) == text else "json"
        return {"key": _shown_key(key), "kind": kind, "value": text, "remember": key in self.assistant.remember}


def _shown_key(key: str) -> str:
    return re.sub(r"(?<=[^\W_])_(?=[^\W_])", " ", key)


def _offer(form: forms.Form, name: str, choices: dict[str, Any]) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices.items())

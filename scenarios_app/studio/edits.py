"""Each edit that the workspace can make, as a form that gives the new document."""

from typing import Any, NamedTuple
from unicodedata import normalize
from uuid import uuid4

from django import forms
from django.utils.translation import gettext as _

from scenarios_app.drafts import AnyDocument
from scenarios_app.problems import unfinished
from scenarios_app.studio.forms import SECTIONS, DraftForm, JsonField, PartForm, TestForm
from scenarios_app.studio.test_chat import as_kept_test, refusal, runnable
from scenarist.dialog.checks.testing import accept, play_test
from scenarist.dialog.editing import delete, parts, rename
from scenarist.dialog.editing.labels import Describer
from scenarist.dialog.editing.pairs import same
from scenarist.dialog.format.problems import RefusedDocument
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.tests import Test


class Edited(NamedTuple):
    document: AnyDocument
    summary: str
    """For the history, and for the undo button."""
    path: tuple[str, ...] = ()
    """Of the part to show next."""


class Edit(DraftForm):
    def apply(self, **given: Any) -> Edited:
        """Takes the cleaned data. Raises RefusedDocument."""
        raise NotImplementedError

    def edited(self, given: dict[str, Any]) -> Edited:
        """`apply`, where what is missing is a field of a form and not a key of a file."""
        try:
            return self.apply(**given)
        except RefusedDocument as refused:
            problems = [
                unfinished(each, self.document, self.language) if each.code == "missing_key" else each
                for each in refused.problems
            ]
            raise RefusedDocument(problems) from refused

    def about(self, summary: str, document: AnyDocument, section: str, name: str) -> Edited:
        label = Describer(document, self.language).member(section, name)
        return Edited(document, summary % {"name": label}, (section, name))

    def with_tests(self, tests: list[Test], summary: str) -> Edited:
        return Edited(self.scenario.model_copy(update={"tests": tests}), summary)

    def replacing(self, old: Test, new: list[Test], summary: str) -> Edited:
        tests = list(self.scenario.tests)
        if old not in tests:
            raise refusal(_("That test has been changed or deleted meanwhile."))
        index = tests.index(old)
        tests[index : index + 1] = new
        return self.with_tests(tests, summary % {"name": (new or [old])[0].name})


class ChangePart(Edit):
    """Carries only the keys that the author changed, of one part or, with no section, of the document."""

    section = forms.ChoiceField(choices=SECTIONS, required=False)
    name = forms.CharField(required=False)
    new_name = forms.CharField(required=False)
    values = JsonField(dict)
    removed = JsonField(list, of=str)
    choices = JsonField(dict, of=str)
    before = JsonField(dict)
    """What the form held under those keys. No draft has that, if the author typed on while a save was merged."""

    def apply(self, **given: Any) -> Edited:
        section, name, new_name = given["section"], normalize("NFC", given["name"]), given["new_name"]
        path = (section, name) if section else ()
        if "before" in self.data:
            self._go_back(path, given["before"], {*given["values"], *given["removed"]})
        if not section:
            are_rules = "global_transitions" in given["values"]
            document = parts.change(self.document, (), given["values"], given["removed"], self.language)
            return Edited(document, _("Changed the global rules") if are_rules else _("Changed the settings"))
        if section == "intents" and not isinstance(self.document, Scenario):
            document = parts.change(self.document, path, given["values"], given["removed"], self.language)
            return self.about(_("Changed “%(name)s”"), document, section, name)
        scenario = self._rename_choices(name, given["choices"]) if section == "slots" else self.scenario
        scenario = parts.change(scenario, path, given["values"], given["removed"], self.language)
        if new_name and new_name != name:
            scenario, name = (
                rename.RENAMES[section](scenario, name, new_name, self.language),
                normalize("NFC", new_name),
            )
        return self.about(_("Changed “%(name)s”"), scenario, section, name)

    def _go_back(self, path: tuple[str, ...], before: dict[str, Any], keys: set[str]) -> None:
        part = getattr(self.document, path[0], {}).get(path[1]) if path else self.document
        held = part.model_dump(mode="json", include=keys, exclude_defaults=True) if part else {}
        if not same(held, before):
            self.document = parts.change(self.document, path, before, keys - before.keys(), self.language)

    def _rename_choices(self, slot: str, renamed: dict[str, str]) -> Scenario:
        """By way of spare values, so that two choices can swap, or one can take the value of one that is removed."""
        scenario = self.scenario
        held = {each.value for each in scenario.slots[slot].own_choices} if slot in scenario.slots else set()
        spares = {uuid4().hex: old for old in renamed if old in held}
        if not spares:
            return scenario
        for spare, old in spares.items():
            scenario = rename.rename_choice(scenario, slot, old, spare, self.language)
        # The form's own list replaces this one afterwards.
        moving = [each.model_dump() for each in scenario.slots[slot].own_choices if each.value not in renamed.values()]
        scenario = parts.change(scenario, ("slots", slot), {"values": moving}, (), self.language)
        for spare, old in spares.items():
            scenario = rename.rename_choice(scenario, slot, spare, renamed[old], self.language)
        return scenario


class Add(Edit):
    nodes = ("after",)

    section = forms.ChoiceField(choices=SECTIONS)
    values = JsonField(dict)
    after = forms.CharField(required=False)

    def apply(self, **given: Any) -> Edited:
        section, values = given["section"], given["values"]
        label = values.pop("label", "") if section == "intents" else values.get("label", "")
        name = parts.name_from(str(label), self.scenario, section)
        if section == "nodes" and given["after"]:
            scenario = parts.add_node_after(self.scenario, given["after"], name, values, self.language)
        else:
            scenario = parts.change(self.scenario, (section, name), values, (), self.language)
        return self.about(_("Added “%(name)s”"), scenario, section, name)


class Duplicate(PartForm, Edit):
    def apply(self, **given: Any) -> Edited:
        scenario, name = parts.duplicate(self.scenario, given["section"], given["name"], self.language)
        return self.about(_("Added “%(name)s”"), scenario, given["section"], name)


class Delete(PartForm, Edit):
    nodes = ("successor",)

    successor = forms.CharField(required=False)

    def clean_successor(self) -> str:
        if self.cleaned_data["successor"] == self.cleaned_data.get("name"):
            raise forms.ValidationError(_("Enter a valid value."))
        return str(self.cleaned_data["successor"])

    def apply(self, **given: Any) -> Edited:
        section, name = given["section"], given["name"]
        if section == "nodes":
            scenario = delete.delete_node(self.scenario, name, given["successor"] or None, self.language)
        else:
            remove = delete.delete_slot if section == "slots" else delete.delete_intent
            scenario = remove(self.scenario, name, self.language)
        return Edited(scenario, self.about(_("Deleted “%(name)s”"), self.scenario, section, name).summary)


class KeepChat(TestForm, Edit):
    def apply(self, **given: Any) -> Edited:
        test = as_kept_test(self.scenario, given["test"])
        kept = self.scenario.tests
        return self.with_tests(kept if test in kept else [*kept, test], _("Added “%(name)s”") % {"name": test.name})


class KeepTests(Edit):
    tests = JsonField(list)

    def apply(self, **given: Any) -> Edited:
        kept = self.scenario.tests
        new = [test for test in self.read_tests(given["tests"]) if test not in kept]
        return self.with_tests([*kept, *new], _("Kept generated tests"))


class AcceptTest(TestForm, Edit):
    def apply(self, **given: Any) -> Edited:
        test = given["test"]
        accepted = accept(test, play_test(runnable(self.scenario, test), test))
        return self.replacing(test, [accepted], _("Accepted the new result of “%(name)s”"))


class DeleteTest(TestForm, Edit):
    def apply(self, **given: Any) -> Edited:
        return self.replacing(given["test"], [], _("Deleted “%(name)s”"))


class ChangeTest(TestForm, Edit):
    changed = JsonField(dict)

    def apply(self, **given: Any) -> Edited:
        return self.replacing(given["test"], self.read_tests([given["changed"]]), _("Changed “%(name)s”"))


EDITS: dict[str, type[Edit]] = {
    "change": ChangePart,
    "add": Add,
    "duplicate": Duplicate,
    "delete": Delete,
    "keep-chat": KeepChat,
    "keep-tests": KeepTests,
    "accept-test": AcceptTest,
    "delete-test": DeleteTest,
    "change-test": ChangeTest,
}

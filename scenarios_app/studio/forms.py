"""The fields of the workspace's requests."""

from typing import Any, ClassVar

from django import forms
from django.http import Http404
from django.utils.translation import gettext as _

from scenarios_app.drafts import AnyDocument, author_language
from scenarios_app.models import Publishable
from scenarios_app.views.layout import VersionForm
from scenarist.dialog.editing.parts import Section, change
from scenarist.dialog.format.plain_json import Cleaner, parse
from scenarist.dialog.format.problems import RefusedDocument
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.tests import Test

SECTIONS = [(each, each) for each in ("nodes", "slots", "intents")]


class JsonField(forms.Field):
    """An object or a list, held to the same limits as a file. Left out, it is empty."""

    def __init__(self, kind: type[dict[str, Any] | list[Any]], of: type = object) -> None:
        super().__init__(required=False)
        self.kind, self.of = kind, of

    def to_python(self, value: str | None) -> Any:
        if not value:
            return self.kind()
        cleaner = Cleaner(author_language())
        data = cleaner.clean(parse(value.encode(), author_language()))
        if cleaner.problems:
            raise RefusedDocument(cleaner.problems)
        members = data.values() if isinstance(data, dict) else data
        if not isinstance(data, self.kind) or not all(isinstance(each, self.of) for each in members):
            raise forms.ValidationError(_("Enter a valid value."))
        return data


class VersionsForm(VersionForm):
    base = forms.IntegerField(required=False, min_value=1, max_value=2**31 - 1)
    """The version that the author began to edit. By default it is `version`, the latest that the page has seen."""
    overwrites = forms.IntegerField(required=False)
    """The version whose conflicts the author has been shown, and has chosen to overwrite."""


class DraftForm(forms.Form):
    """A request about the draft."""

    nodes: ClassVar[tuple[str, ...]] = ()
    """The fields that name a node."""

    def __init__(self, row: Publishable, document: AnyDocument, data: Any) -> None:
        super().__init__(data)
        self.row, self.document, self.language = row, document, author_language()

    @property
    def scenario(self) -> Scenario:
        """A request that needs one does not exist for an assistant."""
        if not isinstance(self.document, Scenario):
            raise Http404
        return self.document

    def clean(self) -> None:
        for key in self.nodes:
            if name := self.cleaned_data.get(key):
                self.require("nodes", name)

    def require(self, section: Section, name: str) -> None:
        if name not in getattr(self.scenario, section):
            raise forms.ValidationError(_("“%(name)s” is no longer in this scenario.") % {"name": name})

    def read_tests(self, tests: list[Any]) -> list[Test]:
        """Raises RefusedDocument, in the words that a file's tests would get."""
        empty = Scenario(slug=self.document.slug, entry_node="_", nodes={})
        return change(empty, (), {"tests": tests}, (), self.language).tests


class PartForm(DraftForm):
    section = forms.ChoiceField(choices=SECTIONS)
    name = forms.CharField()

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            self.require(self.cleaned_data["section"], self.cleaned_data["name"])


class TestForm(DraftForm):
    """A test is sent whole. Its name may not be unique, and its position shifts when another is deleted."""

    __test__ = False

    test = JsonField(dict)

    def clean_test(self) -> Test:
        return self.read_tests([self.cleaned_data["test"]])[0]

"""What the workspace can ask about the draft. None of it changes anything."""

from typing import Any

from django import forms

from scenarios_app.publish import review
from scenarios_app.studio import phrases, reports, test_chat
from scenarios_app.studio.forms import JsonField, PartForm, ScenarioForm, TestForm
from scenarios_app.studio.snapshot import listed
from scenarist.dialog.editing.delete import uses_of
from scenarist.dialog.editing.parts import slots_returned_to
from scenarist.dialog.format.values import MAX_TEXT

Json = dict[str, Any]


class Question(ScenarioForm):
    def answer(self, **given: Any) -> Json:
        """Takes the cleaned data. Raises RefusedDocument."""
        raise NotImplementedError


class Problems(Question):
    def answer(self, **given: Any) -> Json:
        return {"problems": listed(review(self.scenario))}


class Uses(PartForm, Question):
    def answer(self, **given: Any) -> Json:
        return {"paths": uses_of(self.scenario, given["section"], given["name"])}


class Returning(Question):
    nodes = ("source", "target")

    source = forms.CharField()
    target = forms.CharField()

    def answer(self, **given: Any) -> Json:
        return {"slots": slots_returned_to(self.scenario, given["source"], given["target"])}


class Phrase(Question):
    slot = JsonField(dict)
    text = forms.CharField(max_length=MAX_TEXT)

    def answer(self, **given: Any) -> Json:
        return phrases.try_phrase(self.scenario, given["slot"], given["text"])


class Chat(TestForm, Question):
    def answer(self, **given: Any) -> Json:
        return test_chat.play(self.scenario, given["test"])


class OneTest(TestForm, Question):
    def answer(self, **given: Any) -> Json:
        return reports.one_test(self.scenario, given["test"])


class KeptTests(Question):
    def answer(self, **given: Any) -> Json:
        return reports.kept_tests(self.scenario)


class GeneratedTests(Question):
    def answer(self, **given: Any) -> Json:
        return reports.generated_tests(self.scenario)


QUESTIONS: dict[str, type[Question]] = {
    "problems": Problems,
    "uses": Uses,
    "returning": Returning,
    "phrase": Phrase,
    "chat": Chat,
    "test": OneTest,
    "tests": KeptTests,
    "generated": GeneratedTests,
}

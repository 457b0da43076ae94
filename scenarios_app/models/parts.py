"""The rows of a scenario's draft. They name their targets, since a draft may point at a node that is not there yet."""

from typing import ClassVar

from django.db import models

from scenarios_app.models.documents import Scenario


class Row(models.Model):
    columns: ClassVar[tuple[str, ...]]
    """The document's keys that have a column of their own. The other keys are JSON in `details`."""

    position = models.BigIntegerField()
    details = models.TextField(default="{}")

    class Meta:
        abstract = True
        default_permissions = ()


class NamedRow(Row):
    scenario = models.ForeignKey(Scenario, models.CASCADE, related_name="%(class)ss")
    name = models.CharField(max_length=64)

    class Meta(Row.Meta):
        abstract = True
        constraints = [models.UniqueConstraint(fields=["scenario", "name"], name="%(class)s_name_in_scenario")]

    def __str__(self) -> str:
        return self.name


class Node(NamedRow):
    columns = ("label", "message", "default_next")

    label = models.TextField(blank=True)
    message = models.TextField(blank=True)
    default_next = models.CharField(max_length=64, blank=True)


class Slot(NamedRow):
    columns = ("label", "value_type", "question")

    label = models.TextField(blank=True)
    value_type = models.CharField(max_length=20, blank=True)
    question = models.TextField(blank=True)


class Intent(NamedRow):
    columns = ("description", "answer")

    description = models.TextField(blank=True)
    answer = models.TextField(blank=True)


class Transition(Row):
    """With no source, it is a global transition."""

    columns = ("name", "target", "action")

    scenario = models.ForeignKey(Scenario, models.CASCADE, related_name="transitions")
    source = models.ForeignKey(Node, models.CASCADE, null=True, related_name="transitions")
    name = models.TextField(blank=True)
    target = models.CharField(max_length=64, blank=True)
    action = models.CharField(max_length=10, blank=True)

    def __str__(self) -> str:
        return self.name or f"→ {self.target or self.action}"

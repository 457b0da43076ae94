"""Scenarios and assistants, and the frozen revisions that sessions run."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Publishable(models.Model):
    slug = models.CharField(_("slug"), max_length=64, unique=True)
    name = models.TextField(_("name"), blank=True)
    live_revision = models.ForeignKey("Revision", models.PROTECT, null=True, editable=False, related_name="+")
    retention_days = models.PositiveIntegerField(
        _("keep personal data for (days)"),
        null=True,
        blank=True,
        help_text=_("Sessions are erased this long after their last turn. Leave it empty to keep them."),
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name or self.slug


class Scenario(Publishable):
    pass


class Assistant(Publishable):
    pass


class Revision(models.Model):
    """Of a scenario or of an assistant. It never changes."""

    id = models.AutoField(primary_key=True)  # every log entry holds one
    scenario = models.ForeignKey(Scenario, models.PROTECT, null=True, related_name="revisions")
    assistant = models.ForeignKey(Assistant, models.PROTECT, null=True, related_name="revisions")
    number = models.PositiveIntegerField()
    document = models.TextField()  # text, because jsonb reorders keys
    published_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.scenario or self.assistant} #{self.number}"

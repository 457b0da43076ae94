"""Django keeps permissions on models, so the operators' one has a model with no table."""

from django.db import models
from django.utils.translation import gettext_noop


class Handoff(models.Model):
    class Meta:
        managed = False
        default_permissions = ()
        permissions = [("take_handoff", gettext_noop("Can take a handed-off session, and read and answer it"))]

    def __str__(self) -> str:
        return "handoff"

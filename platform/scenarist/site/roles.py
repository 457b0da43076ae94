"""The four roles, as groups. Endpoints, API keys and users are in none of them: those are for administrators."""

from typing import Any, NamedTuple

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

READ = ["scenarios_app.view_scenario", "scenarios_app.view_assistant"]
EDIT = [f"scenarios_app.{verb}_{kind}" for verb in ("add", "change", "delete") for kind in ("scenario", "assistant")]
WRITE = [*READ, *EDIT, "logs_app.view_log"]
PUBLISH = [*WRITE, "scenarios_app.publish_scenario", "scenarios_app.publish_assistant", "logs_app.run_demo"]
AUDIT = [*READ, *(f"logs_app.{name}" for name in ("view_log", "view_personal_data", "export_log", "view_access"))]
HANDOFF = ["sessions_app.take_handoff"]


class StaffRole(NamedTuple):
    title: StrOrPromise
    purpose: StrOrPromise
    permissions: list[str]


ROLES = {
    "Author": StaffRole(_("Author"), _("Edits and tries drafts, and reads sessions with personal data masked."), WRITE),
    "Publisher": StaffRole(_("Publisher"), _("Edits drafts, publishes them and sets how long data is kept."), PUBLISH),
    "Auditor": StaffRole(
        _("Auditor"), _("Reads scenarios, sessions and their logs, and can reveal and export personal data."), AUDIT
    ),
    "Operator": StaffRole(
        _("Operator"), _("Reads and answers the sessions that are handed to a person, unmasked."), HANDOFF
    ),
}
GRANTED = {name for role in ROLES.values() for name in role.permissions}


def grant_roles(app_config: AppConfig, using: str, **options: Any) -> None:
    """After each app is migrated. A permission is granted once, so what an administrator changed in a role stays."""
    if not any(name.startswith(f"{app_config.label}.") for name in GRANTED):
        return
    permissions = Permission.objects.using(using).filter(content_type__app_label=app_config.label)
    with transaction.atomic(using):
        earlier = list(permissions.values_list("pk", flat=True))
        create_permissions(app_config, verbosity=0, using=using)  # Django's own receiver comes after this one
        for name, role in ROLES.items():
            group, is_new = Group.objects.using(using).get_or_create(name=name)
            offered = permissions if is_new else permissions.exclude(pk__in=earlier)
            codenames = [each.removeprefix(f"{app_config.label}.") for each in role.permissions]
            group.permissions.add(*offered.filter(codename__in=codenames))

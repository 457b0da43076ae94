"""Who made a change, and the admin's own record of it."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from scenarios_app.models import ApiKey, Publishable

Editor = AbstractBaseUser | AnonymousUser | ApiKey | None
"""None is the command line."""

KEY_MARK = "key:"  # no username has a colon


def signature(by: Editor) -> str:
    """The editor's name as it is stored: text, so that it survives deleting the user or the key."""
    if isinstance(by, ApiKey):
        return KEY_MARK + by.name
    return by.get_username() if by else ""


def show_editor(signed: str) -> str:
    if signed.startswith(KEY_MARK):
        return _("API key “%(name)s”") % {"name": signed.removeprefix(KEY_MARK)}
    return signed or _("Command line")


def record(row: Publishable, by: Editor, message: str, flag: int = CHANGE) -> None:
    if isinstance(by, AbstractBaseUser):
        LogEntry.objects.log_actions(by.pk, [row], flag, message, single_object=True)

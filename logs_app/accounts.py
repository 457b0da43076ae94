"""Who acted, by the id of the user or the API key. A name can be changed, shared or given to someone else."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from scenarios_app.editors import Editor, show_editor, signature
from scenarios_app.models import ApiKey

KINDS: dict[str, type[User] | type[ApiKey]] = {"user": User, "key": ApiKey}


def account_of(by: Editor) -> str:
    """Such as "user:3". It is empty for the command line and retention, and in lines that 0.1.0 wrote."""
    return next((f"{kind}:{by.pk}" for kind, model in KINDS.items() if isinstance(by, model)), "")


def accounts_named(text: str) -> list[str]:
    """Those whose name now has this text in it."""
    users, keys = User.objects.filter(username__icontains=text), ApiKey.objects.filter(name__icontains=text)
    return [*map(account_of, users), *map(account_of, keys)]


class Accounts(NamedTuple):
    names: dict[str, str]
    """Each account's signature as it is now."""

    @classmethod
    def load(cls, accounts: Iterable[str]) -> "Accounts":
        wanted = [account.partition(":") for account in accounts]
        names: dict[str, str] = {}
        for kind, model in KINDS.items():
            ids = {pk for each, _colon, pk in wanted if each == kind and pk.isdecimal()}
            names |= {account_of(row): signature(row) for row in model.objects.filter(pk__in=ids)}
        return cls(names)

    def describe(self, account: str, signed: str) -> str:
        """`signed` is the name that it had at the time."""
        if not account:
            return ""
        kind, _colon, pk = account.partition(":")
        label = (_("API key #%(number)s") if kind == "key" else _("User #%(number)s")) % {"number": pk}
        if (name := self.names.get(account)) is None:
            return _("%(account)s, since deleted") % {"account": label}
        if name != signed:
            return _("%(account)s, now %(name)s") % {"account": label, "name": show_editor(name)}
        return label

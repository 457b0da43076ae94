"""What an endpoint's API knows its caller by. All of it is sealed with the installation key."""

import re
from collections.abc import Iterable

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from scenarios_app.installation import keys
from scenarios_app.models import Endpoint

HEADER_NAME = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]{1,100}")  # a token of RFC 9110
RESERVED = re.compile(r"host|connection|content-length|(transfer|accept|content)-encoding|webhook-.*", re.IGNORECASE)


class Credentials(msgspec.Struct, frozen=True, omit_defaults=True):
    headers: dict[str, str] = {}
    user: str = ""
    """Or the client's id. It is a secret too, since many APIs take their key as the user name."""
    password: str = ""

    def __repr__(self) -> str:
        return "Credentials(…)"


def credentials_of(endpoint: Endpoint) -> Credentials:
    """Raises CannotOpen."""
    if endpoint.sealed_credentials is None:
        return Credentials()
    opened = keys().installation.open(bytes(endpoint.sealed_credentials), b"credentials")
    return msgspec.json.decode(opened, type=Credentials)


def seal_credentials(credentials: Credentials) -> bytes | None:
    if credentials == Credentials():
        return None
    return keys().installation.seal(msgspec.json.encode(credentials), b"credentials")


def checked_headers(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Raises ValidationError, which never quotes a value, or a name that may be one."""
    headers: dict[str, str] = {}
    for name, value in pairs:
        if not HEADER_NAME.fullmatch(name):
            raise ValidationError(_("Give each header a name and a value, as in “X-Api-Key: 123”."))
        if RESERVED.fullmatch(name) or name.lower() in map(str.lower, headers):
            raise ValidationError(_("The header “%(name)s” is already sent.") % {"name": name})
        if not (value and value.isascii() and value.isprintable()):
            raise ValidationError(_("Give “%(name)s” a value of one line, in ASCII.") % {"name": name})
        headers[name] = value
    return headers


def check_authentication(endpoint: Endpoint, credentials: Credentials) -> None:
    """Raises ValidationError."""
    if not endpoint.authentication:
        if credentials.user or credentials.password or endpoint.token_url:
            raise ValidationError(_("Choose the authentication that these credentials are for."))
    elif "authorization" in map(str.lower, credentials.headers):
        raise ValidationError(_("The header “%(name)s” is already sent.") % {"name": "Authorization"})
    elif endpoint.uses_tokens and not (endpoint.token_url and credentials.user and credentials.password):
        raise ValidationError(_("OAuth 2 needs a token URL, a client ID and a client secret."))
    elif not endpoint.uses_tokens and (":" in credentials.user or not (credentials.user or credentials.password)):
        raise ValidationError(_("Basic needs a user name with no colon, a password, or both."))

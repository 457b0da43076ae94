"""A site tells the chat who its visitor is. It signs the user id, so that a browser cannot claim to be someone else."""

import hmac
import re
import time

from scenarios_app.api.errors import Refused
from scenarios_app.installation import keys
from sessions_app.webchat.models import Link

SIGNED = re.compile(r"(?P<expires>[0-9]{1,10})\.(?P<signature>[0-9a-f]{64})\.(?P<user_id>.{1,256})")


def signing_secret(link: Link) -> str:
    """It changes with the link's address."""
    return keys().hash(b"signing", link.address.encode()).hex()


def user_id_in(signed: str, link: Link) -> str:
    """Raises Refused. Going on with no user id would hide the site's mistake until an auditor needed the id."""
    if not (found := SIGNED.fullmatch(signed)):
        raise Refused(403, "unknown_user", "A user is EXPIRES.SIGNATURE.USER_ID, with EXPIRES in seconds since 1970.")
    expected = hmac.digest(signing_secret(link).encode(), f"{found['expires']}.{found['user_id']}".encode(), "sha256")
    if not hmac.compare_digest(found["signature"], expected.hex()):
        raise Refused(403, "unknown_user", "The user was not signed with this link's secret.")
    if int(found["expires"]) < time.time():
        raise Refused(403, "unknown_user", "The user's signature has expired.")
    return found["user_id"]

"""Write `BROKER_URL` so that Celery's client and ours read it alike, and verify TLS unless it says not to."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from django.core.exceptions import ImproperlyConfigured

ADDRESS = re.compile(r"rediss?://([^/#]*@)?([^/#@:]*|\[[\da-fA-F:.]+\])(:\d{1,5})?(/\d*)?")
FILES = ("ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile")
# The first is the default. Left to itself, kombu verifies nothing.
CHOICES = {"ssl_cert_reqs": ("required", "optional", "none"), "ssl_check_hostname": ("true", "false")}
OPTIONS = (*FILES, *CHOICES, "ssl_ca_data", "ssl_password", "ssl_ciphers")


def checked_broker_url(url: str) -> str:
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("BROKER_URL must start with redis:// or rediss://")
    address, _, query = url.partition("?")
    if url and not ADDRESS.fullmatch(address):
        raise ImproperlyConfigured("BROKER_URL must be like redis://user:escaped-password@host:6379/0")
    options = dict(parse_qsl(query))
    if not url.startswith("rediss://"):
        if options:
            raise ImproperlyConfigured("BROKER_URL takes options only for TLS, with rediss://")
        return address
    if not options.keys() <= set(OPTIONS):
        raise ImproperlyConfigured(f"BROKER_URL takes only these options: {', '.join(OPTIONS)}")
    for name in FILES:
        if name in options and not Path(options[name]).exists():
            raise ImproperlyConfigured(f"BROKER_URL: {name} names {options[name]}, which does not exist")
    for name, choices in CHOICES.items():
        options[name] = options.get(name, choices[0]).lower().removeprefix("cert_")  # Celery's docs say CERT_REQUIRED
        if options[name] not in choices:
            raise ImproperlyConfigured(f"BROKER_URL: {name} must be one of {', '.join(choices)}")
    return f"{address}?{urlencode(options)}"

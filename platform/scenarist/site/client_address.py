"""The client's IP address, by which failed logins and web-chat visitors are rate-limited."""

import re
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest

# Some proxies, such as Azure's Application Gateway, add the client's port.
WITH_PORT = re.compile(r"([\d.]+):\d+|\[(.+)\](?::\d+)?")


def client_address(request: HttpRequest) -> str | None:
    """From a proxy, the last forwarded address: the proxy wrote that one, and the client any before it."""
    address = _parsed(request.META.get("REMOTE_ADDR", ""))
    if address and any(address in network for network in settings.PROXIES):
        address = _parsed(request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]) or address
    if isinstance(address, IPv6Address):  # one subscriber has a whole /64
        address = IPv6Network((int(address), 64), strict=False).network_address
    return str(address) if address else None


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    found = WITH_PORT.fullmatch(text := text.strip())
    try:
        address = ip_address((found[1] or found[2]) if found else text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address

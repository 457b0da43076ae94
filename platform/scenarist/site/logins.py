"""The address by which failed logins are counted."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str | None:
    """Behind the proxy, the last forwarded address: the proxy wrote that one, and the client any before it."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "") if settings.BEHIND_TLS else ""
    for text in (forwarded.rpartition(",")[2].strip(), request.META.get("REMOTE_ADDR", "")):
        try:
            address = ip_address(text)
        except ValueError:
            continue
        if isinstance(address, IPv6Address):  # one subscriber has a whole /64
            return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False).network_address)
        return str(address)
    return None

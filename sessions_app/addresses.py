"""The address of a call: the endpoint's URL, then the call's path and query."""

from urllib.parse import parse_qsl, quote, urlencode

from scenarist.dialog.nlg.display import show
from scenarist.dialog.runtime.inputs import WebhookCall


def address_of(call: WebhookCall, url: str) -> str | None:
    """None if the call would set a parameter that the administrator has set in the URL."""
    if not (call.path or call.query):
        return url
    base, _, fixed = url.partition("#")[0].partition("?")
    path, _, in_path = call.path.partition("?")
    added = "&".join(filter(None, [in_path, urlencode(_parameters(call), quote_via=quote)]))
    if _names(fixed) & _names(added):
        return None
    address = f"{base.rstrip('/')}/{path.lstrip('/')}" if path else base
    return f"{address}?{query}" if (query := "&".join(filter(None, [fixed, added]))) else address


def _parameters(call: WebhookCall) -> list[tuple[str, str]]:
    """A list repeats its name. A look-up leaves out an empty value, but a change without it might apply to all."""
    found = []
    for name, value in call.query.items():
        texts = [show(each) for each in (value if isinstance(value, list) else [value]) if each not in (None, "")]
        found += [(name, text) for text in texts or ([] if call.read_only else [""])]
    return found


def _names(query: str) -> set[str]:
    return {name.lower() for name, _ in parse_qsl(query, keep_blank_values=True)}

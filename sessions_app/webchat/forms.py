"""A link's settings."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.utils.translation import gettext as _

from sessions_app.webchat.models import Link

MAX_ORIGINS = 50  # they all go in one header
DEFAULT_PORTS = {"http": 80, "https": 443}
LABEL = re.compile(r"(?!-)[a-z0-9-]+(?<!-)")  # all that a Content-Security-Policy can name


class LinkForm(forms.ModelForm[Link]):
    class Meta:
        model = Link
        fields = ["origins", "daily_limit", "visitor_daily_limit"]
        widgets = {"origins": forms.Textarea({"rows": 3, "spellcheck": "false", "maxlength": 4000})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True  # so `changed_data` is what was typed, even if another has saved since

    def clean_origins(self) -> str:
        typed = [site for word in self.cleaned_data["origins"].split() if (site := word.strip(",;"))]
        if len(typed) > MAX_ORIGINS:
            raise forms.ValidationError(_("List at most %(count)s sites.") % {"count": MAX_ORIGINS})
        return "\n".join(dict.fromkeys(map(origin_of, typed)))


def origin_of(typed: str) -> str:
    """As a browser writes it. People paste a page's whole address, or only a domain."""
    with suppress(ValueError):
        url = urlsplit(typed if (has_scheme := "://" in typed) else f"https://{typed}")
        host, port = (url.hostname or "").encode("idna").decode(), url.port
        # Any word could be an intranet's host, so one with no dot needs its scheme.
        is_meant = has_scheme or "." in host or host == "localhost"
        if url.scheme in DEFAULT_PORTS and is_meant and _is_host(host) and url.username is None and port != 0:
            return f"{url.scheme}://{host}" + ("" if port in (None, DEFAULT_PORTS[url.scheme]) else f":{port}")
    raise forms.ValidationError(
        _("“%(typed)s” is not a site's address. Write each in full, such as https://www.example.com.")
        % {"typed": typed[:80]}
    )


def _is_host(host: str) -> bool:
    labels = host.split(".")
    if labels[-1].isdecimal():
        return len(labels) == 4 and all(label.isdecimal() and label == str(int(label) % 256) for label in labels)
    return len(host) < 254 and len(labels[-1]) > 1 and all(map(LABEL.fullmatch, labels))

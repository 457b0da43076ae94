"""A link's settings."""

import re
from urllib.parse import urlsplit

from django import forms
from django.utils.translation import gettext as _

from sessions_app.webchat.models import Link

MAX_ORIGINS = 50  # they all go in one header
DEFAULT_PORTS = {"http": 80, "https": 443}
HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*")  # all that a Content-Security-Policy can name


class LinkForm(forms.ModelForm[Link]):
    class Meta:
        model = Link
        fields = ["origins", "daily_limit", "visitor_daily_limit"]
        widgets = {"origins": forms.Textarea({"rows": 3, "spellcheck": "false", "maxlength": 4000})}

    def clean_origins(self) -> str:
        typed = self.cleaned_data["origins"].split()
        if len(typed) > MAX_ORIGINS:
            raise forms.ValidationError(_("List at most %(count)s sites.") % {"count": MAX_ORIGINS})
        return "\n".join(dict.fromkeys(map(origin_of, typed)))


def origin_of(typed: str) -> str:
    """As a browser writes it. People paste a page's whole address, or only a domain."""
    try:
        url = urlsplit(typed if "://" in typed else f"https://{typed}")
        host, port = (url.hostname or "").encode("idna").decode(), url.port
        if url.scheme in DEFAULT_PORTS and HOST.fullmatch(host) and len(host) < 254 and url.username is None:
            return f"{url.scheme}://{host}" + ("" if port in (None, DEFAULT_PORTS[url.scheme]) else f":{port}")
    except ValueError:
        pass
    raise forms.ValidationError(
        _("“%(typed)s” is not a site's address. Write each in full, such as https://www.example.com.")
        % {"typed": typed[:80]}
    )

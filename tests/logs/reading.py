"""What a response shows."""

import csv
import html
import io
import re

from django.urls import reverse
from django.utils.html import strip_tags


def text_of(response, part=None):
    """Its visible words, or those from the element with this id or `data-part` on."""
    assert response.status_code == 200
    page = re.sub(r"(?s)<(script|style|svg)\b.*?</\1>", "", response.content.decode())
    if part:
        page = re.split(rf'(?:id|data-part)="{part}"', page)[-1].partition("</section>")[0]
    return " ".join(html.unescape(strip_tags(page.replace("<", " <"))).split())


def at(name, log):
    return reverse(name, args=[log.uuid])


def download(client, kind, query="", **options):
    response = client.post(f"{reverse('export-sessions')}?{query}", {"format": kind, **options})
    assert response.status_code == 200
    return b"".join(response.streaming_content)


def table(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))

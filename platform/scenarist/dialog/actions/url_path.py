"""The path of a call, which no value can lead out of the endpoint's URL or to another resource."""

import re
from functools import lru_cache
from urllib.parse import quote, unquote

from scenarist.dialog.nlg.display import show
from scenarist.dialog.nlg.scope import Scope
from scenarist.dialog.nlg.templates import JINJA, compile_expression

AUTHORS_OWN = "/?%:@!$&'()*+,;="  # what stays as the author wrote it
DOT_SEGMENT = re.compile(r"(?:^|[/\\])\s*\.\.?\s*(?:$|[/\\;?#\x00])")  # some servers ignore what follows a ";"
MAX_PATH = 4000  # servers commonly refuse a request line of 8 KB


@lru_cache(maxsize=2048)
def pieces_of(template: str) -> list[str] | None:
    """Text, with expressions at the odd places. None if it has a statement. Raises TemplateSyntaxError."""
    pieces = [""]
    for _, token, text in JINJA.lex(template.strip()):
        if token in ("variable_begin", "variable_end"):
            pieces.append("")
        elif token.startswith(("block", "raw", "comment")):
            return None
        else:
            pieces[-1] += text
    return pieces


def climbs(path: str) -> bool:
    """Judged as decoded, and decoded again, since a proxy and the server behind it may each do so."""
    return DOT_SEGMENT.search(unquote(unquote(path))) is not None


def render_path(template: str, scope: Scope) -> str | None:
    """Percent-encoded. None if a value is empty, or if the path would climb."""
    if (pieces := pieces_of(template)) is None:
        return None
    path = ""
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            path += quote(piece, AUTHORS_OWN)
            continue
        value = show(compile_expression(piece).evaluate(scope))
        if len(path) + len(value) > MAX_PATH or not value.replace("/", "").replace("\\", "").strip():
            return None
        path += quote(value, "")
    scope.meter.spend(log=len(path))
    return None if len(path) > MAX_PATH or climbs(path.partition("?")[0]) else path

"""The addresses of links and images. The author decides where one leads, and a value that a user typed never does."""

import re
from collections.abc import Callable, Iterator, Set
from typing import Literal
from urllib.parse import quote

from scenarist.dialog.actions.url_path import climbs, pieces_of
from scenarist.dialog.format.fields import references
from scenarist.dialog.format.rich import PICTURE
from scenarist.dialog.format.scenario import Document
from scenarist.dialog.nlg.display import show
from scenarist.dialog.nlg.personal import CLOSE, OPEN, mark, reveal
from scenarist.dialog.nlg.scope import Scope
from scenarist.dialog.nlg.templates import compile_expression

Use = Literal["url", "image"]
IsTyped = Callable[[Set[str], str], bool]
"""Whether a value, which was made from these fields, may be what a user typed."""

MAX_ADDRESS = 2000
# No user name before the host and no backslash: both make an address look as if it led elsewhere.
WEB = r"https?://(?:[\w-]+(?:\.[\w-]+)*\.?|\[[\da-f:]+\])(?::\d{1,5})?(?:[/?#][^\s\\]*)?"
OTHER = r"tel:\+?[\d(*#][\d().*#,-]*|mailto:[^\s\\@?]+@[\w-]+(?:\.[\w-]+)+(?:\?[^\s\\]*)?"
VALID = {"url": re.compile(f"(?i:{WEB}|{OTHER})"), "image": re.compile(f"(?i:{WEB})|{PICTURE.pattern}")}
SETTLED = re.compile(r"https?://[^/?#]+[/?#]|mailto:[^?]+\?(?:.*&)?(?:subject|body)=[^&]*$", re.IGNORECASE)
"""What follows cannot change the site or the recipient."""

MAY_HOLD_ADDRESS = re.compile(r"://|www\.|tel:|mailto:", re.IGNORECASE)
# Korean writes a particle straight after an address, so other scripts count only where they begin one of its parts.
IN_TEXT = re.compile(
    rf"(?<![a-z\d@./-])(?:https?://|www\.|tel:|mailto:)"
    rf"(?:(?<=[/=#_+-])[^\W\x00-\x7f]+|[a-z\d!#$%&'()*+,./:;=?@\[\]_~{OPEN}{CLOSE}-])+",
    re.IGNORECASE,
)
BRANCHES = re.compile(r"\{%|\{\{[^{}]*\b(?:if|and|or)\b")


def is_address(text: str, use: Use) -> bool:
    is_plain = text.isprintable() and text.partition(":")[0].isascii()  # without case, "ſ" would match "s"
    return len(text) <= MAX_ADDRESS and is_plain and VALID[use].fullmatch(text) is not None


def tidied(address: str) -> str:
    """People write spaces in phone numbers, file names and subjects."""
    return address.replace(" ", "" if address[:4].lower() == "tel:" else "%20")


def render_address(template: str, use: Use, scope: Scope, is_typed: IsTyped) -> str:
    """Marked if it is personal. Empty if a value is missing, or if it is refused, which the scope's failures say."""
    address, is_personal = "", False
    for index, piece in enumerate(pieces_of(template) or ()):
        if index % 2 == 0:
            address += piece
            continue
        compiled = compile_expression(piece)
        if not (value := show(compiled.evaluate(scope)).strip()):
            return ""
        is_personal = is_personal or scope.is_personal(compiled.fields)
        is_free = not is_typed(compiled.fields, value)
        if SETTLED.match(address):
            address += quote(value[: MAX_ADDRESS + 1], "/" if is_free and "?" not in address else "")
        elif is_free:
            address += value[: MAX_ADDRESS + 1]
        else:
            scope.fail("typed_address")
            return ""
    address = tidied(address)
    if address and (not is_address(address, use) or ("{" in template and climbs(address.partition("?")[0]))):
        scope.fail("bad_address")
        return ""
    scope.meter.spend(log=len(address))
    return mark(address) if is_personal else address


def addresses_in(text: str) -> Iterator[tuple[int, str]]:
    """Where each starts, and how it is written. Marks are kept."""
    for found in IN_TEXT.finditer(text):
        written = found[0].rstrip(f".,;:!?'*{CLOSE}")
        for opening, closing in ("()", "[]"):
            unopened = written.count(closing) - written.count(opening)
            trailing = len(written) - len(written.rstrip(closing))
            written = written[: len(written) - max(0, min(unopened, trailing))].rstrip(f".,;:!?'*{CLOSE}")
        yield found.start(), written


def addresses_in_branches(document: Document) -> frozenset[str]:
    """Those written in a template that has an `if` or a `for`."""
    templates = [each.value for each in references(document, "template")]
    templates += [text for texts in document.translations.values() for text in texts.values() if isinstance(text, str)]
    return frozenset(written for each in templates if BRANCHES.search(each) for _, written in addresses_in(each))


def links_in(text: str, in_branches: Callable[[], Set[str]]) -> Iterator[tuple[int, int, str]]:
    """The start, end and address of each link in a marked text, counted in the text without its marks.

    All that a user typed is marked, and is no link. So is a branch that a personal value chose: an address there
    counts if it is one of `in_branches`, which the author wrote.
    """
    read = opened = closed = 0
    for start, written in addresses_in(text):
        opened, closed, read = opened + text.count(OPEN, read, start), closed + text.count(CLOSE, read, start), start
        plain = reveal(written)
        if (opened > closed or plain != written) and plain not in in_branches():
            continue
        if is_address(address := f"https://{plain}" if plain[:4].lower() == "www." else plain, "url"):
            yield start - opened - closed, start - opened - closed + len(plain), address

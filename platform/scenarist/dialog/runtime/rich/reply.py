"""What a client is told of a message's links, image and cards."""

from collections.abc import Set
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scenarist.dialog.format.rich import UPLOADED
from scenarist.dialog.nlg.personal import reveal
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import Card, Image, MessageSent
from scenarist.dialog.runtime.rich.addresses import MAY_HOLD_ADDRESS, links_in
from scenarist.dialog.runtime.rich.plain_text import whole_text


class InlineLink(Struct):
    """An address that the author or an operator wrote among the words. Its place is counted in code points."""

    start: int
    end: int
    url: str


class ShownCard(Card, frozen=True, omit_defaults=True):
    inline_links: tuple[InlineLink, ...] = ()


def rich_keys(event: MessageSent, catalog: Catalog | None, pictures: str) -> dict[str, Any]:
    """What the turn's message has in place of the event's fields, or beside them. It keeps their marks."""
    if not event.has_parts and not MAY_HOLD_ADDRESS.search(event.message):
        return {}

    def in_branches() -> Set[str]:
        if catalog is None:
            return frozenset()
        return catalog.scenarios.get(event.session_name, catalog.root).addresses_in_branches

    def inline_links(text: str) -> tuple[InlineLink, ...]:
        return tuple(InlineLink(*each) for each in links_in(text, in_branches))

    keys: dict[str, Any] = {}
    if event.has_parts:
        image = _published(event.image, pictures)
        cards = tuple(
            ShownCard(c.title, c.text, _published(c.image, pictures), c.links, c.buttons, inline_links(c.text))
            for c in event.cards
        )
        keys = {"text": whole_text(replace(event, image=image, cards=cards)), "body": event.message}
        keys |= {key: part for key, part in (("image", image), ("cards", cards)) if part}
    # An operator's message is marked whole, since it may hold personal data. None of it is the user's.
    if links := inline_links(reveal(event.message) if event.kind == "operator" else event.message):
        keys["inline_links"] = links
    return keys


def loose_buttons(message: dict[str, Any]) -> list[dict[str, Any]]:
    """Those of a turn's message that are not also on one of its cards."""
    on_cards = card_buttons(message)
    return [each for each in message["buttons"] if each not in on_cards]


def card_buttons(message: dict[str, Any]) -> list[dict[str, Any]]:
    return [button for card in message.get("cards", ()) for button in card["buttons"]]


def _published(image: Image | None, pictures: str) -> Image | None:
    if image is None or not (url := reveal(image.url)).startswith(UPLOADED):
        return image
    return replace(image, url=pictures + url.removeprefix(UPLOADED))

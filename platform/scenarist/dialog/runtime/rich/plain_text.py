"""A whole message in plain words, for clients that draw no links, images or cards."""

from scenarist.dialog.nlg.personal import reveal
from scenarist.dialog.runtime.events import Card, Image, Link, MessageSent


def whole_text(message: MessageSent) -> str:
    """It begins with the message's own words, and keeps their marks."""
    if not message.has_parts:
        return message.message
    head = _lines(message.message, _image(message.image))
    return "\n\n".join(filter(None, [head, *map(_card, message.cards), _lines(*map(_link, message.links))]))


def _card(card: Card) -> str:
    # A choice is among the message's buttons already. Another button is shown as what to type.
    buttons = " ".join(f"[{each.text}]" for each in card.buttons if each.text)
    return _lines(card.title, card.text, _image(card.image), *map(_link, card.links), buttons)


def _image(image: Image | None) -> str:
    return _link(Link(image.alt, image.url)) if image else ""


def _link(link: Link) -> str:
    return link.url if reveal(link.label) in ("", reveal(link.url)) else f"{link.label}: {link.url}"


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))

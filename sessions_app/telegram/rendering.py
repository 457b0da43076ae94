"""A turn's message as requests to the Bot API. No text is parsed as markup, so a user's words stay words."""

import re

from scenarist.dialog.runtime.rich.reply import loose_buttons
from sessions_app.channels.base import Cut, Json, Rendered
from sessions_app.channels.lengths import BLANK, label_of, lines, pieces, units, written_out

# In UTF-16 code units, which Telegram counts in.
MAX_TEXT, MAX_CAPTION = 4096, 1024
# These have no documented limit, but a keyboard that is large in all is refused.
MAX_LABEL, MAX_BUTTONS = 64, 30
SHORT_LABEL = 12  # columns; two such buttons fit side by side on a phone
BUTTON_ADDRESS = re.compile(r"(?i)https?://[^/?#]+\.")


def render(message: Json) -> Rendered:
    """A long text becomes several messages, and each card is one. Only a label is ever shortened."""
    cuts: list[Cut] = []
    body, image = str(message.get("body", message["text"])), message.get("image")
    links, buttons = message.get("links", []), loose_buttons(message)
    if not (cards := message.get("cards")):
        return Rendered(_bubbles("", body, image, links, buttons, cuts), cuts)
    parts = _bubbles("", body, image, [], [], cuts)
    for card in cards:
        parts += _bubbles(card["title"], card["text"], card["image"], card["links"], card["buttons"], cuts)
    return Rendered(parts + _bubbles("", "", None, links, buttons, cuts), cuts)


def plainer(part: Json) -> list[Json]:
    """For one that Telegram refused: its picture and its links as text, with the same choices."""
    keys = _keys(part)
    addresses = [f"{key['text']}: {key['url']}" for key in keys if "url" in key]
    if "photo" not in part and not addresses:
        return []
    picture = [part.get("alt", ""), part["photo"] if "://" in part["photo"] else ""] if "photo" in part else []
    text = lines(part.get("text") or part.get("caption", ""), *picture, *addresses)
    return _with_keyboards([_text(each) for each in pieces(text, MAX_TEXT)], [key for key in keys if "url" not in key])


def _bubbles(
    title: str, text: str, image: Json | None, links: list[Json], buttons: list[Json], cuts: list[Cut]
) -> list[Json]:
    # A button opens only a web address with a domain. Telegram makes a phone number or an e-mail address tappable.
    written = [each for each in links if not BUTTON_ADDRESS.match(each["url"])]
    text = lines(title, text, *map(written_out, written))
    parts = [_text(each) for each in pieces(text, MAX_TEXT)]
    bold = [{"type": "bold", "offset": 0, "length": units(title.strip())}] if title.strip() else []
    if image and units(text) <= MAX_CAPTION:
        parts = [_photo(image) | ({"caption": text} if text else {}) | ({"caption_entities": bold} if bold else {})]
    else:
        if bold and parts[0]["text"].startswith(title.strip()):
            parts[0]["entities"] = bold
        parts = [_photo(image), *parts] if image else parts
    keys = [
        {"text": label_of(each["label"], MAX_LABEL, cuts), "url": each["url"]} for each in links if each not in written
    ]
    keys += [
        {"text": label_of(each["label"], MAX_LABEL, cuts), "callback_data": each.get("press", BLANK)}
        for each in buttons
    ]
    return _with_keyboards(parts, keys)


def _with_keyboards(parts: list[Json], keys: list[Json]) -> list[Json]:
    for start in range(0, len(keys), MAX_BUTTONS):
        if start or not parts:
            parts.append(_text(BLANK))
        parts[-1]["reply_markup"] = {"inline_keyboard": _rows(keys[start : start + MAX_BUTTONS])}
    return parts


def _rows(keys: list[Json]) -> list[list[Json]]:
    """A label that is wider than its button is cut off on the screen."""
    widest = max(sum(1 if character.isascii() else 2 for character in key["text"]) for key in keys)
    width = 2 if widest <= SHORT_LABEL else 1
    return [keys[start : start + width] for start in range(0, len(keys), width)]


def _text(text: str) -> Json:
    # For a preview, Telegram would fetch any address that a user's answer put in the text.
    return {"method": "sendMessage", "text": text, "link_preview_options": {"is_disabled": True}}


def _photo(image: Json) -> Json:
    return {"method": "sendPhoto", "photo": image["url"], "alt": image["alt"]}


def preview(messages: list[Json]) -> Rendered:
    """A keyboard hangs on its bubble, as a card's buttons do."""
    bubbles, cuts = [], []
    for parts, its_cuts in map(render, messages):
        cuts += its_cuts
        for part in parts:
            image = {"url": part["photo"], "alt": part["alt"]} if "photo" in part else None
            content = {"text": part.get("text") or part.get("caption", ""), "image": image}
            keys = _keys(part)
            links = [{"label": key["text"], "url": key["url"]} for key in keys if "url" in key]
            buttons = [{"label": key["text"], "press": key["callback_data"]} for key in keys if "url" not in key]
            card = content | {"title": "", "links": links, "buttons": buttons}
            bubbles.append({"text": "", "cards": [card]} if keys or image else content)
    return Rendered(bubbles, cuts)


def _keys(part: Json) -> list[Json]:
    return [key for row in part.get("reply_markup", {}).get("inline_keyboard", ()) for key in row]

"""A turn's messages as a skill's outputs and quick replies. Words may be shortened, but no choice or link is lost."""

import re
from itertools import groupby
from string import ascii_uppercase
from typing import NamedTuple

from django.conf import settings

from scenarist.dialog.i18n import Language, Text
from scenarist.dialog.runtime.rich.reply import loose_buttons
from sessions_app.channels.base import Cut, Json
from sessions_app.channels.lengths import BLANK, label_of, lines, pieces, shortened, units, written_out
from sessions_app.kakao import words

MAX_OUTPUTS, MAX_QUICK_REPLIES, MAX_CARDS, MAX_CARD_BUTTONS = 3, 10, 10, 3
MAX_TEXT, MAX_LABEL, MAX_TITLE, MAX_ALT = 1000, 14, 50, 50
# A lone text card's limit is for its title and description together.
MAX_TEXT_CARD, MAX_IN_CAROUSEL, MAX_UNDER_PICTURE = 400, 128, 230
BUTTON_ADDRESS = re.compile(r"(?i)https?://|tel:")


class Shown(NamedTuple):
    outputs: list[Json]
    quick_replies: list[Json]
    cuts: list[Cut]
    listed: dict[str, Json]
    """The buttons that the text lists, by their number or letter."""


def show(messages: list[Json], language: Language, upload_url: str = "") -> Shown:
    """A turn's messages. A question for a file gets a link to `upload_url`."""
    shown = Shown([], [], [], {})
    for message in messages:
        links = message.get("links", [])
        if message.get("accept"):
            links = [{"label": words.UPLOAD(language), "url": upload_url or settings.BASE_URL}, *links]
        _add(shown, message, links)
        if message.get("accept"):
            shown.quick_replies.insert(0, fetching(words.AFTER_UPLOAD, language))
    return shown


def text_output(text: str) -> Json:
    return {"simpleText": {"text": text}}


def fetching(label: Text, language: Language) -> Json:
    """Kakao sends its text back, by which it is known."""
    return {"label": label(language), "action": "message", "messageText": label(language)}


def first_page(outputs: list[Json]) -> tuple[list[Json], int]:
    """What one reply can hold, and how many of the outputs that is. Texts are joined only if they must be."""
    if len(outputs) <= MAX_OUTPUTS:
        return outputs, len(outputs)
    page: list[Json] = []
    for count, output in enumerate(outputs):
        texts = [each["simpleText"]["text"] for each in (*page[-1:], output) if "simpleText" in each]
        if len(texts) == 2 and units(joined := "\n\n".join(texts)) <= MAX_TEXT:
            page[-1] = text_output(joined)
        elif len(page) < MAX_OUTPUTS:
            page.append(output)
        else:
            return page, count
    return page, len(outputs)


def _add(shown: Shown, message: Json, links: list[Json]) -> None:
    outputs, quick_replies, cuts, listed = shown
    text, buttons = str(message.get("body", message["text"])), message["buttons"]
    cards: list[Json] = []
    if image := message.get("image"):
        outputs.append({"simpleImage": _picture(image, "", text)})
    if message.get("cards"):
        cards, spare_buttons, spare_links = _cards(message["cards"], cuts)
        buttons, links = [*spare_buttons, *loose_buttons(message)], [*links, *spare_links]
    keys = [_choice(each, label_of(each["label"], MAX_LABEL, cuts)) for each in buttons]
    if marked := _marked(buttons, keys, text):
        labels = [f"{mark}. {each['label']}" for mark, each in marked.items()]
        keys = [key | {"label": label_of(label, MAX_LABEL, [])} for key, label in zip(keys, labels, strict=True)]
        text = lines(text, *labels)
        listed.update(marked)
    outputs += _words(text, links, cuts) + cards
    if len(keys) >= MAX_QUICK_REPLIES + (not message.get("accept")):
        # Those that steer, such as "More" and "Skip", come last and stay under the thumb.
        steering = [key for key, button in zip(keys[-3:], buttons[-3:], strict=True) if not button.get("slots")]
        outputs += _button_cards([key for key in keys if key not in steering])
        keys = steering
    if buttons:
        quick_replies[:] = keys


def _words(text: str, links: list[Json], cuts: list[Cut]) -> list[Json]:
    """A link can be a button only on a card."""
    on_card = [each for each in links if BUTTON_ADDRESS.match(each["url"])][:MAX_CARD_BUTTONS]
    text = lines(text, *(written_out(each) for each in links if each not in on_card))
    if not on_card:
        return [text_output(each) for each in pieces(text, MAX_TEXT)]
    buttons = [_link(each, cuts) for each in on_card]
    if 0 < units(text) <= MAX_TEXT_CARD:
        return [{"textCard": {"description": text, "buttons": buttons, "buttonLayout": "vertical"}}]
    labels = shortened(lines(*(each["label"] for each in on_card)), MAX_TEXT_CARD, "text", []) or BLANK
    return _words(text, [], cuts) + _words(labels, on_card, [])


def _marked(buttons: list[Json], keys: list[Json], text: str) -> dict[str, Json]:
    """All of them by number or letter, to be listed whole, if shortening hid some words or made two look the same."""
    cut = [each["label"] for each in buttons if units(each["label"]) > MAX_LABEL]
    if not cut or (all(each in text for each in cut) and len({key["label"] for key in keys}) == len(keys)):
        return {}
    # Under "1. 2 people" and "2. 3 people", a typed "2" could mean either.
    if len(buttons) <= len(ascii_uppercase) and any(re.search(r"\d", each["label"]) for each in buttons):
        return dict(zip(ascii_uppercase, buttons, strict=False))
    return {str(number): each for number, each in enumerate(buttons, 1)}


def _cards(cards: list[Json], cuts: list[Cut]) -> tuple[list[Json], list[Json], list[Json]]:
    """The outputs, and the buttons and the links that their cards had no room for."""
    runs = [list(run) for _, run in groupby(cards, lambda card: bool(card["image"]))]
    if len(runs) > 2:  # a carousel's cards all have a picture, or none has
        cuts.append(Cut("image", 0, next(card["title"] or card["text"] for card in cards if not card["image"])))
        runs = [[card | {"image": None} for card in cards]]
    outputs, spare_buttons, spare_links = [], [], []
    for group in (run[start : start + MAX_CARDS] for run in runs for start in range(0, len(run), MAX_CARDS)):
        items = []
        for card in group:
            buttons = card["buttons"][:MAX_CARD_BUTTONS]
            links = [each for each in card["links"] if BUTTON_ADDRESS.match(each["url"])]
            links = links[: MAX_CARD_BUTTONS - len(buttons)]
            spare_buttons += [each | {"label": _said(each)} for each in card["buttons"][MAX_CARD_BUTTONS:]]
            spare_links += [_naming(card, each) for each in card["links"] if each not in links]
            # A choice's label is also its card's title, so nothing of it is lost.
            keys = [
                _choice(b, label_of(b["label"], MAX_LABEL, [] if b["label"] == card["title"] else cuts))
                for b in buttons
            ]
            items.append(_card(card, [*keys, *(_link(each, cuts) for each in links)], len(group) > 1, cuts))
        outputs.append(_carousel("basicCard" if group[0]["image"] else "textCard", items))
    return outputs, spare_buttons, spare_links


def _card(card: Json, buttons: list[Json], is_in_carousel: bool, cuts: list[Cut]) -> Json:
    title = shortened(card["title"], MAX_TITLE, "title", cuts)
    limit = MAX_UNDER_PICTURE if card["image"] else MAX_IN_CAROUSEL if is_in_carousel else MAX_TEXT_CARD - units(title)
    text = shortened(card["text"], limit, "text", cuts)
    item = {
        "title": title or ("" if text or card["image"] else BLANK),
        "description": text,
        "thumbnail": card["image"] and _picture(card["image"], card["title"], card["text"]),
        "buttons": buttons,
        "buttonLayout": buttons and "vertical",  # side by side there is room for two, of 8 characters
    }
    return {key: value for key, value in item.items() if value}


def _button_cards(keys: list[Json]) -> list[Json]:
    items = [
        {"title": f"{start + 1}–{start + len(part)} / {len(keys)}", "buttons": part, "buttonLayout": "vertical"}
        for start in range(0, len(keys), MAX_CARD_BUTTONS)
        if (part := keys[start : start + MAX_CARD_BUTTONS])
    ]
    return [_carousel("textCard", items[start : start + MAX_CARDS]) for start in range(0, len(items), MAX_CARDS)]


def _carousel(kind: str, items: list[Json]) -> Json:
    return {"carousel": {"type": kind, "items": items}} if len(items) > 1 else {kind: items[0]}


def _choice(button: Json, label: str) -> Json:
    """`messageText` appears in the chat as the user's."""
    key = {"label": label, "action": "message", "messageText": _said(button)}
    return key | {"extra": {"press": button["press"]}} if "press" in button else key


def _said(button: Json) -> str:
    return str(button.get("text") or button["label"]).strip() or BLANK


def _link(link: Json, cuts: list[Cut]) -> Json:
    label, (scheme, _, number) = label_of(link["label"], MAX_LABEL, cuts), link["url"].partition(":")
    if scheme.lower() == "tel":
        return {"label": label, "action": "phone", "phoneNumber": number}
    return {"label": label, "action": "webLink", "webLinkUrl": link["url"]}


def _naming(card: Json, link: Json) -> Json:
    return link | {"label": f"{card['title']} {link['label']}".strip()}


def _picture(image: Json, *captions: str) -> Json:
    url = settings.BASE_URL + image["url"] if image["url"].startswith("/") else image["url"]
    alt = next(filter(str.strip, (image.get("alt", ""), *captions)), BLANK)
    return {"imageUrl": url, "altText": shortened(alt, MAX_ALT, "text", [])}

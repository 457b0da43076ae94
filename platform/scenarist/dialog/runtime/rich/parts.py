"""Fills in a message's links, image and cards."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from scenarist.dialog.format import rich
from scenarist.dialog.format.offers import Offer
from scenarist.dialog.format.slots import Choice
from scenarist.dialog.nlg.scope import Scope
from scenarist.dialog.nlg.templates import SLOT_ROOTS, compile_template
from scenarist.dialog.runtime.events import Button, Card, Image, Link, MessageSent
from scenarist.dialog.runtime.rich.addresses import Use, render_address
from scenarist.dialog.runtime.rich.typed import any_typed
from scenarist.dialog.runtime.step import Step, TurnRun

SHORTEST_ADDRESS = 7  # characters; a shorter value with no dot, such as a region's code, may be any typed word


def with_parts(message: MessageSent, source: rich.Rich, scope: Scope, turn: TurnRun) -> MessageSent:
    """The message with what its node, action or intent has beside the words. Raises OverLimit."""
    if not rich.has_parts(source):
        return message
    filler = _Filler(turn, message.session_name, scope)
    cards = (filler.card(each, tuple(map(_button, each.buttons))) for each in source.cards)
    return replace(
        message,
        links=filler.links(source.links),
        image=filler.image(source.image, filler.text(source.image_alt)),
        cards=tuple(each for each in cards if each.title or each.text or each.image),
    )


def choice_cards(step: Step, name: str, buttons: Iterable[Button]) -> tuple[Card, ...]:
    """A card for each of the buttons that picks a choice of the slot, if it has a `card`."""
    slot = step.scenario.slots[name]
    if (card := slot.card) is None:
        return ()
    offers, cards = slot.offers(step.scope.context).by_value, []
    own = {} if slot.values_from else {each.value: each for each in reversed(slot.values) if isinstance(each, Choice)}
    for button in buttons:
        if offer := button.slots and offers.get(str(button.slots[name])):
            choice = own.get(offer.value) or Choice(value=offer.value)
            filler = _Filler(step.turn, step.frame.scenario, _ChoiceScope.of(step.scope, name, offer))
            filled = filler.card(card, (button,))
            text = "\n".join(filter(None, [choice.caption, filled.text]))
            image = filler.image(choice.image) or filled.image
            cards.append(replace(filled, title=filled.title or button.label, text=text, image=image))
    return tuple(cards)


def card_replies(source: rich.Rich) -> tuple[Button, ...]:
    """The buttons of its cards, for offering without the cards. Each is labelled by what it sends."""
    texts = (_button(button).text or "" for card in source.cards for button in card.buttons)
    return tuple(Button(text, text=text) for text in dict.fromkeys(texts))


def _button(button: str | rich.CardButton) -> Button:
    if isinstance(button, str):
        return Button(button, text=button)
    return Button(button.label, text=button.sends or button.label)


@dataclass(slots=True, kw_only=True)
class _ChoiceScope(Scope):
    """As if the slot held this one choice."""

    name: str
    offer: Offer

    @classmethod
    def of(cls, scope: Scope, name: str, offer: Offer) -> "_ChoiceScope":
        return cls(**{each.name: getattr(scope, each.name) for each in fields(Scope)}, name=name, offer=offer)

    def get(self, root: str, key: str) -> Any:
        if key != self.name or root not in SLOT_ROOTS:
            return Scope.get(self, root, key)
        value = self.offer.value
        label = self.offer.label or self.declared[key].type.spell(value, self.language)
        return {"slots": value, "labels": label, "choices": {"value": value, "label": label, **self.offer.data}}[root]


class _Filler:
    def __init__(self, turn: TurnRun, speaker: str, scope: Scope) -> None:
        compiled = turn.catalog.scenarios.get(speaker)
        self.turn, self.scope, self.scenario = turn, scope, compiled.scenario if compiled else None

    def card(self, card: rich.Card | rich.ChoiceCard, buttons: tuple[Button, ...]) -> Card:
        return Card(
            self.text(card.title), self.text(card.text), self.image(card.image), self.links(card.links), buttons
        )

    def links(self, links: list[rich.Link]) -> tuple[Link, ...]:
        addresses = ((each, self.address(each.url, "url")) for each in links)
        return tuple(Link(self.text(each.label) or url, url) for each, url in addresses if url)

    def image(self, template: str, alt: str = "") -> Image | None:
        return Image(url, alt) if template and (url := self.address(template, "image")) else None

    def text(self, template: str) -> str:
        return str(compile_template(template).evaluate(self.scope))

    def address(self, template: str, use: Use) -> str:
        return render_address(template, use, self.scope, self.is_typed)

    def is_typed(self, read: Set[str], value: str) -> bool:
        """An endpoint may hand back an address that the user typed, so the answers are searched for it too."""
        if any_typed(read, self.scenario, self.turn.catalog.typed_context):
            return True
        return ("." in value or len(value) >= SHORTEST_ADDRESS) and _bare(value) in self.typed_words

    @cached_property
    def typed_words(self) -> set[str]:
        state, scenarios = self.turn.state, self.turn.catalog.scenarios
        answers = [
            answer
            for frame in filter(None, (*state.frames, state.finished))
            for name, held in frame.slots.items()
            if any_typed([f"slots.{name}"], scenarios[frame.scenario].scenario, frozenset())
            for answer in (held if isinstance(held, list) else [held])
            if isinstance(answer, str)
        ]
        return {_bare(each) for answer in answers for each in (answer, *answer.split())}


def _bare(address: str) -> str:
    return address.casefold().strip("/.,;:!?()<>\"'").split("://", 1)[-1]

"""Whether a slot asks for a number that looks like an ID or card number. Its value is kept whole or refused."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import Refusal, compile_pattern
from scenarist.dialog.i18n import LATIN, all_locales
from scenarist.dialog.nlu.guards import guard_words
from scenarist.dialog.nlu.redaction import GAP, PrivateNumber, find_private, has_long_number, redact
from scenarist.dialog.nlu.understanding import Situation, Understanding

UNASKED = Refusal("invalid")
"""It has no `value`, so the log does not keep the number and a replay does not propose its mask."""
CODE = re.compile(rf"[!-~]*|(?:\d|{GAP})*")
"""One word, such as "INV-4305498094894", or digits in groups."""
CUT_NUMBER = re.compile(rf"\d(?:{GAP}|,)?\*|\*(?:{GAP}|,)?\d")


class Asker:
    """Decides, at one point of a conversation, which slots may take such a number."""

    def __init__(self, scenario: Scenario, situation: Situation) -> None:
        self.scenario, self.situation = scenario, situation

    def refusal_of_structured(self, name: str, value: object) -> Refusal | None:
        if not any(name in node.collect_slots for node in self.scenario.nodes.values()):
            return Refusal("not_collected")
        return self._refusal(name, value, is_meant=True)

    def asked_in(self, text: str, whole: Understanding) -> dict[str, Refusal | None]:
        """For each slot to which the unmasked text gives such a number, why it is refused, or None."""
        numbers, verdicts = find_private(text), dict[str, Refusal | None]()
        for name in (*whole.slots, *whole.options):
            readings = _readings(whole, name)
            if holding := [each for each in readings if self._holds(name, each, numbers)]:
                refusals = (self._refusal(name, each, self._is_meant(name, text)) for each in holding)
                verdicts[name] = next(filter(None, refusals), None)
        return verdicts

    def is_cut(self, name: str, masked_text: str) -> bool:
        """Whether the digits beside a mask could pass for this slot's value. A birth date is left there to be read."""
        return self.scenario.slots[name].type.scale != "date" and CUT_NUMBER.search(masked_text) is not None

    def _holds(self, name: str, value: object, numbers: Sequence[PrivateNumber]) -> bool:
        choices = self.scenario.slots[name].choices(self.situation.context)
        names = [word for each in choices if each.value == value for word in (each.label, *each.synonyms)]
        return any(number.is_in(each) for number in numbers for each in (value, *names))

    def _is_meant(self, name: str, text: str) -> bool:
        """It is asked for or named, or it replaces a number like it. But "my card is …" answers no other question."""
        from scenarist.dialog.nlu.roles import role_of  # loads the grammars

        slot, situation = self.scenario.slots[name], self.situation
        if slot.type.is_secret and name == situation.asking:
            return True
        if slot.value_type == "text" and role_of(name, slot) not in ("none", "thing", "title", "sentences"):
            return False  # such as a company's or a town's
        names = [self.scenario.slot_label(name), name.replace("_", " "), *slot.synonyms]
        private = re.compile(f"{guard_words().card}|{guard_words().id_name}", re.IGNORECASE)
        if private.search(text) and not private.search(" ".join([*names, slot.question])):
            return False
        is_named = any(len(each) > 1 and each.casefold() in text.casefold() for each in names)
        return name == situation.asking or is_named or has_long_number(situation.slots.get(name))

    def _refusal(self, name: str, value: object, is_meant: bool) -> Refusal | None:
        slot, situation = self.scenario.slots[name], self.situation
        valid = slot.type.validate(value, self.scenario.language, situation.now.date(), situation.context)
        if isinstance(valid, Refusal):
            return valid
        return None if _takes(slot, str(valid), is_meant) else UNASKED


def _takes(slot: Slot, value: str, is_meant: bool) -> bool:
    if slot.type.scale == "number" or slot.type.is_secret:
        return is_meant
    if not slot.type.is_free_text:
        return True  # a phone number, an email address or a choice is known by its own form
    if slot.pattern is not None and _needs_number(slot.pattern, value):
        return True
    return slot.value_type == "text" and is_meant and CODE.fullmatch(value) is not None


def _needs_number(pattern: str, value: str) -> bool:
    """One such as ".{5,200}" or "[a-z\\d ]+" would take letters in the number's place, and so asks for none."""
    letters = ["x", "X", *(locale.letters[0] for locale in all_locales() if locale.letters != LATIN)]
    stand_ins = (redact(value).replace("*", letter) for letter in letters)
    return not any(each != value and compile_pattern(pattern).fullmatch(each) for each in stand_ins)


def reconcile(masked: Understanding, whole: Understanding, texts: tuple[str, str], asker: Asker) -> Understanding:
    """Merges the understandings of the masked and the unmasked text. `texts` are in that order."""
    verdicts = asker.asked_in(texts[1], whole)
    lead = whole if None in verdicts.values() else masked
    heard = replace(lead, slots={}, options={}, refused={})
    for name in dict.fromkeys((*masked.slots, *masked.options, *masked.refused, *verdicts)):
        readings = _readings(masked, name)
        if name in verdicts:
            source, refusal = whole, verdicts[name]
        elif name in masked.refused:
            source, refusal = masked, replace(whole.refused.get(name, masked.refused[name]), value=None)
        else:
            is_touched = "*" in str(readings) or asker.is_cut(name, texts[0])
            source, refusal = masked, UNASKED if is_touched and readings != _readings(whole, name) else None
        if refusal:
            heard.refused[name] = refusal
        elif name in source.slots:
            heard.slots[name] = source.slots[name]
        else:
            heard.options[name] = source.options[name]
    if (asking := asker.situation.asking) in whole.refused and not (heard.slots or heard.options):
        heard.refused.setdefault(asking, replace(whole.refused[asking], value=None))
    return heard


def _readings(heard: Understanding, name: str) -> list[Any]:
    return [heard.slots[name]] if name in heard.slots else heard.options.get(name, [])

"""Keeps of a model's reading only what the user's own words bear out.

The model points at words. Where the rules can read those words, both must agree. Where they cannot, the value is
only offered for the user to confirm, and only for the slot being asked.
"""

import re
import unicodedata
from typing import cast

from msgspec.structs import replace

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.format.values import Refusal, clean
from scenarist.dialog.i18n import all_locales
from scenarist.dialog.nlu.guards import guard_words
from scenarist.dialog.nlu.understander import read_value
from scenarist.dialog.nlu.understanding import DialogAct, Situation, Understanding
from scenarist.llm.reader import ACTS, ExtractedValue, Extraction, intent_names

NOT_ANSWERS = ("question", "off_topic", "repeat", "skip")
ACT_OF = {"yes": "affirm", "no": "deny"}


class Grounding:
    def __init__(self, scenario: Scenario, situation: Situation, text: str, by_rules: Understanding) -> None:
        self.scenario, self.situation, self.by_rules = scenario, situation, by_rules
        self.text = _plain(text)
        self.values: dict[str, SlotValue] = {}
        self.options: dict[str, list[SlotValue]] = {}
        self.refused: dict[str, Refusal] = {}
        self.used: list[range] = []

    def merge(self, reading: Extraction, open_slots: list[str]) -> Understanding:
        """What the rules found always stands, their refusals too. The model only adds."""
        rules = self.by_rules
        settled = {*rules.slots, *rules.refused, *rules.options, *rules.cleared}
        if reading.dialog_act not in NOT_ANSWERS and rules.dialog_act != "question":
            offered = [each for each in reading.values if each.slot in open_slots and each.slot not in settled]
            for proposal in sorted(_undisputed(offered), key=lambda each: each.slot != self.situation.asking):
                self._weigh(proposal, reading.dialog_act)
        if any(name in self.situation.slots for name in self.values):
            self._keep_correction_only()
        has_values = bool(settled or self.values or self.options or self.refused)
        merged = replace(
            rules,
            intent=rules.intent or self._intent(reading),
            dialog_act=self._dialog_act(reading, has_values),
            slots=rules.slots | self.values,
            options=rules.options | self.options,
            refused=rules.refused | self.refused,
        )
        return merged if merged == rules else replace(merged, by="model")

    def _weigh(self, proposal: ExtractedValue, act: str | None) -> None:
        name, situation = proposal.slot, self.situation
        slot, is_asked = self.scenario.slots[name], name == situation.asking
        quote = str(proposal.value) if slot.type.is_free_text else proposal.quote
        if proposal.value is None or not (span := self._find(quote, proposal.quote)) or self._is_spent(quote):
            return
        if not is_asked and not slot.type.is_distinctive and not re.search(r"\w", self._around(span)):
            return
        value = slot.type.validate_one(proposal.value, self.scenario.language, situation.now.date(), situation.context)
        if name in situation.slots and (act != "correct" or value == situation.slots[name]):
            return
        if self._is_contradicted(name, value):
            return
        read = self._read(name, quote)
        if isinstance(read, Refusal):
            if is_asked:
                self.refused[name] = read
        elif isinstance(value, Refusal) or (slot.type.is_consent and act != ACT_OF[str(value)]):
            return
        elif read == value:
            self.values[name] = value
        elif is_asked and isinstance(read, list):
            self.options[name] = read
        elif is_asked and read is None and slot.type.scale != "text":
            self.options[name] = [value]
        else:
            return
        self.used.append(span)

    def _is_contradicted(self, name: str, value: SlotValue | Refusal) -> bool:
        """Whether the quote means something else in the whole message, as "agree" does in "I don't agree"."""
        if self.scenario.slots[name].type.is_free_text:
            return isinstance(value, str) and "?" in _plain(value)
        whole = self._read(name, self.text)
        # A quote must not cut "Pixel 8" out of "Pixel 8 Pro", nor "4pm" out of "4pm PST".
        is_cut = whole == [value] and self.scenario.slots[name].value_type in ("enum", "email")
        is_elsewhere = isinstance(whole, Refusal) and whole.code == "other_zone"
        return is_cut or is_elsewhere or (isinstance(whole, SlotValue) and whole != value)

    def _read(self, name: str, quote: str) -> SlotValue | list[SlotValue] | Refusal | None:
        now, context = self.situation.now, self.situation.context
        return read_value(self.scenario.slots[name], quote, self.scenario.language, now, context)

    def _find(self, *quotes: str | None) -> range | None:
        """Where the first quote stands, unused and not cut out of a longer word or number. All must be in the text."""
        wanted = [_plain(quote or "") for quote in quotes]
        if not all(each and each in self.text for each in wanted):
            return None
        first, scale, letters = wanted[0], guard_words().scale_letter, "".join(each.letters for each in all_locales())
        before = rf"(?<!\d)(?<!\d[.,])(?<!{scale})" if first[0].isdigit() else f"(?<![{letters}])"
        after = rf"(?![.,]?\d|{scale})" if first[-1].isdigit() else r"(?![a-z])"
        spans = (range(*found.span()) for found in re.finditer(before + re.escape(first) + after, self.text))
        return next((span for span in spans if not any(set(span) & set(used) for used in self.used)), None)

    def _around(self, span: range) -> str:
        return self.text[: span.start] + self.text[span.stop :]

    def _is_spent(self, quote: str) -> bool:
        """Whether the rules already took a value from these words. One span fills one slot."""
        return any(
            self._read(name, quote) == value or (isinstance(value, str) and _plain(quote) in _plain(value))
            for name, value in self.by_rules.slots.items()
        )

    def _keep_correction_only(self) -> None:
        """The engine replaces every stored value in a correction, and none may be an answer to a yes/no question."""
        self.values = {n: v for n, v in self.values.items() if not self.scenario.slots[n].type.is_consent}

    def _intent(self, reading: Extraction) -> str | None:
        quote = _plain(reading.quote or "")
        return (
            reading.intent if reading.intent in intent_names(self.scenario) and quote and quote in self.text else None
        )

    def _dialog_act(self, reading: Extraction, has_values: bool) -> DialogAct | None:
        act, by_rules = reading.dialog_act, self.by_rules.dialog_act
        if any(name in self.situation.slots for name in self.values):
            return "correct"
        if self.values and by_rules in (None, "off_topic"):
            return cast(DialogAct, act) if act in ACT_OF.values() else "inform"
        if by_rules or has_values or act not in ACTS or not self._find(reading.quote):
            return by_rules
        # With nothing to store, these would pass for understanding.
        is_empty = act in ("inform", "correct") or (act in ACT_OF.values() and self.situation.asking)
        return None if is_empty else cast(DialogAct, act)


def _undisputed(proposals: list[ExtractedValue]) -> list[ExtractedValue]:
    """One for each slot, and none for a slot that was given two values."""
    last = {each.slot: each for each in proposals}
    disputed = {each.slot for each in proposals if str(each.value) != str(last[each.slot].value)}
    return [each for each in last.values() if each.slot not in disputed]


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", clean(text)).casefold().split())

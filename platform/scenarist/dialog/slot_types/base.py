"""What a slot type declares. The engine, the checks, the prover, masking, models and the studio all work from it."""

import math
from collections.abc import Iterable, Mapping
from datetime import date
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.values import Refusal, clean
from scenarist.dialog.i18n import Language, Text
from scenarist.dialog.nlg.display import show

if TYPE_CHECKING:
    from scenarist.dialog.checks.structure.report import Report
    from scenarist.dialog.format.slots import Slot

Scale = Literal["text", "choice", "number", "date", "time"]
Context = Mapping[str, Any]

NO_ROOM = Text("No value of “{label}” fits between {least} and {most}. Widen the limits.")


class SlotType:
    """One slot, as its type understands it. `slot.type` gives it."""

    name: ClassVar[str]
    title: ClassVar[Text]
    scale: ClassVar[Scale] = "text"
    """How its values compare, which is also their domain for the prover."""
    settings: ClassVar[tuple[str, ...]] = ()
    """The keys of `Slot` that apply to it, beside those that every slot has."""
    reader: ClassVar[str | None] = None
    """The module of `nlu.grammar` whose `find` and `propose` read it from typed text."""
    is_free_text: ClassVar[bool] = False
    is_consent: ClassVar[bool] = False
    """Filled only while it is being asked."""
    is_distinctive: ClassVar[bool] = False
    """Whether a value shows by its form alone which slot it is for."""
    identifies_person: ClassVar[bool] = False
    """Such a value is never sent to a language model."""
    refuses_fractions: ClassVar[bool] = False
    """Otherwise a fraction is rounded down, if it `is_whole`."""
    bad_bound: ClassVar[Text]

    def __init__(self, slot: "Slot") -> None:
        self.slot = slot

    def validate(self, raw: object, language: Language, today: date, context: Context) -> SlotValue | Refusal:
        """The value as it is stored, or why it cannot be. Every value passes this, whoever proposed it."""
        if isinstance(raw, bool) or not isinstance(raw, str | int) or not (text := clean(str(raw))):
            return Refusal("invalid")
        return self.validate_text(text, language, today, context)

    def validate_text(self, text: str, language: Language, today: date, context: Context) -> SlotValue | Refusal:
        return text

    def show(self, value: Any, language: Language, context: Context) -> str:
        """A value, a bound or a rule's value, as people read it. A draft's rule may hold anything."""
        return show(value)

    def buttons(self, language: Language, context: Context) -> list[tuple[str, str]]:
        """Each value that its question offers, with its label."""
        return []

    def samples(self, language: Language, today: date) -> Iterable[Any]:
        """Values for generated tests and the proofs' examples. Not all need be valid."""
        return ()

    def hint(self, language: Language) -> str:
        """The form in which a language model is to give a value."""
        return "as typed"

    def decimals(self, language: Language) -> int:
        """The places by which the two sides of a threshold differ."""
        return 0 if self.is_whole else 1

    @property
    def is_public(self) -> bool:
        """Whether it refuses a name, a birth date or a phone number, whatever is typed, and so need not be masked."""
        return False

    @property
    def is_whole(self) -> bool:
        return False

    @property
    def is_strict(self) -> bool:
        """Whether it refuses or changes values by more than `bounds` and `words` tell the prover."""
        return True

    @property
    def bounds(self) -> tuple[SlotValue | None, SlotValue | None]:
        return self.slot.min, self.slot.max

    @property
    def words(self) -> list[str] | None:
        """All that it can hold, if the scenario spells that out."""
        return None

    def parse_bound(self, key: str, given: SlotValue) -> Any:
        """A `min` or `max` in a form that can be ordered, or None if it is not valid."""
        return None

    def check(self, report: "Report", path: Path, label: str) -> None:
        """Whether its settings are valid and leave room for a value."""
        bounds = {}
        for key, given in zip(("min", "max"), self.bounds, strict=True):
            if key in self.settings and given is not None and not (given == "today" and self.scale == "date"):
                bounds[key] = self.parse_bound(key, given)
                if bounds[key] is None:
                    report.error("bad_bound", (*path, key), self.bad_bound, label=label)
                    return
        if len(bounds) == 2 and (math.ceil(bounds["min"]) if self.is_whole else bounds["min"]) > bounds["max"]:
            report.error("bad_bound", (*path, "min"), NO_ROOM, label=label, least=self.bounds[0], most=self.bounds[1])


def within(value: Any, least: Any, most: Any) -> SlotValue | Refusal:
    if least is not None and value < least:
        return Refusal("too_small", least)
    if most is not None and value > most:
        return Refusal("too_large", most)
    return value  # type: ignore[no-any-return]

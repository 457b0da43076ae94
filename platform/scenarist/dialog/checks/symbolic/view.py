"""The fields as one step sees them, and conditions on them."""

from collections.abc import Callable, Iterator, Sequence

from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, Term, negate
from scenarist.dialog.checks.symbolic.usage import key_of
from scenarist.dialog.checks.symbolic.values import (
    DATE,
    DAY,
    EMPTY,
    KINDS,
    NEVER,
    NUMBER,
    WORD,
    Value,
    measure,
    of_kind,
)
from scenarist.dialog.checks.symbolic.world import Oddness, World
from scenarist.dialog.format.conditions import All, Comparison, Condition, Not, fields_read, parts
from scenarist.dialog.format.operators import is_textual
from scenarist.dialog.format.scenario import Scenario

Store = dict[str, Value]
"""By `key_of`. Beside fields it holds the engine's own notes, such as when the user last spoke."""

MESSAGE_FIELDS = frozenset({"nlu.intent", "nlu.dialog_act", "system.node_turns", "system.turns"})
"""Those that the next message changes."""


class View:
    def __init__(self, world: World, scenario: Scenario, store: Store, origin: Callable[[str], Value]) -> None:
        self.world, self.scenario, self.store, self.origin = world, scenario, store, origin
        self.terms, self.values = world.terms, world.values
        self.local: Store = {"nlu.intent": EMPTY, "nlu.dialog_act": EMPTY}
        """What lasts only for this step."""
        self.rewritten = frozenset[str]()
        """Keys that may have got another value in this step, and not just their first."""
        self.emptied = frozenset[str]()

    def copy(self) -> "View":
        view = View(self.world, self.scenario, dict(self.store), self.origin)
        view.local, view.rewritten, view.emptied = dict(self.local), self.rewritten, self.emptied
        return view

    def write(self, key: str, value: Value, guard: Term = TRUE, may_empty: bool = False) -> None:
        self.store[key] = value if guard == TRUE else self.values.choose([(guard, value)], self.get(key))
        self.rewritten |= {key}
        if may_empty:
            self.emptied |= {key}

    def cleared(self, slots: Sequence[str], position: int) -> "View":
        view = self.copy() if slots else self
        for name in slots:
            view.write(self.key(name), self.world.unfilled(self.key(name), position), may_empty=True)
            if not self.scenario.slots[name].required:
                view.store[self.note(f"passed.{name}")] = EMPTY
        return view

    def get(self, key: str) -> Value:
        value = self.local.get(key) or self.store.get(key) or self.origin(key)
        self.world.unread.discard(value)
        return value

    def key(self, slot: str) -> str:
        return key_of(self.scenario, f"slots.{slot}")

    def note(self, name: str) -> str:
        """The key of something that the engine keeps for this scenario."""
        return f"{name}@{self.scenario.slug}"

    def has(self, slot: str) -> Term:
        terms, value = self.terms, self.get(self.key(slot))
        if (present := self.values.present(value)) == TRUE or value.offered == NEVER:
            return present
        spoke = self.get(self.note("spoke")).amount
        return terms.any(present, terms.all(self.world.unasked, terms.relate(value.offered, "<=", spoke)))

    def is_missing(self, slot: str) -> Term:
        """Whether the slot is still to be asked."""
        passed = FALSE if self.scenario.slots[slot].required else self.get(self.note(f"passed.{slot}")).kinds[NUMBER]
        return negate(self.terms.any(self.has(slot), passed))

    def was_fired(self, key: str) -> Term:
        """Global transitions and webhooks run once in a turn, so each notes the turn in which it last did."""
        fired = self.get(key)
        if fired.kinds[NUMBER] == FALSE:
            return FALSE
        return self.terms.all(fired.kinds[NUMBER], self.terms.relate(fired.amount, "=", self.get("turn").amount))

    def fire(self, key: str, guard: Term = TRUE) -> None:
        self.write(key, of_kind(NUMBER, self.get("turn").amount), guard)

    def read(self, field: str) -> Value:
        if field == "system.today":
            return of_kind(DATE, self.terms.floor(self.get("system.now").amount, DAY))
        if not field.startswith("slots."):
            return self.get(field)
        name = field.removeprefix("slots.")
        return self.world.filled(self.key(name), Value(EMPTY.kinds, self.get(self.key(name)).amount), self.has(name))

    def read_loosely(self, field: str) -> Value:
        """Outside its own comparisons, a slot's text that looks like a number or a date counts as one."""
        value, values = self.read(field), self.values
        if not self.is_textual(field):
            return value
        slot, present = self.scenario.slots[field.removeprefix("slots.")], value.kinds[WORD]
        if (words := slot.type.words) is not None:
            texts = [each for each in words if measure(each, values.zone)[0] != WORD]
            tests = [self.terms.all(present, self.terms.relate(value.amount, "=", values.word(t))) for t in texts]
            return values.choose(list(zip(tests, map(values.constant, texts), strict=True)), value)
        looks_like = values.guess("looks like", value.amount)
        self.world.wish(negate(looks_like), Oddness.UNTESTABLE)
        return values.choose([(looks_like, values.anything(KINDS[:WORD], present))], value)

    def is_textual(self, field: str) -> bool:
        return field.startswith("slots.") and is_textual(self.scenario.slots[field.removeprefix("slots.")])

    def holds(self, condition: Condition | None, hoping: bool | None = None) -> Term:
        """With `hoping`, each comparison that the next message can change comes out that way."""
        if condition is None:
            return TRUE
        if isinstance(condition, Comparison):
            if hoping is not None and fields_read(condition) & MESSAGE_FIELDS:
                return TRUE if hoping else FALSE
            return self._compare(condition)
        if isinstance(condition, Not):
            return negate(self.holds(condition.negated, None if hoping is None else not hoping))
        join = self.terms.all if isinstance(condition, All) else self.terms.any
        return join(*(self.holds(part, hoping) for part in parts(condition)))

    def deciding(
        self, condition: Condition, counts: Callable[[Condition], bool], guard: Term = TRUE
    ) -> Iterator[tuple[Comparison, Term]]:
        """Each comparison, with when it decides: no earlier one, and no later one that `counts`, settles its group."""
        if isinstance(condition, Comparison):
            yield condition, guard
            return
        inner = parts(condition)
        unsettled = [self.holds(part) if isinstance(condition, All) else negate(self.holds(part)) for part in inner]
        counted = [term if counts(part) else TRUE for part, term in zip(inner, unsettled, strict=True)]
        for index, part in enumerate(inner):
            yield from self.deciding(part, counts, self.terms.all(guard, *unsettled[:index], *counted[index + 1 :]))

    def _compare(self, comparison: Comparison) -> Term:
        values, operator, given = self.values, comparison.operator, comparison.value
        left = self.read(comparison.field)
        textual = self.is_textual(comparison.field)
        if operator in ("is_empty", "not_empty"):
            return values.present(left) if operator == "not_empty" else negate(values.present(left))
        if other := comparison.value_of:
            return values.compare(operator, left, self.read(other) if textual else self.read_loosely(other), textual)
        if operator == "contains":
            return values.contains(left, given)
        if isinstance(given, list):
            return self.terms.any(
                *(values.compare("equals", left, values.constant(v, textual), textual) for v in given)
            )
        return values.compare(operator, left, values.constant(given, textual), textual)

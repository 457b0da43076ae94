"""The fields as one step sees them, and conditions on them."""

from collections.abc import Callable, Iterator, Sequence

from scenarist.dialog.checks.rules import MESSAGE_FIELDS
from scenarist.dialog.checks.symbolic.environment import Environment, Weight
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
from scenarist.dialog.format.conditions import All, Comparison, Condition, Not, fields_read, parts
from scenarist.dialog.format.measures import Measure, measure_of
from scenarist.dialog.format.operators import is_textual
from scenarist.dialog.format.scenario import Scenario

Store = dict[str, Value]
"""By `key_of`. Beside fields it holds the engine's state, such as when the user last spoke."""


class SymbolicScope:
    def __init__(self, env: Environment, scenario: Scenario, store: Store, origin: Callable[[str], Value]) -> None:
        self.env, self.scenario, self.store, self.origin = env, scenario, store, origin
        self.terms, self.values = env.terms, env.values
        self.local: Store = {"nlu.intent": EMPTY, "nlu.dialog_act": EMPTY}
        """Values that last only for this step."""
        self.rewritten = frozenset[str]()
        """Keys whose value this step may have overwritten, as opposed to filled for the first time."""
        self.emptied = frozenset[str]()
        self.details: list[tuple[str, str, Value]] = []
        """The fields of live choices that the step reads: the slot's key, the field, and its value. Copies share it."""

    def copy(self) -> "SymbolicScope":
        scope = SymbolicScope(self.env, self.scenario, dict(self.store), self.origin)
        scope.local, scope.rewritten, scope.emptied = dict(self.local), self.rewritten, self.emptied
        scope.details = self.details
        return scope

    def write(self, key: str, value: Value, guard: Term = TRUE, may_empty: bool = False) -> None:
        self.store[key] = value if guard == TRUE else self.values.choose([(guard, value)], self.get(key))
        self.rewritten |= {key}
        if may_empty:
            self.emptied |= {key}

    def cleared(self, slots: Sequence[str], position: int) -> "SymbolicScope":
        scope = self.copy() if slots else self
        for name in slots:
            scope.write(self.key(name), self.env.unfilled(self.key(name), position), may_empty=True)
            if not self.scenario.slots[name].required:
                scope.store[self.state_key(f"passed.{name}")] = EMPTY
        return scope

    def get(self, key: str) -> Value:
        value = self.local.get(key) or self.store.get(key) or self.origin(key)
        self.env.unread.discard(value)
        return value

    def key(self, slot: str) -> str:
        return key_of(self.scenario, f"slots.{slot}")

    def state_key(self, name: str) -> str:
        """The key of a piece of the engine's state for this scenario."""
        return f"{name}@{self.scenario.slug}"

    def has(self, slot: str) -> Term:
        terms, value = self.terms, self.get(self.key(slot))
        if (present := self.values.present(value)) == TRUE or value.offered == NEVER:
            return present
        spoke = self.get(self.state_key("spoke")).amount
        return terms.any(present, terms.all(self.env.unasked, terms.relate(value.offered, "<=", spoke)))

    def is_missing(self, slot: str) -> Term:
        """Whether the slot is still to be asked."""
        if self.scenario.slots[slot].required:
            return negate(self.has(slot))
        passed = self.get(self.state_key(f"passed.{slot}")).kinds[NUMBER]
        return negate(self.terms.any(self.has(slot), passed))

    def was_fired(self, key: str) -> Term:
        """Global transitions and webhooks run once in a turn, so each stores the turn in which it last did."""
        fired = self.get(key)
        if fired.kinds[NUMBER] == FALSE:
            return FALSE
        return self.terms.all(fired.kinds[NUMBER], self.terms.relate(fired.amount, "=", self.get("turn").amount))

    def fire(self, key: str, guard: Term = TRUE) -> None:
        self.write(key, of_kind(NUMBER, self.get("turn").amount), guard)

    def read(self, field: str) -> Value:
        if field == "system.today":
            return of_kind(DATE, self.terms.floor(self.get("system.now").amount, DAY))
        if found := measure_of(field):
            return self.measured(found)
        if not field.startswith("slots."):
            return self.get(field)
        name = field.removeprefix("slots.")
        return self.env.filled(self.key(name), Value(EMPTY.kinds, self.get(self.key(name)).amount), self.has(name))

    def measured(self, found: Measure) -> Value:
        key, slot = key_of(self.scenario, found.source), self.scenario.slot_of(found.source)
        return self.env.lists.measured(key, found, self.read(found.source), slot)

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
        self.env.prefer(negate(looks_like), Weight.UNTESTABLE)
        return values.choose([(looks_like, values.anything(KINDS[:WORD], present))], value)

    def is_textual(self, field: str) -> bool:
        return is_textual(self.scenario.slot_of(field))

    def holds(self, condition: Condition | None, message_result: bool | None = None) -> Term:
        """With `message_result`, each comparison of a field in MESSAGE_FIELDS is taken to have that result."""
        if condition is None:
            return TRUE
        if isinstance(condition, Comparison):
            if message_result is not None and fields_read(condition) & MESSAGE_FIELDS:
                return TRUE if message_result else FALSE
            return self._compare(condition)
        if isinstance(condition, Not):
            return negate(self.holds(condition.negated, None if message_result is None else not message_result))
        join = self.terms.all if isinstance(condition, All) else self.terms.any
        return join(*(self.holds(part, message_result) for part in parts(condition)))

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
            return values.is_one_of(left, given, textual)
        return values.compare(operator, left, values.constant(given, textual), textual)

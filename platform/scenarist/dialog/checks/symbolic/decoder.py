"""From a solution's amounts back to the values that users, callers and endpoints send."""

import copy
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from fractions import Fraction
from itertools import islice, product
from typing import Any

from scenarist.dialog.actions.json_path import follow_path, split_path
from scenarist.dialog.checks.symbolic.environment import Environment
from scenarist.dialog.checks.symbolic.lists import quantities_for, with_measures
from scenarist.dialog.checks.symbolic.samples import samples
from scenarist.dialog.checks.symbolic.solver import Solution
from scenarist.dialog.checks.symbolic.step import EndpointCall, SymbolicStep
from scenarist.dialog.checks.symbolic.terms import Term
from scenarist.dialog.checks.symbolic.values import DATE, EPOCH, KINDS, NUMBER, TIME, WORD, Value
from scenarist.dialog.format.measures import Measure
from scenarist.dialog.format.operators import is_empty
from scenarist.dialog.format.slots import Slot
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.runtime.inputs import WebhookResult
from scenarist.dialog.slot_types.items import Counts, as_items, counts_of


class Decoder:
    """Raises OverflowError for a date that no calendar has."""

    def __init__(self, env: Environment, solution: Solution, path: Sequence[SymbolicStep]) -> None:
        self.plain_texts = list(Slot().type.samples(env.root.language, date.min))  # of the default type
        self.env, self.solution, self.path = env, solution, path
        self.words = {env.terms.constants[rank]: word for rank, word in env.values.words.items()}
        self.known = sorted(rank for rank, word in self.words.items() if isinstance(word, str))

    def kind(self, value: Value) -> int | None:
        return next((kind for kind in KINDS if self.solution.holds(value.kinds[kind])), None)

    def value(self, value: Value, texts: Iterable[str] = (), kind: int | None = None) -> Any:
        """`texts` are tried for a word that the scenario does not name."""
        if kind is None and (kind := self.kind(value)) is None:
            return None
        amount = self.solution.amount(value.amount)
        if kind == NUMBER:
            return int(amount) if amount.denominator == 1 else float(amount)
        if kind == WORD:
            if amount not in self.words:
                self.words[amount] = self._other_text(value.amount, texts or self.plain_texts)
            return self.words[amount]
        instant = self.instant(value.amount)
        if kind == TIME:
            return instant.time().isoformat("seconds" if instant.second else "minutes")
        return instant.date().isoformat() if kind == DATE else instant.isoformat(timespec="seconds")

    def instant(self, amount: Term) -> datetime:
        return (EPOCH + timedelta(seconds=float(self.solution.amount(amount)))).replace(tzinfo=self.env.values.zone)

    def slot(self, key: str, value: Value, kind: int, today: date, context: Mapping[str, Any]) -> Any:
        (scenario, name), slot = self.env.slots[key], self.env.slot(key)

        def valid(texts: Iterable[Any]) -> Iterator[Any]:
            checked = (slot.type.validate(each, scenario.language, today, context) for each in texts)
            return (each for each in checked if not isinstance(each, Refusal))

        ordinary = valid(samples(scenario, name, today, context))
        if key not in self.env.usage.read:
            return next(ordinary, None)
        measures = dict(self.env.lists.wanted(key, value.amount, self.solution)) if slot.many else {}
        length = next((int(amount) for each, amount in measures.items() if not each.is_total), 0)
        if slot.type.is_file:
            files = [*islice(valid(slot.type.samples(scenario.language, today)), length or 1)]
            return [each[0] for each in files] if slot.many else files[0]
        if slot.many:
            if counted := self.env.lists.example(key, slot, value.amount, self.solution):
                return counted
            if measures and slot.values_from:
                offered = (each.value for each in slot.choices(context))
                counts: Counts = dict(zip(offered, quantities_for(measures), strict=False))
                return next(valid([as_items(counts, slot.type.has_quantities)]), None)
            if length:
                items = dict.fromkeys([*self._needles(value.amount), *(v for e in ordinary for v in counts_of(e))])
                items |= dict.fromkeys(_numbered(list(items), length) if slot.type.is_free_text else ())
                return next(valid([list(items)[:length]]), None)
            others = (each for each in ordinary if counts_of(each).keys().isdisjoint(self.env.values.needles))
            return next(valid([self._needles(value.amount)]), None) or next(others, None)
        if kind != WORD:
            return self.value(value, kind=kind)
        plain = list(ordinary)
        return self.value(value, [*plain, *valid(self._variations(value.amount, plain))] or ["?"], WORD)

    def context(self) -> dict[str, Any]:
        """What the caller gives."""
        env, context = self.env, {}
        for key, given in env.given.items():
            if self.solution.holds(given):
                context[key.removeprefix("context.")] = self._outside(key, env.initial[key])
        for key in self._choice_keys():
            if key not in env.usage.writers and (name := key.removeprefix("context.")) not in env.root.context:
                context[name] = self._choices(key)
        return context

    def response(self, call: EndpointCall, today: date) -> WebhookResult:
        """The author's own mocked response, changed where the rules care."""
        if self.solution.holds(call.fails):
            return self._failure(call, today)
        tests = (test for scenario in self.env.scenarios.values() for test in scenario.tests)
        response = copy.deepcopy(next(filter(None, (test.webhooks.get(call.endpoint) for test in tests)), {}))
        for path, value in call.success.items():
            response = _put(response, split_path(path), value)
        return WebhookResult(self._with_saved(response, call.saved, today))

    def _failure(self, call: EndpointCall, today: date) -> WebhookResult:
        error = self._with_saved({}, call.saved_from_failure, today)
        status, body = follow_path(error, "status"), follow_path(error, "body")
        is_refused = self.solution.holds(call.is_refused)
        if status is None and body is None and not is_refused:
            return WebhookResult(failure="no_endpoint")
        return WebhookResult(body, f"HTTP {status if status in range(300, 600) else 422 if is_refused else 500}")

    def _with_saved(self, response: Any, saved: dict[str, tuple[str, Value]], today: date) -> Any:
        for key, (path, value) in saved.items():
            kind = self.kind(value)
            if key in self.env.slots:
                found = None if kind is None else self.slot(key, value, kind, today, {})
            elif key in self._choice_keys() and kind is not None:
                found = self._measured(key, value, self._choices(key))
            elif key not in self.env.usage.read:
                continue
            elif kind is None or self.env.usage.kinds[key] or is_empty(found := follow_path(response, path)):
                found = self._outside(key, value)
            response = _put(response, split_path(path), found)
        return response

    def _outside(self, key: str, value: Value) -> Any:
        plain = self.plain_texts
        if self.env.usage.measures.get(key) and self.kind(value) == WORD:
            return self._measured(key, value, [*self._needles(value.amount), *plain])
        return self.value(value, [*plain, *self._variations(value.amount, plain)])

    def _measured(self, key: str, value: Value, items: list[Any]) -> list[Any]:
        wanted = dict(self.env.lists.wanted(key, value.amount, self.solution))
        return with_measures(items, wanted) if wanted else items

    def _choice_keys(self) -> set[str]:
        return {f"context.{slot.values_from}" for slot in map(self.env.slot, self.env.slots) if slot.values_from}

    def _choices(self, context_key: str) -> list[Any]:
        """A live list. It starts with what the conversation chooses, since it may be cut to a length."""
        env = self.env
        keys = [key for key in env.slots if f"context.{env.slot(key).values_from}" == context_key]
        named = [str(each) for key in keys for each in env.usage.constants[key]]
        slot, today = env.slot(keys[0]), self.instant(env.first_now).date()
        samples = [str(each) for each in slot.type.samples(env.root.language, today) if each is not None]
        chosen, measures = self._chosen(keys)
        values, quantities = [*chosen, *named, *(samples or self.plain_texts)], quantities_for(measures)
        values = list(dict.fromkeys([*values, *(_numbered(self.plain_texts, len(quantities)) if measures else ())]))
        read = (each for step in self.path for each in step.heard.details)
        details = {field: self.value(value) for key, field, value in read if key in keys}
        totals = {each.detail: total for each, total in measures.items() if each.detail not in (None, "quantity")}
        if not slot.value_path and not details and not totals:
            return [*values]
        # The first item makes up each total by itself.
        shares = [{field: total / quantities[0] for field, total in totals.items()}]
        shares += [dict.fromkeys(totals, 0)] * (len(values) - 1)
        path = (slot.value_path or "value").split(".")
        return [_put(details | share, path, value) for value, share in zip(values, shares, strict=True)]

    def _chosen(self, keys: list[str]) -> tuple[list[str], dict[Measure, int | float]]:
        """What the solution gives these slots: values, apart from words that no rule names, and a list's measures."""
        values, measures = list[str](), dict[Measure, int | float]()
        for step, key in product(self.path, [each for each in keys if each in self.env.usage.read]):
            if (value := step.heard.store.get(key)) is None or (kind := self.kind(value)) is None:
                continue
            if self.env.slot(key).many:
                values += map(str, self._needles(value.amount))
                measures = measures or dict(self.env.lists.wanted(key, value.amount, self.solution))
            elif kind != WORD or self.solution.amount(value.amount) in self.known:
                values.append(str(self.value(value)))
        return values, measures

    def _variations(self, amount: Term, plain: list[str]) -> list[str]:
        """Texts that contain what they should, or that lie between the named ones where they should."""
        needles = [str(each) for each in self._needles(amount)]
        joined = [" ".join([*needles, *plain[:1]]), " ".join([*plain[:1], *needles]), "".join(needles)]
        found = joined if needles else []
        found += [f"a{needle}{end}" for needle in needles for end in ("", ".com", "@example.com")]
        for text in self._neighbours(self.solution.amount(amount)):
            if text and text.isdecimal():
                found += [str(int(text) + step).zfill(len(text)) for step in (1, -1)]
            found += [f"{text}a"] if text else []
        return found

    def _needles(self, amount: Term) -> list[Any]:
        return [needle for needle, has in self.env.values.needles.items() if self.solution.applies(has, amount)]

    def _neighbours(self, rank: Fraction) -> tuple[str | None, str | None]:
        index = bisect(self.known, rank)
        below, above = (self.words[self.known[i]] if 0 <= i < len(self.known) else None for i in (index - 1, index))
        return below, above

    def _other_text(self, amount: Term, texts: Iterable[str]) -> str:
        wanted, (below, above) = self._needles(amount), self._neighbours(self.solution.amount(amount))

        def misfit(text: str) -> tuple[bool, bool, bool]:
            has = [needle for needle in self.env.values.needles if str(needle) in text]
            is_between = (below is None or below < text) and (above is None or text < above)
            return text in self.words.values(), has != wanted, self.env.usage.orders_text and not is_between

        return min(texts, key=misfit)


def _numbered(texts: list[Any], count: int) -> list[str]:
    """More different texts, for a long list."""
    return [f"{text} {number}" for text in texts[:1] for number in range(2, count + 1)]


def _put(container: Any, path: list[str], value: Any) -> Any:
    if not path:
        return value
    key = path[0]
    if isinstance(container, list) and key.isdecimal() and int(key) < len(container):
        container[int(key)] = _put(container[int(key)], path[1:], value)
        return container
    members = container if isinstance(container, dict) else {}
    members[key] = _put(members.get(key), path[1:], value)
    return {name: each for name, each in members.items() if each is not None}

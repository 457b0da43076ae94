"""`nlg.templates` on symbolic values."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from jinja2 import nodes

from scenarist.dialog.checks.symbolic.environment import Weight
from scenarist.dialog.checks.symbolic.scope import SymbolicScope
from scenarist.dialog.checks.symbolic.terms import FALSE, TRUE, ZERO, Term, negate
from scenarist.dialog.checks.symbolic.usage import TIME_FILTERS, detail_in, measure_in
from scenarist.dialog.checks.symbolic.values import DATE, DAY, EMPTY, INSTANT, NUMBER, TIME, WORD, Value, of_kind
from scenarist.dialog.nlg.templates import OPERATORS, TESTS, field_of, stored_as

FALSY: tuple[object, ...] = (False, [], {})


class Evaluation:
    """The symbolic evaluation of one expression or template. `failed` is true when it raises an error."""

    def __init__(self, scope: SymbolicScope) -> None:
        self.scope, self.terms, self.values = scope, scope.terms, scope.values
        self.failed = FALSE
        self._has_shifted = False

    def stored_value(self, node: nodes.Node, guard: Term = TRUE) -> Value:
        """The value as it is stored or tested for equality: a time of day has no day."""
        terms, value = self.terms, self.value(node, guard)
        if not self._has_shifted or value.kinds[TIME] == FALSE:
            return value
        wrapped = terms.calculate(value.amount, "-", terms.floor(value.amount, DAY))
        return value._replace(amount=terms.pick(value.kinds[TIME], wrapped, value.amount))

    def value(self, node: nodes.Node | None, guard: Term = TRUE) -> Value:
        """`guard` is true when this part is evaluated."""
        terms, values = self.terms, self.values
        if node is None or isinstance(node, nodes.Const):
            return values.constant(node and node.value)
        if field := field_of(node):
            if field.startswith("labels."):
                return values.anything(present=self.scope.has(field.removeprefix("labels.")))
            if field.startswith("choices."):
                return values.anything([WORD], self.scope.has(field.removeprefix("choices.")))
            return self.scope.read_loosely(field)
        if detail := detail_in(node, self.scope.scenario):
            return self._detail(*detail)
        match node:
            case nodes.CondExpr():
                test = self.truth(node.test, guard)
                then = self.value(node.expr1, terms.all(guard, test))
                return values.choose([(test, then)], self.value(node.expr2, terms.all(guard, negate(test))))
            case nodes.And() | nodes.Or():
                left = self.value(node.left, guard)
                goes_on = self._is_true(left) if isinstance(node, nodes.And) else negate(self._is_true(left))
                return values.choose([(goes_on, self.value(node.right, terms.all(guard, goes_on)))], left)
            case nodes.Not() | nodes.Test() | nodes.Compare():
                return values.choose([(self.truth(node, guard), values.constant(True))], values.constant(False))
            case nodes.BinExpr():
                left, right = self.value(node.left, guard), self.value(node.right, guard)
                return self._arithmetic(left, node.operator, right, guard)
            case nodes.UnaryExpr():
                return self._arithmetic(values.constant(0), node.operator, self.value(node.node, guard), guard)
            case nodes.Filter():
                return self._filter(node, guard)
        return self._unknown(node, guard)

    def truth(self, node: nodes.Node, guard: Term = TRUE) -> Term:
        values = self.values
        match node:
            case nodes.Not():
                return negate(self.truth(node.node, guard))
            case nodes.Test():
                present = values.present(self.value(node.node, guard))
                return negate(present) if TESTS[node.name] else present
            case nodes.Compare():
                sides = [node.expr, *(operand.expr for operand in node.ops)]
                pairs = zip(sides, node.ops, sides[1:], strict=False)
                return self.terms.all(*(self._relate(left, each.op, right, guard) for left, each, right in pairs))
        field = field_of(node) or ""
        if field.startswith(("labels.", "choices.")) or self.scope.is_textual(field):
            return self.scope.has(field.partition(".")[2])
        return self._is_true(self.value(node, guard))

    def shown_slots(self, node: nodes.Node, guard: Term) -> Iterator[tuple[str, Term]]:
        """Each slot whose value is needed, with its guard. A test, or what has a fallback, needs none."""
        terms = self.terms
        if field := field_of(node):
            if stored_as(field).startswith("slots."):
                yield field.partition(".")[2], guard
        elif measure := measure_in(node, self.scope.scenario):  # an optional list that was skipped counts as 0
            yield measure.key, terms.all(guard, self.scope.is_missing(measure.key))
        elif isinstance(node, nodes.If):
            for branch in (node, *node.elif_):
                test = self.truth(branch.test)
                yield from self._shown_in(branch.body, terms.all(guard, test))
                guard = terms.all(guard, negate(test))
            yield from self._shown_in(node.else_, guard)
        elif isinstance(node, nodes.For):
            has_items = self.values.present(self.value(node.iter))
            yield from self._shown_in(node.body, terms.all(guard, has_items))
            yield from self._shown_in(node.else_, terms.all(guard, negate(has_items)))
        elif isinstance(node, nodes.CondExpr):
            test = self.truth(node.test)
            yield from self.shown_slots(node.expr1, terms.all(guard, test))
            yield from self._shown_in([node.expr2] if node.expr2 else [], terms.all(guard, negate(test)))
        elif isinstance(node, nodes.And | nodes.Or):
            test = self.truth(node.left)
            yield from self.shown_slots(node.right, terms.all(guard, test if node.operator == "and" else negate(test)))
        elif isinstance(node, nodes.Filter) and node.name == "default" and node.node:
            is_empty = negate(self.values.present(self.value(node.node)))
            yield from self._shown_in([*node.args], terms.all(guard, is_empty))
        elif not isinstance(node, nodes.Test | nodes.Not | nodes.Compare):
            yield from self._shown_in(list(node.iter_child_nodes()), guard)

    def _shown_in(self, children: list[nodes.Node], guard: Term) -> Iterator[tuple[str, Term]]:
        return (found for child in children for found in self.shown_slots(child, guard))

    def _detail(self, name: str, key: str) -> Value:
        """A field of the chosen choice. In a live one it may be anything, and is most often a price."""
        values, scope, chosen = self.values, self.scope, self.scope.read(f"slots.{name}")
        if scope.scenario.slots[name].values_from:
            detail = values.anything(present=self.terms.all(scope.has(name), is_given := self.terms.unknown()))
            scope.env.prefer(is_given, Weight.DETOUR)
            scope.env.prefer(detail.kinds[NUMBER], Weight.DETAIL)
            scope.details.append((scope.key(name), key, detail))
            return detail
        choices: dict[Value, list[str]] = defaultdict(list)
        for choice in scope.scenario.slots[name].choices({}):
            choices[values.constant(choice.data.get(key))].append(choice.value)
        return values.choose([(values.is_one_of(chosen, each, True), value) for value, each in choices.items()], EMPTY)

    def _is_true(self, value: Value) -> Term:
        terms = self.terms
        falsy = [(NUMBER, ZERO), *((WORD, self.values.word(each)) for each in FALSY)]
        possible = [(value.kinds[kind], amount) for kind, amount in falsy if value.kinds[kind] != FALSE]
        tests = (terms.all(is_kind, terms.relate(value.amount, "=", amount)) for is_kind, amount in possible)
        return terms.all(self.values.present(value), negate(terms.any(*tests)))

    def _relate(self, left: nodes.Expr, sign: str, right: nodes.Expr, guard: Term) -> Term:
        terms, values, field = self.terms, self.values, field_of(left) or ""
        if sign in ("in", "notin") and isinstance(right, nodes.List | nodes.Tuple):
            subject = self.stored_value(left, guard)
            items = (self.stored_value(each, guard) for each in right.items)
            result = terms.any(*(values.compare("equals", subject, item) for item in items))
        elif sign in ("in", "notin"):
            result = values.compare("contains", self.stored_value(right, guard), self.stored_value(left, guard))
        elif sign in OPERATORS:
            result = values.compare(OPERATORS[sign], self.value(left, guard), self.value(right, guard))
        elif self.scope.is_textual(field) and isinstance(text := getattr(right, "value", None), str):
            own = self.scope.read(field)
            result = values.compare("equals", own, values.constant(text, True)) if text else negate(values.present(own))
        else:
            one, other = self.stored_value(left, guard), self.stored_value(right, guard)
            neither = negate(terms.any(values.present(one), values.present(other)))
            result = terms.any(neither, values.compare("equals", one, other))
        return negate(result) if sign in ("ne", "notin") else result

    def _fail_unless(self, works: Term, guard: Term) -> Term:
        self.failed = self.terms.any(self.failed, self.terms.all(guard, negate(works)))
        return works

    def _arithmetic(self, left: Value, sign: str, right: Value, guard: Term) -> Value:
        terms, env, first, second = self.terms, self.scope.env, left.amount, right.amount
        divides = sign in ("/", "//", "%")
        by_zero = terms.relate(second, "=", ZERO) if divides else FALSE
        works = self._fail_unless(terms.all(left.kinds[NUMBER], right.kinds[NUMBER], negate(by_zero)), guard)
        operation = "/" if divides else sign
        amount = terms.linear(first, operation, second)
        if amount is None and not env.multiplies:
            env.is_exact = False
            return of_kind(NUMBER, terms.unknown("Real"), works)
        amount = amount or terms.calculate(first, operation, second)
        if sign in ("//", "%"):
            amount = terms.floor(amount)
        if sign == "%":
            whole = terms.linear(amount, "*", second) or terms.calculate(amount, "*", second)
            amount = terms.calculate(first, "-", whole)
        return of_kind(NUMBER, amount, works)

    def _filter(self, node: nodes.Filter, guard: Term) -> Value:
        terms, values = self.terms, self.values
        if measure := measure_in(node, self.scope.scenario):
            has_list = self.scope.has(measure.key)
            found = values.choose([(has_list, self.scope.measured(measure))], values.constant(0))
            self._fail_unless(found.kinds[NUMBER], guard)
            return found
        subject, *arguments = (self.value(each, guard) for each in (node.node, *node.args))
        if node.name == "default":
            given = self._is_true(subject) if arguments[1:] else values.present(subject)
            return values.choose([(given, subject)], arguments[0] if arguments else EMPTY)
        if node.name in TIME_FILTERS:
            return self._shift(node.name, subject, arguments[0], guard)
        if node.name in ("upper", "lower") and self.scope.is_textual((node.node and field_of(node.node)) or ""):
            self.scope.env.prefer(stays := terms.unknown(), Weight.UNTESTABLE)  # an example is typed in that case
            return values.choose([(stays, subject)], values.anything(present=values.present(subject)))
        places = terms.constants.get(arguments[0].amount) if arguments else Fraction(0)
        if node.name not in ("abs", "int", "round") or places is None or abs(places) > 15:
            return self._unknown(node, guard)
        step = Fraction(10) ** -int(places)
        if node.name != "abs" and terms.is_multiple(subject.amount, step):
            return of_kind(NUMBER, subject.amount, self._fail_unless(subject.kinds[NUMBER], guard))
        negative = terms.relate(subject.amount, "<", ZERO)
        size = terms.pick(negative, terms.calculate(ZERO, "-", subject.amount), subject.amount)
        if node.name != "abs":
            size = terms.floor(terms.calculate(size, "+", terms.number(step / 2 if node.name == "round" else 0)), step)
            size = terms.pick(negative, terms.calculate(ZERO, "-", size), size)
        return of_kind(NUMBER, size, self._fail_unless(subject.kinds[NUMBER], guard))

    def _shift(self, name: str, subject: Value, argument: Value, guard: Term) -> Value:
        terms = self.terms
        is_moment, start = self._instant(subject)
        if name == "minutes_until":
            is_other, end = self._instant(argument)
            minutes = terms.calculate(terms.calculate(end, "-", start), "/", terms.number(60))
            return of_kind(NUMBER, minutes, self._fail_unless(terms.all(is_moment, is_other), guard))
        works = self._fail_unless(terms.all(is_moment, argument.kinds[NUMBER]), guard)
        if name == "add_days":
            end = terms.calculate(start, "+", terms.calculate(terms.number(DAY), "*", terms.floor(argument.amount)))
            kind, kept = DATE, end
        else:
            end = terms.calculate(start, "+", terms.calculate(terms.number(60), "*", argument.amount))
            kind, kept = TIME, FALSE
            if subject.kinds[TIME] != FALSE:  # it may pass midnight, until `stored_value`
                kept = terms.calculate(end, "-", self.scope.read("system.today").amount)
                self._has_shifted = True
        cases = [] if subject.kinds[kind] == FALSE else [(subject.kinds[kind], of_kind(kind, kept, works))]
        return self.values.choose(cases, of_kind(INSTANT, end, works))

    def _instant(self, value: Value) -> tuple[Term, Term]:
        terms, amount = self.terms, value.amount
        if value.kinds[TIME] != FALSE:
            today = self.scope.read("system.today").amount
            amount = terms.pick(value.kinds[TIME], terms.calculate(today, "+", amount), amount)
        return terms.any(*value.kinds[DATE:WORD]), amount

    def _unknown(self, node: nodes.Node, guard: Term) -> Value:
        if isinstance(node, nodes.Filter) and node.name == "length":
            size = self.terms.unknown("Int")
            self.terms.require(self.terms.relate(size, ">=", ZERO))
            return of_kind(NUMBER, size)
        if isinstance(node, nodes.Filter) and node.name == "total":
            return of_kind(NUMBER, self.terms.unknown("Real"), self._fail_unless(self.terms.unknown(), guard))
        if any(node.find_all((nodes.BinExpr, nodes.Filter))) or isinstance(node, nodes.Filter):
            self._fail_unless(self.terms.unknown(), guard)
        is_text = isinstance(node, nodes.Concat) and any(isinstance(n, nodes.Const) and n.value for n in node.nodes)
        return self.values.anything(present=TRUE if is_text else None)


def may_be_empty(node: nodes.Node | None) -> bool:
    """Whether the expression can give nothing without failing, which clears its field."""
    match node:
        case nodes.Const():
            return node.value in (None, "")
        case nodes.CondExpr():
            return may_be_empty(node.expr1) or may_be_empty(node.expr2)
        case nodes.Filter(name="default", args=[otherwise, *_]):
            return may_be_empty(otherwise)
        case nodes.Filter():
            return node.name not in (*TIME_FILTERS, "abs", "int", "round", "length", "total")
        case nodes.And() | nodes.Or():
            return True
    return not isinstance(node, nodes.BinExpr | nodes.UnaryExpr | nodes.Compare)

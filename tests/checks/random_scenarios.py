"""Random scenarios with small domains."""

import random
from itertools import product

from scenarist.dialog.format.files import from_json
from scenarist.dialog.format.scenario import CANCEL, PERSON
from scenarist.dialog.slot_types import QUANTITY_TYPES
from scenarist.dialog.slot_types.items import as_items
from tests.checks.building import intent, rule, when
from tests.registries import action_example, marks_of, slot_example, valid_samples

SLOTS = {
    "n": {"value_type": "integer", "min": 0, "max": 2},
    "e": {"value_type": "enum", "values": ["a", "b"]},
    "ok": {"value_type": "yes_no"},
}
DOMAINS = {"n": [0, 1, 2], "e": ["a", "b"], "ok": ["yes", "no"]}
SIDE_QUESTION = {"fee": {"examples": ["what does it cost"], "answer": "Nothing."}}
ORDERINGS = ["equals", "not_equals", "greater_than", "less_than", "at_least", "at_most"]


class Generator:
    """A node named `menu…` waits for an intent. Any other that has rules and no route for its values has a gap."""

    def __init__(self, seed):
        self.random, self.library = random.Random(seed), {}
        self.slots, self.domains = SLOTS, DOMAINS
        self.extra = self.random.choice([None, None, "tier", "flag", "count", "found"])
        self.has_loops = self.chance(0.4)
        self.names = [f"{'menu' if self.chance(0.15) else 'node'}{i}" for i in range(self.random.randint(2, 5))]

    def chance(self, share):
        return self.random.random() < share

    def scenario(self):
        nodes = {name: self.node(index, name) for index, name in enumerate(self.names)}
        slots = self.slots | {"e": self.slots["e"] | {"required": self.chance(0.7)}}
        conditions = [
            intent(CANCEL if len(self.names) % 2 else PERSON),
            intent("go"),
            self.comparison(),
            when("context.fallback_exhausted", "not_empty"),
        ]
        rules = [self.rule(-1, each) for each in conditions if self.chance(0.12)]
        return from_json(
            {
                "slug": "random",
                "entry_node": self.names[0],
                "slots": slots,
                "intents": {"go": {"examples": ["onwards"]}} | (SIDE_QUESTION if self.chance(0.1) else {}),
                "nodes": nodes | {"done": {"terminal": True}, "other": {"terminal": True}},
                "global_transitions": rules,
            }
        )

    def node(self, index, name):
        if name.startswith("menu"):
            return {"next_nodes": [self.rule(index, intent("go"))]}
        node = {
            "collect_slots": self.random.sample(list(SLOTS), self.random.choice([0, 1, 1, 2])),
            "actions": [
                self.action(index) for _ in range(self.random.choice([0, 0, 1, 2] if self.extra else [0, 0, 1]))
            ],
            "next_nodes": [self.rule(index, self.condition()) for _ in range(self.random.randint(0, 3))],
            "params": {"max_fallbacks": 0, "successor_fallback": self.chance(0.05)},
        }
        if self.chance(0.6) or not node["next_nodes"]:
            node["default_next"] = self.target(index)
            if self.chance(0.2):
                waits = rule(when("system.node_turns", "equals", 1), None, action="stay")
                node["next_nodes"].insert(0, waits if self.chance(0.5) else self.rule(index, intent("go")))
        if node["collect_slots"] and self.chance(0.1):
            node["timer"] = {"seconds": 60, "target": self.target(index)}
        if self.chance(0.25):
            node["message"] = f"<{{{{ slots.{self.random.choice(list(SLOTS))} }}}}>"
        return node

    def target(self, index):
        return self.random.choice(self.names if self.has_loops and self.chance(0.35) else self.later(index))

    def later(self, index):
        return [*self.names[index + 1 : index + 3] * 2, "done", "other"]

    def rule(self, index, condition):
        clear = self.random.sample(list(SLOTS), self.random.randint(1, 2)) if self.chance(0.2) else []
        if self.chance(0.08):
            return rule(condition, None, action=self.random.choice(["stay", "end"]), clear=clear)
        return rule(condition, self.target(index), clear=clear)

    def action(self, index):
        actions = [
            {"type": "goto", "target": self.target(index), "condition": self.comparison()},
            {"type": "set", "field": "slots.n", "value": self.random.choice([None, 0, 2])},
            {"type": "set", "field": "slots.n", "expression": "slots.n + 1"},
            self.random.choice(
                [
                    {"type": "say", "message": "<{{ slots.e }}>"},
                    {"type": "stay"},
                    {"type": "end", "condition": self.comparison()},
                    {"type": "handoff"},
                ]
            ),
        ]
        if self.extra == "flag" and self.chance(0.25):
            self.library = self.library or {"called": self.called()}
            passed = [{}, {"with": {"e": "slots.e"}}, {"with": {"e": "'b'"}, "save": {"context.flag": "e"}}]
            return {"type": "call", "scenario": "called"} | [*passed, {"save": {"slots.e": "e"}}][index % 4]
        actions += 4 * {
            "flag": [{"type": "set", "field": "context.flag", "value": self.random.choice(["a", "b", None])}],
            "count": [{"type": "set", "field": "context.count", "expression": "(context.count | default(0)) + 1"}],
            "found": [
                {"type": "webhook", "endpoint": "e", "save": {"context.found": "x"}, "on_error": self.target(index)}
                | {"read_only": index % 2 == 0}
                | ({"save_on_error": {"context.found": "body"}} if index < 2 else {})
            ],
        }.get(self.extra, [])
        return ({"condition": self.comparison()} if self.chance(0.3) else {}) | self.random.choice(actions)

    def called(self):
        """It may set the flag between its two questions."""
        sets = {"type": "set", "field": "context.flag", "value": self.random.choice(["a", "b", None])}
        first = {"collect_slots": ["e"], "actions": [sets | {"condition": when("e", "equals", "a")}]}
        second = {"collect_slots": ["ok"] * self.chance(0.7), "terminal": True}
        if self.chance(0.5):
            second["actions"] = [sets | {"value": "b", "condition": when("e", "equals", "b")}]
        nodes = {"first": first | {"default_next": "second"}, "second": second}
        context = {"flag": "b"} if self.chance(0.2) else {}
        return from_json({"slug": "called", "entry_node": "first", "slots": SLOTS, "nodes": nodes, "context": context})

    def condition(self, depth=0):
        if depth > 1 or self.chance(0.6):
            return self.comparison()
        if self.chance(0.2):
            return {"not": self.condition(depth + 1)}
        return {self.random.choice(["all", "any"]): [self.condition(depth + 1) for _ in range(2)]}

    def comparison(self):
        name = self.random.choice(["n", "n", "e", "ok", *[f"context.{self.extra}"] * 2 * bool(self.extra)])
        if self.chance(0.12):
            return when(name, self.random.choice(["is_empty", "not_empty"]))
        if name in ("n", "context.count"):
            return when(name, self.random.choice(ORDERINGS), self.random.randint(0, 3 if name == "n" else 2))
        return when(name, self.random.choice(ORDERINGS[:2]), self.random.choice(self.domains.get(name, ["a", "b"])))


class WithSlotType(Generator):
    """Its slot `e` is of a registered type, and takes that type's own samples."""

    def __init__(self, seed, name):
        super().__init__(seed)
        self.extra, self.operators = None, ORDERINGS if name in QUANTITY_TYPES else ORDERINGS[:2]
        self.slots = SLOTS | {"e": slot_example(name)}
        self.domains = DOMAINS | {"e": valid_samples(slot_example(name))[:2]}

    def node(self, index, name):
        return super().node(index, name) | ({} if index else {"collect_slots": ["e"]})

    def comparison(self):
        if self.slots["e"]["value_type"] == "file":
            comparison = super().comparison()
            return (
                when("e", self.random.choice(["is_empty", "not_empty"]))
                if "slots.e" in comparison.values()
                else comparison
            )
        if self.chance(0.5):
            return when("e", self.random.choice(self.operators), self.random.choice(self.domains["e"]))
        return super().comparison()


class WithList(Generator):
    """Its slot `e` is an order, and rules test what it contains, its length and its totals."""

    def __init__(self, seed):
        super().__init__(seed)
        self.extra, has_quantities = None, self.chance(0.5)
        menu = [{"value": "a", "data": {"price": 2}}, {"value": "b", "data": {"price": 3.5}}]
        order = {"value_type": "enum", "values": menu, "many": True, "quantities": has_quantities}
        counts = [dict(zip("ab", each, strict=True)) for each in product(range(2 + has_quantities), repeat=2)][1:]
        orders = [as_items({value: n for value, n in each.items() if n}, has_quantities) for each in counts]
        self.slots, self.domains = SLOTS | {"e": order}, DOMAINS | {"e": orders}

    def node(self, index, name):
        return super().node(index, name) | ({} if index else {"collect_slots": ["e"]})

    def comparison(self):
        measures = {
            "slots.e | length": [0, 1, 2, 3],
            "choices.e | total('quantity')": [1, 2, 3],
            "slots.e | total('quantity')": [1, 2],
            "choices.e | total('price')": [0, 2, 3, 3.5, 4, 5.5, 6],
        }
        if self.chance(0.25):
            return when("e", "contains", self.random.choice("ab"))
        field = self.random.choice(list(measures))
        return {"field": field, "operator": self.random.choice(ORDERINGS), "value": self.random.choice(measures[field])}


class WithArithmetic(Generator):
    """Its choices have prices, and rules read what actions work out from them."""

    EXPRESSIONS = (
        "choices.e.price * slots.n",
        "(choices.e.price * slots.n) | round",
        "(slots.n / 2) | int",
        "(slots.n * 4 / 2) | round",
        "choices.e.price % slots.n",
        "3 // slots.n",
        "(context.count | default(0.5)) + 1",
        "(context.count | default(0)) + choices.e.price",
        "(context.count | default(0)) + slots.n",
    )

    def __init__(self, seed):
        super().__init__(seed)
        self.extra, self.names[0] = "count", "node0"
        menu = [{"value": "a", "data": {"price": 1}}, {"value": "b", "data": {"price": 0.75}}]
        self.slots = SLOTS | {"e": {"value_type": "enum", "values": menu}}

    def node(self, index, name):
        node = super().node(index, name)
        return node if index else node | {"collect_slots": ["e", "n"], "actions": [self.action(index)]}

    def action(self, index):
        return {"type": "set", "field": "context.count", "expression": self.random.choice(self.EXPRESSIONS)}

    def comparison(self):
        return when("context.count", self.random.choice(ORDERINGS), self.random.choice([0, 0.75, 1, 1.5, 2]))


class WithAction(Generator):
    """Its first node, and some others, run a registered action. Rules read what that stores."""

    def __init__(self, seed, name):
        super().__init__(seed)
        self.name, self.names[0] = name, "node0"
        # The proofs assume that an endpoint sends the kind of value that the rules expect. No other action need.
        self.extra = "found" if "endpoint" in marks_of(name) else self.random.choice(["count", "tier"])

    def node(self, index, name):
        node = super().node(index, name)
        if index == 0 or ("actions" in node and self.chance(0.4)):
            action = action_example(self.name, SLOTS, self.random.choice, lambda kind: self.marked(kind, index))
            if self.name == "call":  # it names the called scenario's slots
                action |= {"with": dict.fromkeys(["e"] * ("with" in action), "slots.e")}
                action |= {"save": dict.fromkeys(action.get("save", ()), "e")}
            if self.name == "webhook" and node.get("collect_slots") and self.chance(0.6):
                action["refuses"] = node["collect_slots"][0]
            node["actions"].insert(0, action | ({"condition": self.comparison()} if self.chance(0.3) else {}))
        return node

    def marked(self, kind, index):
        if kind == "scenario":
            self.library = self.library or {"called": self.called()}
        stored = f"context.{self.extra}"
        return self.random.choice(
            {
                "text": ["Text"],
                "template": ["<{{ slots.e }}>", "{{ slots.e }}", "{{ slots.n }} {{ slots.e }}"],
                "expression": ["slots.n", "slots.n + 1", "slots.e"],
                "node": [self.target(index)],
                "slot": list(SLOTS),
                "input": ["slots.n", "slots.e", stored],
                "output": [stored, stored, "slots.n"],
                "scenario": ["called"],
                "endpoint": ["e"],
                "condition": [self.comparison()],
                "json": [None, 0, 2, "a"],
            }[kind]
        )

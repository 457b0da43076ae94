"""Seeded scenarios with actions, calls and loops, each corrected at every point. Set CORRECTION_SEEDS for more."""

import os
import random
import re
from collections import Counter

import pytest

from scenarist.dialog.runtime.inputs import WebhookResult
from tests.engine.playing import DONE, NUMBER, YES_NO, Chat, rule, scenario, when

SEEDS, BATCH = int(os.environ.get("CORRECTION_SEEDS", "150")), 50
NUMBERS = ["a", "b", "c", "extra"]
SLOTS = dict.fromkeys([*NUMBERS, "item"], NUMBER) | {
    "extra": NUMBER | {"required": False},
    "pick": {"value_type": "enum", "values_from": "offered"},
}


class Generator:
    """A row of nodes. Rules skip ahead, and one loop may add up two items."""

    def __init__(self, seed):
        self.random, self.slots, self.asked = random.Random(seed), dict(SLOTS), ["a"]
        self.unasked = ["b", "c", "extra", "pick"]
        self.names = [f"n{index}" for index in range(self.random.randint(3, 9))] + ["done", "other"]

    def documents(self):
        kinds = [self.ask] * 3 + [self.work] * 3 + [self.confirm] * 2 + [self.send, self.send, self.menu]
        nodes = {"n0": {"message": "Hello.", "collect_slots": ["a"]}}
        nodes |= {name: self.random.choice(kinds)(name) for name in self.names[1:-2]}
        for index, (name, node) in enumerate(nodes.items()):
            node["default_next"] = self.names[index + 1]
            if self.random.random() < 0.3:
                skipping = rule(self.comparison(), self.random.choice(self.names[index + 1 :]))
                node["next_nodes"] = [*node.get("next_nodes", []), skipping]
            if name != "n0" and len(node) == 2 and "collect_slots" in node and self.random.random() < 0.4:
                node |= self.loop(name)
        context = {"total": 0, "laps": 0, "offered": ["x", "y"]}
        ends = {"done": DONE, "other": DONE}
        return scenario(nodes | ends, slots=self.slots, context=context, intents={"go": {}}), self.called()

    def number(self):
        return f"(slots.{self.random.choice([name for name in self.asked if name in NUMBERS])} | default(0))"

    def comparison(self):
        field = self.random.choice([*(f"slots.{name}" for name in NUMBERS), "context.total"])
        return when(field, "is_empty") if self.random.random() < 0.2 else when(field, "greater_than", 2)

    def ask(self, name):
        count = min(len(self.unasked), self.random.randint(1, 2))
        slots = [self.unasked.pop(self.random.randrange(len(self.unasked))) for _ in range(count)]
        self.asked += slots
        return {"collect_slots": slots} if slots else self.work(name)

    def loop(self, name):
        adding = {"type": "set", "field": "context.total", "expression": "context.total + slots.item * slots.a"}
        counting = {"type": "set", "field": "context.laps", "expression": "context.laps + 1"}
        again = rule(when("context.laps", "less_than", 2), name, clear=["item"])
        return {"collect_slots": ["item"], "actions": [adding, counting], "next_nodes": [again]}

    def work(self, name):
        saves = {"context.found": "sum", "context.offered": "list"}
        actions = [
            {"type": "set", "field": "context.total", "expression": f"context.total + {self.number()}"},
            {"type": "set", "field": "context.flag", "value": name, "condition": self.comparison()},
            {"type": "webhook", "endpoint": "look", "read_only": True, "send": {"n": self.number()}, "save": saves},
            {"type": "call", "scenario": self.random.choice(["adds", "pays"])},
        ]
        return {"message": f"At {name}.", "actions": self.random.sample(actions, self.random.randint(1, 2))}

    def confirm(self, name):
        shown = self.random.sample([*(f"slots.{each}" for each in self.asked), "context.total"], 2)
        self.slots[f"ok_{name}"] = YES_NO | {"question": " ".join(f"<{each}={{{{ {each} }}}}>" for each in shown)}
        return {"collect_slots": [f"ok_{name}"], "next_nodes": [rule(when(f"slots.ok_{name}", value="no"), "other")]}

    def send(self, name):
        fields = self.random.sample([*(f"slots.{each}" for each in self.asked), "context.total"], 2)
        return {"actions": [{"type": "webhook", "endpoint": f"pay_{name}", "send": {each: each for each in fields}}]}

    def menu(self, name):
        waits = rule(when("nlu.intent", "is_empty"), action="stay")
        return {"message": f"Menu {name}.", "next_nodes": [waits]}

    def called(self):
        adding = {"type": "set", "field": "context.total", "expression": "context.total + slots.inner"}
        paying = {"type": "webhook", "endpoint": "pay_inner", "send": {"context.total": "context.total"}}
        return [
            scenario({"ask": {"collect_slots": ["inner"], "actions": [action], "terminal": True}}, slug)
            | {"slots": {"inner": NUMBER}}
            for slug, action in (("adds", adding), ("pays", paying))
        ]


class Person:
    """Always gives the same answer to the same question, and takes the first choice if theirs is not offered."""

    def __init__(self, documents, answers):
        self.answers, self.calls, self.agreed, self.said = dict(answers), [], {}, []
        self.chat = Chat(documents[0], *documents[1], webhooks=self.endpoint)
        self.said += self.chat.said

    def endpoint(self, call):
        if call.endpoint.startswith("pay"):
            self.calls.append((call.endpoint, call.body, dict(self.agreed)))
            return WebhookResult({})
        return WebhookResult({"sum": call.body["n"] + 1, "list": ["x", "y"] if call.body["n"] < 3 else ["y", "z"]})

    def reply(self):
        chat, asking = self.chat, self.chat.turn["asking"]
        if asking is None:
            chat.hear(intent="go")
        elif asking.startswith("ok_"):
            self.agreed[asking] = dict(re.findall(r"<(\S+)=(\S*)>", chat.said[-1]))
            chat.tell(**{asking: "yes"})
        elif asking == "item":
            chat.tell(item=self.answers[f"item{min(chat.turn['context']['laps'], 1)}"])
        elif asking == "pick" and self.answers["pick"] not in chat.turn["context"]["offered"]:
            self.answers["pick"] = chat.turn["context"]["offered"][0]
            chat.tell(pick=self.answers["pick"])
        elif self.answers[asking] is None:
            chat.hear("skip")
        else:
            chat.tell(**{asking: self.answers[asking]})
        self.said += chat.said

    def correct(self, name, value, manner):
        """Returns whether the bot took it."""
        chat = self.chat
        if manner == "retracted":
            chat.hear("correct", cleared=[name])
        if manner != "retracted" or chat.turn["asking"] == name:
            chat.send(slots={name: value}) if manner == "structured" else chat.correct(**{name: value})
        self.said += chat.said
        is_taken = not any("gone through" in each for each in chat.said)
        self.answers[name] = value if is_taken else self.answers[name]
        return is_taken

    def finish(self):
        for _ in range(60):
            if not self.chat.state.is_over:
                self.reply()
        assert self.chat.state.is_over
        return {key: self.chat.turn[key] for key in ("node", "status", "slots", "context")}


def check(seed, counts):
    documents, chance = Generator(seed).documents(), random.Random(seed)
    answers = {name: chance.randint(1, 4) for name in (*NUMBERS, "item0", "item1", "inner")} | {"pick": "x"}
    answers["extra"] = chance.choice([None, 1, 4])
    for replies in range(1, 15):
        person = Person(documents, answers)
        for _ in range(replies):
            if not person.chat.state.is_over:
                person.reply()
        if person.chat.state.is_over:
            return
        frames = person.chat.state.frames
        if len(frames) > 1:
            continue
        name = chance.choice([each for each in NUMBERS if each in (*frames[0].slots, *frames[0].passed)])
        manner = chance.choice(["typed", "structured", *["retracted"] * (name in frames[0].slots)])
        is_taken = person.correct(name, 5 - (answers[name] or 1), manner)
        counts["taken" if is_taken else "refused"] += 1
        counts["went back"] += any(step == 3 and source != target for source, target, step in person.chat.routes)
        direct = Person(documents, person.answers)
        assert person.finish() == direct.finish()
        assert [call[:2] for call in person.calls] == [call[:2] for call in direct.calls]
        assert Counter(person.said)["Hello."] == 1
        for (_, body, agreed), (_, _, directly) in zip(person.calls, direct.calls, strict=True):
            for consent, shown in directly.items():
                counts["confirmed"] += bool(shown.keys() & body.keys())
                assert all(agreed[consent][field] == shown[field] for field in shown.keys() & body.keys())


@pytest.mark.parametrize("first", range(0, SEEDS, BATCH))
def test_a_corrected_conversation_is_the_one_that_gave_that_answer_first(first):
    """It ends in the same state, makes the same changing calls, and each of its yeses saw what was sent."""
    counts = Counter()
    for seed in range(first, first + BATCH):
        print("seed", seed)
        check(seed, counts)
    assert min(counts[kind] for kind in ("taken", "refused", "went back", "confirmed")) > 0

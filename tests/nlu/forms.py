"""Forms written as "name type Label: Question | ...", and tables of messages in the notation of `test_messages`."""

from datetime import UTC, datetime
from functools import cache
from itertools import pairwise

from scenarist.dialog.format.files import from_json
from scenarist.dialog.nlu.understander import Understander
from scenarist.dialog.nlu.understanding import Situation
from tests.nlu.test_messages import summary

NOW = datetime(2026, 3, 4, 10, tzinfo=UTC)


def document(wordings, order=None):
    slots = {}
    for wording in wordings.split("|"):
        name, value_type, rest = wording.strip().split(" ", 2)
        label, _, question = rest.partition(": ")
        slots[name] = {"value_type": value_type, "label": label, "question": question}
    names = order or list(slots)
    nodes = {name: {"collect_slots": [name], "default_next": to} for name, to in pairwise([*names, "done"])}
    nodes = dict(sorted(nodes.items())) | {"done": {"terminal": True}}
    language = "en" if wordings.isascii() else "ko"
    return {"slug": "trial", "language": language, "entry_node": names[0], "slots": slots, "nodes": nodes}


def rows(table):
    """Under each "@ form slot", messages and what they mean."""
    groups = (group.strip().splitlines() for group in table.split("\n@ ")[1:])
    return [(*place.split(), *line.split(" => ")) for place, *lines in groups for line in lines]


@cache
def understander(wordings):
    return Understander(from_json(document(wordings)))


class Forms:
    """When a slot is asked, every earlier one has its value from `stored`."""

    def __init__(self, wordings, stored):
        self.wordings, self.stored = wordings, stored

    def read(self, form, asking, text):
        names = [each.split()[0] for each in self.wordings[form].split("|")]
        slots = {name: self.stored[name] for name in names[: names.index(asking)]}
        situation = Situation(asking, asking, slots, {}, NOW, next(reversed(slots), None))
        return understander(self.wordings[form]).read(text, situation)

    def check(self, form, asking, texts, expected):
        for text in texts.split(" | "):
            assert "; ".join(summary(self.read(form, asking, text))).replace("2026-", "") == expected, text

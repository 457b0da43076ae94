"""Shuffled words of the message tables, with stored answers at the ends of the calendar."""

import os
import random

import pytest

from scenarist.dialog.nlu.understanding import Situation
from tests.nlu import test_periods, test_related_slots
from tests.nlu.forms import NOW, Forms, rows, understander

ROUNDS = int(os.environ.get("FORM_ROUNDS", "400"))
ODD = ["0", "31", "32", "99", "9999", "2/30", "12/31/9999", "February 29", "2월 30일", "0박", "99999 nights", "24:00"]
ODD += ["(7", "[a", "*?", "\\d"]


@pytest.mark.parametrize("module", [test_periods, test_related_slots], ids=["periods", "related"])
def test_nothing_raises_and_only_valid_values_are_stored(module):
    chance, table = random.Random(0), rows(module.MESSAGES)
    words = [word for _, _, texts, _ in table for word in texts.replace("|", "").split()] + ODD * 10
    for _ in range(ROUNDS):
        form, asking, texts, _ = chance.choice(table)
        said = chance.choice(texts.split(" | ")).split()
        for _ in range(chance.randint(0, 3)):
            at = chance.randrange(len(said) + 1)
            said[at : at + chance.randint(0, 1)] = [chance.choice(words)]
        days = {name: chance.choice(["0001-01-01", "9999-12-31", "2028-02-29", "2026-04-10"]) for name in "ab"}
        heard = Forms(module.SLOTS, module.STORED | days).read(form, asking, text := " ".join(said))
        parse = understander(module.SLOTS[form]).parse("", Situation(asking, asking, {}, {}, NOW))
        offered = [(name, value) for name, values in heard.options.items() for value in values]
        for name, value in [*heard.slots.items(), *offered]:
            assert value in days.values() or parse.source.settle(parse.slots[name], [value]) == value, text

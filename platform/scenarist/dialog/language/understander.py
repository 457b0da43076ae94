"""Reads one message with rules alone."""

import re

from scenarist.dialog.format.scenario import CANCEL, END, Scenario
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.language.understanding import Situation, Understanding
from scenarist.dialog.language.values import read_value


class Understander:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario

    def read(self, text: str, situation: Situation) -> Understanding:
        if re.search(r"취소할|\bcancel\b", text.lower()):
            return Understanding(intent=CANCEL)
        if re.search(r"종료할|그만할|\b(goodbye|bye)\b", text.lower()):
            return Understanding(intent=END)
        if not re.search(r"[가-힣a-zA-Z\d]", text):
            return Understanding(sure=False)
        if text.endswith("?"):
            return Understanding(dialog_act="question", sure=False)
        if situation.asking is None:
            return Understanding(dialog_act="affirm")
        asked = self.scenario.slots[situation.asking]
        names = [situation.asking]
        if asked.value_type == "person_name":
            names += [name for name, slot in self.scenario.slots.items() if slot.value_type == "date"][:1]
        found = Understanding()
        for name in names:
            value = read_value(
                self.scenario.slots[name], text, self.scenario.language, situation.now, situation.context
            )
            if isinstance(value, Refusal):
                found.refused[name] = value
            elif value is not None:
                found.slots[name], found.dialog_act = value, "inform"
        if asked.value_type == "yes_no" and found.slots:
            found.dialog_act = "affirm" if found.slots[situation.asking] == "yes" else "deny"
        return found

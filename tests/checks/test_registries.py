from typing import Literal

import pytest

from scenarist.dialog.actions import ACTIONS
from scenarist.dialog.actions.say import Say
from scenarist.dialog.slot_types import SLOT_TYPES
from scenarist.dialog.slot_types.contacts import Email
from tests.registries import action_example, slot_example


@pytest.mark.parametrize(
    ("declared", "lacks"), [({"examples": ()}, "needs `samples`"), ({"settings": ("domain",)}, "setting “domain”")]
)
def test_a_slot_type_that_declares_too_little_is_told_what_it_lacks(monkeypatch, declared, lacks):
    monkeypatch.setitem(SLOT_TYPES, "email", type("Bare", (Email,), declared))
    with pytest.raises(AssertionError, match=lacks):
        slot_example.__wrapped__("email")


def test_so_is_an_action(monkeypatch):
    class Sign(Say):
        type: Literal["sign"]
        key: bytes

    monkeypatch.setitem(ACTIONS, "sign", Sign)
    with pytest.raises(AssertionError, match=r"Sign\.key has no mark"):
        action_example("sign", {}, lambda values: values[0], lambda kind: "text")

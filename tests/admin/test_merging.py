"""Two authors' changes to one assistant."""

from hypothesis import given
from hypothesis import strategies as st

from scenarist.dialog.editing.merge import merge
from scenarist.dialog.format.files import write_document
from tests.admin.documents import edited, helper

BASE = helper("loans", "cards", context={"limit": 1, "plan": {"a": 1, "b": 1}}, remember=["limit"])
words = st.sampled_from(["a", "b", "c"])
assistants = st.builds(
    helper,
    greeting=words,
    context=st.dictionaries(words, st.sampled_from([1, True, None, [], {}, {"a": 1}])),
    remember=st.lists(words, max_size=3),
    scenarios=st.lists(st.fixed_dictionaries({"scenario": words, "examples": st.lists(words, max_size=3)}), max_size=3),
)


def test_changes_to_different_things_are_all_kept():
    def mine(data):
        data["scenarios"].reverse()
        data["scenarios"][1]["examples"].append("lend me money")
        data["context"]["mine"] = 1
        data["greeting"] = "Welcome."

    def theirs(data):
        data["scenarios"][0]["examples"] = ["a loan, please"]
        data["scenarios"].append({"scenario": "savings"})
        del data["context"]["limit"], data["remember"]

    merged, clashes = merge(BASE, edited(BASE, mine), edited(BASE, theirs), "en")
    assert [(each.scenario, each.examples) for each in merged.scenarios] == [
        ("cards", ["I want cards"]),
        ("loans", ["a loan, please", "lend me money"]),
        ("savings", []),
    ]
    assert (merged.greeting, list(merged.context), merged.remember, clashes) == ("Welcome.", ["plan", "mine"], [], [])


def test_where_both_changed_one_thing_mine_stands_and_is_named():
    mine = helper("cards", context={"limit": 2, "plan": {"a": 2, "b": 1}}, remember=["limit"])
    theirs = edited(BASE, lambda data: data["context"].update(limit=2, plan={"a": 1, "b": 3}))
    theirs = edited(theirs, lambda data: data["scenarios"][0].update(description="Borrow"))
    merged, clashes = merge(BASE, mine, theirs, "en")
    assert merged == mine
    assert [(each.path[:2], each.kind) for each in clashes] == [
        (("context", "plan"), "changed"),
        (("scenarios", 0), "removed"),
    ]


def test_with_no_common_draft_nothing_is_dropped_unsaid():
    merged, clashes = merge(None, helper("loans", name="Mine"), helper("cards", name="Theirs"), "en")
    assert [each.scenario for each in merged.scenarios] == ["cards", "loans"]
    assert list(map(str, clashes)) == ["Name: Theirs → Mine"]


@given(assistants, assistants)
def test_one_sided_or_equal_changes_come_through_exactly(base, changed):
    for mine, theirs in ((changed, base), (base, changed), (changed, changed)):
        merged, clashes = merge(base, mine, theirs, "en")
        assert (write_document(merged), clashes) == (write_document(changed), [])

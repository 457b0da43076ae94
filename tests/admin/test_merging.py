"""Two authors' changes to one assistant or scenario."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenarist.dialog.editing.merge import merge
from scenarist.dialog.editing.rename import rename_choice, rename_node, rename_slot
from scenarist.dialog.format.files import from_json, to_json, write_document
from tests.admin.documents import edited, helper
from tests.strategies import scenarios
from tests.studio.documents import compare, loans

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

    merged, conflicts, _ = merge(BASE, edited(BASE, mine), edited(BASE, theirs), "en")
    assert [(each.scenario, each.examples) for each in merged.scenarios] == [
        ("cards", ["I want cards"]),
        ("loans", ["a loan, please", "lend me money"]),
        ("savings", []),
    ]
    assert (merged.greeting, list(merged.context), merged.remember, conflicts) == ("Welcome.", ["plan", "mine"], [], [])


def test_where_both_changed_one_thing_mine_stands_and_is_named():
    mine = helper("cards", context={"limit": 2, "plan": {"a": 2, "b": 1}}, remember=["limit"])
    theirs = edited(BASE, lambda data: data["context"].update(limit=2, plan={"a": 1, "b": 3}))
    theirs = edited(theirs, lambda data: data["scenarios"][0].update(description="Borrow"))
    merged, conflicts, _ = merge(BASE, mine, theirs, "en")
    assert merged == mine
    assert [(each.path[:2], each.kind) for each in conflicts] == [
        (("context", "plan"), "changed"),
        (("scenarios", 0), "removed"),
    ]


@settings(max_examples=60)
@given(st.tuples(assistants, assistants) | st.tuples(scenarios(), scenarios()))
def test_one_sided_or_equal_changes_come_through_exactly(documents):
    base, changed = documents
    for mine, theirs in ((changed, base), (base, changed), (changed, changed)):
        merged, conflicts, _ = merge(base, mine, theirs, "en")
        assert (write_document(merged), conflicts) == (write_document(changed), [])


@pytest.mark.parametrize(
    "case",  # base, mine, theirs and the result, with "!" for a conflict. A capital is a rule with another target
    [
        "abc Abc abC AbC",
        "abc cba aBc cBa",
        "abc abcd abC abCd",
        "abc bc abcd bcd",
        "abc xabc ab xab",
        "abc abcd abce abced",
        "abc abcd abcd abcd",
        "abc cab Abc cAb",
        "abc ac aBc ac!",
        "abc cab bac cab!",
    ],
)
def test_rules_are_merged_one_by_one(case):
    def with_rules(letters):
        rules = [{"name": each.lower(), "condition": {"all": []}, "target": each} for each in letters]
        return from_json(loans() | {"global_transitions": rules})

    *sides, expected = case.split()
    merged, conflicts, _ = merge(*map(with_rules, sides), "en")
    assert "".join(each.target for each in merged.global_transitions) + "!" * bool(conflicts) == expected


def test_two_new_names_for_one_node_conflict():
    base = from_json(loans())
    mine = rename_node(base, "no", "mine")
    merged, conflicts, _ = merge(base, mine, rename_node(base, "no", "theirs"), "en")
    assert (merged, [(each.before, each.after) for each in conflicts]) == (mine, [("theirs", "mine")])


def test_a_slot_that_was_deleted_is_not_taken_for_the_one_added_next():
    base = from_json(loans())
    mine = edited(base, lambda data: data["nodes"]["no"].update(message="No {{ slots.plan }}."))
    without = edited(base, lambda data: data["slots"].pop("plan"))
    theirs = edited(without, lambda data: data["slots"].update(town={}))
    assert merge(base, mine, theirs, "en", [to_json(without)]).document.nodes["no"] == mine.nodes["no"]


def rule(data, index):
    return next(each for each in data["nodes"]["decide"]["next_nodes"] if each.get("name") == ["enough", "gold"][index])


# No two of these touch the same thing.
INDEPENDENT = [
    lambda data: rule(data, 0)["condition"].update(value=4000),
    lambda data: rule(data, 0).update(clear=["income"]),
    lambda data: rule(data, 1).update(target="yes"),
    lambda data: data["nodes"]["decide"]["next_nodes"].insert(
        0, {"condition": compare("slots.income", "equals", 0), "target": "no"}
    ),
    lambda data: data["nodes"]["decide"].update(default_next="yes"),
    lambda data: data["nodes"]["ask"]["collect_slots"].remove("plan"),
    lambda data: data["nodes"]["ask"]["collect_slots"].insert(0, "town"),
    lambda data: data["nodes"]["no"].update(message="No to {{ slots.income }}."),
    lambda data: data["nodes"]["no"].update(label="Declined"),
    lambda data: data.update(nodes={"extra": {"default_next": "no"}} | data["nodes"]),
    lambda data: data["slots"]["income"].update(max=9000),
    lambda data: data["slots"]["plan"]["values"].append("Silver"),
    lambda data: data["slots"]["plan"]["values"][1].update(label="Golden"),
    lambda data: data.update(context={"branch": "north"}),
]
RENAMES = [(rename_slot, "income", "pay"), (rename_node, "no", "never"), (rename_node, "decide", "choose")]


@pytest.mark.parametrize("seed", range(100))
def test_independent_edits_and_renames_give_what_one_author_making_them_all_would(seed):
    chance, base = random.Random(seed), from_json(loans())
    authors = {step: chance.choice(["mine", "theirs", "nobody"]) for step in (*INDEPENDENT, *RENAMES)}

    def saves(*who):
        drafts = [base]
        for step in (step for step, author in authors.items() if author in who):
            drafts.append(step[0](drafts[-1], *step[1:]) if step in RENAMES else edited(drafts[-1], step))
        return drafts

    *between, theirs = saves("theirs")
    merged, conflicts, _ = merge(base, saves("mine")[-1], theirs, "en", [*map(to_json, between[1:])])
    assert (write_document(merged), conflicts) == (write_document(saves("mine", "theirs")[-1]), [])


def with_rule_on(document, value):
    return edited(
        document,
        lambda data: data.update(
            global_transitions=[{"condition": compare("slots.plan", "equals", value), "target": "no"}]
        ),
    )


@pytest.mark.parametrize(("old", "new"), [("Basic", "Starter"), ("gold", "premium")])
def test_a_renamed_choice_is_followed_into_the_other_authors_new_rule(old, new):
    base = from_json(loans())
    renamed, ruled = rename_choice(base, "plan", old, new), with_rule_on(base, old)
    for sides in ((renamed, ruled), (ruled, renamed)):
        assert merge(base, *sides, "en")[:2] == (with_rule_on(renamed, new), [])


@pytest.mark.parametrize("values", [["a", "b", "x"], ["b", "c", "x"], ["a", "c", "x"]])
def test_a_choice_that_was_removed_is_not_taken_for_one_that_was_added(values):
    base, theirs = (
        from_json(loans() | {"slots": {"plan": {"value_type": "enum", "values": each}}})
        for each in (["a", "b", "c"], values)
    )
    mine = with_rule_on(base, *{"a", "b", "c"} - set(values))
    assert merge(base, mine, theirs, "en").document.global_transitions == mine.global_transitions

"""Small documents for these tests."""

from scenarist.dialog.format.files import from_json, to_json


def loans(threshold=3500, **keys):
    gold = {"field": "slots.income", "operator": "at_least", "value": threshold}
    return from_json(
        {
            "slug": "loans",
            "name": "Loans",
            "entry_node": "ask",
            "slots": {"income": {"label": "Annual income", "value_type": "integer"}},
            "nodes": {
                "ask": {
                    "label": "Screening",
                    "collect_slots": ["income"],
                    "next_nodes": [{"name": "Gold card", "condition": gold, "target": "gold"}],
                    "default_next": "basic",
                },
                "gold": {"label": "Gold", "message": "Gold, with {{ slots.income }}.", "terminal": True},
                "basic": {"label": "Basic", "message": "Basic.", "terminal": True},
            },
            "tests": [{"name": "a good income", "steps": [{"slots": {"income": 4500}, "expect": {"node": "gold"}}]}],
        }
        | keys
    )


def helper(*slugs, **keys):
    listed = [{"scenario": slug, "examples": [f"I want {slug}"]} for slug in slugs]
    return from_json({"slug": "helper", "name": "Helper", "greeting": "Hello.", "scenarios": listed} | keys)


def chain(length):
    nodes = {
        f"n{index}": {
            "message": f"Step {index}",
            "next_nodes": [{"condition": {"field": "slots.x", "operator": "equals", "value": index}, "target": "last"}],
            "default_next": f"n{index + 1}" if index + 2 < length else "last",
        }
        for index in range(length - 1)
    }
    nodes["last"] = {"terminal": True}
    return from_json({"slug": "chain", "entry_node": "n0", "slots": {"x": {"value_type": "integer"}}, "nodes": nodes})


def edited(document, edit):
    data = to_json(document)
    edit(data)
    return from_json(data)

def loans():
    return {
        "slug": "loans",
        "name": "Loans",
        "entry_node": "ask",
        "slots": {
            "income": {"label": "Income", "value_type": "integer", "min": 0},
            "plan": {"label": "Plan", "value_type": "enum", "values": ["Basic", {"value": "gold", "label": "Gold"}]},
        },
        "nodes": {
            "ask": {"label": "Ask", "message": "Hello.", "collect_slots": ["income", "plan"], "default_next": "decide"},
            "decide": {
                "label": "Decide",
                "next_nodes": [
                    {"name": "enough", "condition": compare("slots.income", "at_least", 3500), "target": "yes"},
                    {"name": "gold", "condition": compare("slots.plan", "equals", "gold"), "target": "no"},
                ],
                "default_next": "no",
            },
            "yes": {"label": "Approved", "message": "Yes to {{ slots.income }}.", "terminal": True},
            "no": {"label": "Refused", "message": "No.", "terminal": True},
        },
    }


def compare(field, operator, value):
    return {"field": field, "operator": operator, "value": value}


def approval():
    return {"name": "just enough", "steps": [{"slots": {"income": 3500, "plan": "Basic"}, "expect": {"node": "yes"}}]}

"""Small scenarios for these tests, and answers to them in which every personal value is easy to spot."""

from scenarios_app.drafts import load_draft, save_draft
from scenarios_app.imports import import_document
from scenarist.dialog.format.files import from_json

NAME, INCOME, USER = "Zebulon Quixote", 3417, "user-kestrel-77"
TERMS = "You pay 9% a year."
APPLICANT = [NAME, str(INCOME), "gold", "yes"]


def when(field, operator, value):
    return {"field": field, "operator": operator, "value": value}


def loan(limit=3500, **keys):
    return {
        "slug": "loan",
        "name": "Loan",
        "entry_node": "ask",
        "slots": {
            "name": {"label": "Name", "value_type": "person_name"},
            "income": {"label": "Income", "value_type": "integer", "sensitive": True, "max": 90_000},
            "plan": {"label": "Plan", "value_type": "enum", "values": ["gold", "basic"]},
            "agreed": {"label": "Terms", "value_type": "yes_no", "question": "Do you agree, {{ slots.name }}?"},
        },
        "intents": {"ask_rate": {"examples": ["what is the interest rate"], "answer": "It is 9%."}},
        "nodes": {
            "ask": {"label": "Details", "collect_slots": ["name", "income", "plan"], "default_next": "terms"},
            "terms": {
                "label": "Consent",
                "message": TERMS,
                "collect_slots": ["agreed"],
                "next_nodes": [
                    {"name": "Declined", "condition": when("slots.agreed", "equals", "no"), "target": "left"},
                    {"name": "Too little", "condition": when("slots.income", "less_than", limit), "target": "no"},
                ],
                "default_next": "yes",
            },
            "yes": {"label": "Approved", "message": "Welcome, {{ slots.name }}.", "terminal": True},
            "no": {"label": "Rejected", "message": "{{ slots.income }} is too little.", "terminal": True},
            "left": {"label": "Left", "message": "Goodbye.", "terminal": True},
        },
        "global_transitions": [{"condition": when("nlu.intent", "equals", "user_wants_to_cancel"), "target": "left"}],
    } | keys


def note():
    """Says back any text, until it is told "enough"."""
    again = {"condition": when("slots.note", "not_equals", "enough"), "target": "echo"}
    return {
        "slug": "note",
        "entry_node": "ask",
        "slots": {"note": {}},
        "nodes": {
            "ask": {"collect_slots": ["note"], "next_nodes": [again], "default_next": "end"},
            "echo": {
                "message": "{{ slots.note }}",
                "actions": [{"type": "goto", "target": "ask", "clear": ["note"]}],
            },
            "end": {"terminal": True},
        },
    }


def desk():
    members = [
        {"scenario": "loan", "examples": ["I want to apply for a loan"]},
        {"scenario": "note", "examples": ["leave a note"]},
    ]
    return {"slug": "desk", "name": "Desk", "scenarios": members}


def publish(*documents):
    """Returns the last one's row."""
    for document in documents:
        imported = import_document(from_json(document), None, publish=True)
        assert imported.revision, imported.problems
    return imported.draft.row


def edit(row, document):
    return save_draft(row, from_json(document), load_draft(row).version, None)

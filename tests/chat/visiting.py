"""A scenario with a handoff, and a visitor who makes the chat page's calls."""

import hmac
import time
from uuid import UUID, uuid4

from django.test import Client


def help_desk(slug="help_desk", timeout_seconds=300):
    topics = [{"value": "sku-991", "label": "Billing"}, {"value": "sku-992", "label": "Cancel"}]
    return {
        "slug": slug,
        "name": "Help desk",
        "entry_node": "ask",
        "context": {"margin": "secret-context"},
        "slots": {
            "name": {"value_type": "person_name", "question": "What is your name?", "sensitive": True},
            "topic": {"value_type": "enum", "question": "What is it about?", "values": topics},
            "agrees": {"value_type": "yes_no", "question": "May we keep your details?"},
            "wants_person": {"value_type": "yes_no", "question": "Shall I find a person?"},
            "risk": {},
        },
        "nodes": {
            "ask": {
                "collect_slots": ["name", "topic", "agrees", "wants_person"],
                "params": {"max_turns": 20},
                "actions": [{"type": "set", "field": "slots.risk", "value": "secret-slot"}],
                "default_next": "person",
            },
            "person": {
                "label": "Ask a person",
                "actions": [{"type": "handoff", "timeout_seconds": timeout_seconds}],
                "default_next": "bye",
            },
            "bye": {"message": "Goodbye, {{ slots.name }}.", "terminal": True},
        },
    }


def signed(secret, user_id, seconds=3600):
    """As docs/web-chat.md tells a site to."""
    expires = int(time.time()) + seconds
    signature = hmac.new(secret.encode(), f"{expires}.{user_id}".encode(), "sha256").hexdigest()
    return f"{expires}.{signature}.{user_id}"


class Visitor:
    def __init__(self, link, **environ):
        self.url, self.client, self.turns = link.get_absolute_url(), Client(**environ), []

    def post(self, path, body, key=None):
        headers = {"Idempotency-Key": key or uuid4().hex}
        return self.client.post(self.url + path, body, "application/json", headers=headers)

    def open(self, **body):
        response = self.post("sessions/", body)
        assert response.status_code == 200, response.content
        token, self.turns = response.json()["token"], response.json()["turns"]
        self.session = UUID(token.partition(".")[0])
        self.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token}"
        return self

    @property
    def last(self):
        return self.turns[-1]["turn"]

    def send(self, key=None, **body):
        return self.post(f"messages/?after={self.last}", {"seen": self.last} | body, key)

    def say(self, *said):
        """Each is a text, or a button's position."""
        for each in said:
            response = self.send(**{"text" if isinstance(each, str) else "button": each})
            assert response.status_code == 200, response.content
            self.turns += response.json()["turns"]
        return self

    def ask_for_a_person(self):
        assert self.say("Ada Lovelace", 0, 0, 0).turns[-1]["status"] == "handed_off"
        return self

    def poll(self, after=0, wait=0):
        return self.client.get(f"{self.url}turns/", {"after": after, "wait": wait})

    def heard(self):
        return [message["text"] for turn in self.poll().json()["turns"] for message in turn["messages"]]


def code(response):
    return response.status_code, response.json()["errors"][0]["code"]

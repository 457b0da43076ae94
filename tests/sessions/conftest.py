import pytest

from scenarios_app.imports import import_document
from scenarios_app.models import ApiKey, Endpoint
from scenarist.dialog.format.files import from_json
from tests.receiver import Receiver


class Api:
    """The chat API through Django's test client, with a real worker in this process."""

    def __init__(self, client):
        key = ApiKey(name="tests")
        self.client, self.headers = client, {"Authorization": f"Bearer {key.generate()}"}
        key.save()

    def publish(self, *documents):
        for document in documents:
            import_document(from_json(document), None, publish=True)

    def register(self, receiver, name, seconds=5):
        exec(receiver.registration(name, seconds), {"Endpoint": Endpoint})

    def post(self, path, headers=None, **body):
        return self.client.post(f"/api/v1/{path}", body, "application/json", headers=self.headers | (headers or {}))

    def open(self, **body):
        return self.post("sessions/", **body).json()

    def send(self, turn, **body):
        return self.post(f"sessions/{turn['session_id']}/messages/", **body).json()

    def get(self, turn, path=""):
        return self.client.get(f"/api/v1/sessions/{turn['session_id']}/{path}", headers=self.headers).json()


@pytest.fixture
def api(client, worker):
    return Api(client)


@pytest.fixture
def receiver():
    with Receiver() as started:
        yield started

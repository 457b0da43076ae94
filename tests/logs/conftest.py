import pytest

from tests.admin.conftest import member  # noqa: F401
from tests.logs import documents
from tests.logs.reading import at
from tests.logs.writing import logged


@pytest.fixture
def loan(db):
    return documents.publish(documents.loan())


@pytest.fixture
def rejected(loan):
    return logged("loan", *documents.APPLICANT, user_id=documents.USER)


@pytest.fixture
def as_role(client, member):  # noqa: F811
    def log_in(role):
        client.force_login(member(role), "django.contrib.auth.backends.ModelBackend")
        return client

    return log_in


@pytest.fixture
def revealed(as_role):
    client = as_role("Auditor")

    def show(log, query="", **headers):
        client.post(at("reveal", log))
        return client.get(at("session", log) + query, headers=headers)

    return show

import json

import pytest
from django.conf import settings
from django.contrib.auth.models import Group, User

from scenarios_app.imports import import_document
from scenarist.dialog.format.files import from_json

PASSWORD = "correct horse battery"


@pytest.fixture
def card():
    return from_json(json.loads((settings.EXAMPLES / "card_issuance.json").read_text()))


@pytest.fixture
def member(db):
    """Makes a user who has one role, or none."""

    def make(role, username=None):
        user = User.objects.create_user(username or (role or "nobody").lower(), password=PASSWORD, is_staff=True)
        if role == "Administrator":
            User.objects.filter(pk=user.pk).update(is_superuser=True)
        elif role:
            user.groups.add(Group.objects.get(name=role))
        return user

    return make


@pytest.fixture
def published(db):
    """The row of a small scenario, live as revision 1."""
    from tests.admin.documents import loans

    return import_document(loans(), None, publish=True).draft.row

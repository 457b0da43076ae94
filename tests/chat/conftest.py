import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from scenarios_app.imports import import_document
from scenarist.dialog.format.files import from_json
from sessions_app.webchat.activation import switch_on
from tests.chat.visiting import Visitor, help_desk


@pytest.fixture
def row(worker):
    return import_document(from_json(help_desk()), None, publish=True).draft.row


@pytest.fixture
def link(row):
    return switch_on(row)


@pytest.fixture
def visitor(link):
    return Visitor(link).open()


@pytest.fixture
def staff(transactional_db):
    """Makes a client that is logged in with one role."""

    def make(role, name=None):
        user = User.objects.create_user(name or role.lower(), is_staff=True, is_superuser=role == "Administrator")
        user.groups.set(Group.objects.filter(name=role))
        client = Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    return make


@pytest.fixture
def errors():
    """What the consoles showed. A test that expects some takes them out."""
    yield (shown := [])
    assert shown == []


@pytest.fixture
def visit(browser, errors):
    contexts = []

    def new_page(url=None, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("dialog", lambda dialog: dialog.accept())
        if url:
            page.goto(url)
        return page

    yield new_page
    for context in contexts:
        context.close()

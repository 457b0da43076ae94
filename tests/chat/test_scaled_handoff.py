"""A handoff on PostgreSQL with Redis. The visitor and the operators reach different web processes."""

import json

import pytest
from playwright.sync_api import expect

from tests.chat.browsing import TO_A_PERSON, bubbles, log_in, prepare, row_of, say, take, write
from tests.chat.visiting import help_desk
from tests.servers import eventually, free_port, is_listening, kill


@pytest.fixture(scope="module")
def link(scaled_server):
    expect.set_options(timeout=20_000)
    return prepare(scaled_server, help_desk("scaled_desk"))["scaled_desk"]


@pytest.fixture(scope="module")
def queue_url(scaled_server):
    web = scaled_server.spawn("--only", "web", "--port", port := free_port())
    try:
        eventually(lambda: is_listening(port), 120)
        yield f"http://127.0.0.1:{port}/admin/handoffs/"
    finally:
        kill(web)


def test_both_write_at_once_and_see_what_the_log_has(scaled_server, link, queue_url, visit):
    say(visitor := visit(link), *TO_A_PERSON)
    take(visitor, operator := log_in(visit(), queue_url, "chat_operator"))
    session = operator.url.split("/")[-2]
    for number in range(5):
        write(visitor, f"Question {number}")
        write(operator, f"Answer {number}")
    for page in (visitor, operator):
        expect(bubbles(page).filter(has_text="Question")).to_have_count(5)
        expect(bubbles(page).filter(has_text="Answer")).to_have_count(5)
        expect(page.locator(".chat-typing")).to_have_attribute("hidden", "")
    shown = [bubbles(page).all_inner_texts()[-10:] for page in (visitor, operator)]
    operator.get_by_role("button", name="Hand back").click()
    expect(bubbles(visitor).last).to_have_text("Goodbye, Ada Lovelace.")

    stored = scaled_server.python(f"""
import json
from logs_app.entries import read_events
from logs_app.models import Kind
log = Log.objects.get(uuid="{session}")
inputs = log.entries.filter(kind__in=[Kind.user_message, Kind.operator_action]).order_by("number")
said = [event.message for _, event in read_events(log, inputs) if event.message]
print(json.dumps([said[-10:], log.status, [each.by for each in Access.objects.filter(logs=log)]]))""")
    said, status, readers = json.loads(stored)
    assert shown == [said, said]
    assert (status, readers) == ("completed", ["chat_operator"])


def test_a_visitor_who_starts_again_leaves_the_other_process_too(link, queue_url, visit):
    say(visitor := visit(link), *TO_A_PERSON)
    row = row_of(visitor, log_in(visit(), queue_url, "chat_operator"))
    expect(row).to_be_visible()
    visitor.locator("#restart").click()
    visitor.locator("#confirm-restart").click()
    expect(row).to_have_count(0)

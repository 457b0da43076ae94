"""The second half of a double tap answers nothing. In Chromium, on a real server."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.chat.browsing import PHONE, bubbles, prepare, say

TERMS = "약관에 동의하시나요?"
ORDER = {
    "slug": "chat_taps",
    "language": "ko",
    "entry_node": "ask",
    "slots": {
        "name": {"value_type": "person_name", "question": "안녕하세요.\n" * 40 + "성함을 알려주세요."},
        "delivery": {"value_type": "enum", "values": ["일반배송", "빠른배송"], "question": "어떻게 보내 드릴까요?"},
        "terms": {"value_type": "yes_no", "question": TERMS},
    },
    "nodes": {
        "ask": {"collect_slots": ["name", "delivery", "terms"], "default_next": "done"},
        "done": {"message": "접수했습니다.", "terminal": True},
    },
}


@pytest.fixture(scope="module")
def link(server):
    expect.set_options(timeout=20_000)
    return prepare(server, ORDER)["chat_taps"]


@pytest.fixture(params=["touch", "mouse"])
def page(request, browser, link):
    """At the question before the terms. The log is long enough that each question's buttons come in the same place."""
    with browser.new_context(**(PHONE if request.param == "touch" else {})) as context:
        page = context.new_page()
        page.clock.install()
        page.goto(link)
        say(page, "홍길동")
        page.tap_at = page.touchscreen.tap if request.param == "touch" else page.mouse.click
        yield page


def spot(page, label):
    button = page.get_by_role("button", name=label, exact=True)
    expect(button).to_be_enabled()
    box = button.bounding_box()
    return box["x"] + 15, box["y"] + box["height"] / 2


def stop_the_clock(page):
    """So that a slow machine does not turn a double tap into two."""
    page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=5))


@pytest.mark.parametrize("gap", [120, 250])
def test_a_double_tap_gives_no_consent_and_says_so(page, gap):
    place = spot(page, "일반배송")
    stop_the_clock(page)
    page.tap_at(*place)
    expect(bubbles(page).last).to_have_text(TERMS)
    for _ in range(5):  # however long the tapping goes on
        page.clock.run_for(gap)
        page.tap_at(*place)
    assert bubbles(page, "user").all_inner_texts() == ["홍길동", "일반배송"]
    expect(page.get_by_role("status").filter(has_text="네")).to_contain_text("다시 눌러")
    page.clock.run_for(500)
    page.tap_at(*place)
    expect(bubbles(page).last).to_have_text("접수했습니다.")
    expect(page.get_by_text("다시 눌러")).to_have_count(0)
    page.locator("#again").click(force=True)
    expect(bubbles(page, "user")).to_have_text(["홍길동", "일반배송", "네"])


def test_enter_pressed_twice_or_held_sends_nothing_more(page):
    page.get_by_role("textbox").fill("네")
    spot(page, "일반배송")
    page.get_by_role("button", name="일반배송").focus()
    stop_the_clock(page)
    page.keyboard.press("Enter")
    page.keyboard.down("Enter")
    expect(bubbles(page).last).to_have_text(TERMS)
    page.clock.run_for(500)
    spot(page, "네")
    page.keyboard.down("Enter")  # the key repeats
    page.keyboard.up("Enter")
    assert bubbles(page, "user").all_inner_texts() == ["홍길동", "일반배송"]
    page.keyboard.press("Enter")
    expect(bubbles(page).last).to_have_text("접수했습니다.")

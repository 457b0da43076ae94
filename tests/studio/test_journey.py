"""From a blank page to a published scenario and back, as a product manager would go."""

import json
import re

from django.conf import settings
from playwright.sync_api import expect

from tests.studio.workspace import Workspace, control, fill, press


def test_build_try_publish_change_and_roll_back(visit, server):
    page = visit()
    studio = Workspace(page)
    page.goto(f"{server.url}/admin/scenarios_app/scenario/")
    page.get_by_role("link", name="New scenario").click()
    page.get_by_label("Name", exact=True).fill("Party booking")
    press(page, "Create")

    studio.node("Welcome").click()
    studio.add_after("Party size", "Let me find you a table.")
    press(studio.panel, "New slot")
    studio.complete({"Label": "Guests", "Kind of value": "Whole number", "Question": "How many guests?"})
    studio.add_after("Check", "")
    studio.add_after("Booked", "Booked for ")
    control(studio.panel, "Message").press("End")
    press(studio.panel, "Insert a value")
    studio.pick("Guests")
    page.keyboard.type(" people.")
    fill(studio.panel, {"What happens next": "Finish the conversation"})
    press(studio.graph, "Add node")
    studio.complete({"Label": "Call us", "Message": "Please call us.", "The conversation ends here": True})
    studio.drag("Check", "Call us")
    fill(studio.rule(1), {"Field": "Guests", "Comparison": "is more than", "Value": "12"})
    studio.save()
    expect(studio.graph.get_by_text("1. Guests > 12").last).to_be_visible()
    studio.show("Problems")
    expect(studio.tab.get_by_text("No problems")).to_be_visible()

    studio.show("Test chat")
    expect(studio.log).to_contain_text("How many guests?")
    studio.say("we are 14")
    expect(studio.log).to_contain_text("Please call us.")
    expect(studio.log).to_contain_text("14 > 12")
    expect(studio.node("Call us")).to_have_class(re.compile("current"))
    expect(studio.node("Booked")).not_to_have_class(re.compile("lit"))

    def publish():
        press(page, "Publish")
        expect(page.get_by_text("Live as revision")).to_be_visible()

    def reply_to(text):
        return server.send(server.open(scenario="party_booking"), text=text)["messages"][-1]["text"]

    page.get_by_role("link", name="Review and publish").click()
    publish()
    assert (reply_to("14"), reply_to("4")) == ("Please call us.", "Booked for 4 people.")

    studio.graph.get_by_text("1. Guests > 12").last.click()
    fill(studio.rule(1), {"Value": "20"})
    page.get_by_role("link", name="Review and publish").click()
    expect(page.get_by_role("row").or_(page.get_by_role("listitem")).filter(has_text="Guests")).to_contain_text(
        re.compile(r"12.*20", re.DOTALL)
    )
    publish()
    assert reply_to("14") == "Booked for 14 people."

    page.get_by_role("link", name="History").click()
    page.get_by_role("row", name=re.compile("^Revision 1")).get_by_role("link", name="Restore").click()
    press(page, "Restore and publish…")
    publish()
    assert reply_to("14") == "Please call us."


def test_the_gold_threshold_is_changed_and_published_in_eight_clicks(visit, upload, server):
    slug, _ = upload(json.loads((settings.EXAMPLES / "card_issuance.json").read_text()), publish=True)
    page = visit()
    studio = Workspace(page)
    clicks = []
    page.expose_function("clicked", lambda: clicks.append(1))
    page.add_init_script("addEventListener('pointerdown', () => clicked(), true)")
    page.goto(f"{server.url}/admin/scenarios_app/scenario/?q={slug}")

    page.get_by_role("link", name=slug).first.click()
    gold = studio.graph.get_by_text("3. 골드카드 기준 충족", exact=True)
    gold.wait_for()  # a scroll before the graph is drawn would be lost
    studio.graph.hover()
    page.mouse.wheel(0, 600)
    gold.click()
    control(studio.rule(3), "Value").nth(1).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("3,999")
    press(studio.rule(3), "Move it to 4,000")  # in the rule that refuses
    page.get_by_role("link", name="Review and publish").click()
    expect(page.get_by_text("3,999").first).to_be_visible()
    press(page, "Accept the new result")  # a kept test has an applicant with 3,500
    press(page, "Publish")
    expect(page.get_by_text("Live as revision 2")).to_be_visible()
    assert len(clicks) <= 8

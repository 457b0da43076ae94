"""The workspace as an author uses it: by visible labels."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.servers import eventually


class Workspace:
    def __init__(self, page, export=None):
        self.page, self.export = page, export
        self.panel = page.get_by_role("complementary", name="Editor")
        self.graph = page.get_by_role("main", name="Graph")
        self.dialog = page.get_by_role("dialog")
        self.tab = page.get_by_role("tabpanel")
        self.log = page.get_by_role("log")
        self.saved = self.panel.get_by_text("Saved", exact=True)

    def node(self, label):
        return self.graph.get_by_role("button", name=label, exact=True)

    def open(self, label):
        self.show("Outline")
        press(self.tab, label)
        expect(self.panel.get_by_role("heading", level=2)).to_have_text(label)

    def show(self, tab):
        self.page.get_by_role("tab", name=tab).click()

    def rule(self, number):
        return self.panel.get_by_role("group", name=f"Rule {number}", exact=True)

    def unfold(self, card):
        card.get_by_role("button", expanded=False).click()
        return card

    def save(self):
        press(self.panel, "Save")
        expect(self.saved).to_be_visible()

    def pick(self, item):
        self.page.get_by_role("menuitem", name=item, exact=True).click()

    def add_after(self, label, message):
        press(self.panel, "Add a node after this one")
        self.complete({"Label": label, "Message": message})
        expect(self.panel.get_by_role("heading", name=label)).to_be_visible()

    def complete(self, fields, button="Add"):
        fill(self.dialog, fields)
        press(self.dialog, button)
        expect(self.dialog).to_have_count(0)

    def drag(self, source, target):
        press(self.graph, "Show the whole graph")
        self.node(source).drag_to(self.node(target))

    def say(self, text):
        self.tab.get_by_placeholder("Type a message").fill(text)
        self.page.keyboard.press("Enter")

    @contextmanager
    def holding_back(self, address, act):
        """The request that `act` makes reaches the server only when the block ends."""
        held = []
        self.page.route(address, lambda route: held.append(route), times=1)
        act()
        eventually(lambda: self.page.evaluate("true") and held)  # Playwright calls handlers only while it is used
        yield
        held[0].continue_()

    def change_elsewhere(self, section, name, new_name="", **values):
        """As if from another tab, on a draft that is as it was uploaded."""
        fields = {"version": 1, "section": section, "name": name, "new_name": new_name, "values": json.dumps(values)}
        token = {"X-CSRFToken": self.page.locator("#studio").get_attribute("data-token")}
        assert self.page.request.post(f"{self.page.url}edit/change/", form=fields, headers=token).ok


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def control(scope, label):
    """By role, since a group may have the same label as the one control in it."""
    named = {"name": label, "exact": True}
    return (
        scope.get_by_role("textbox", **named)
        .or_(scope.get_by_role("combobox", **named))
        .or_(scope.get_by_role("checkbox", name=label))
    )


def fill(scope, fields):
    """Where several controls have one label, the last."""
    for label, value in fields.items():
        field = control(scope, label).last
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(value)

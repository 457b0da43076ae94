"""Any form of the admin, sent twice or after the login has expired."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from scenarios_app.models import ApiKey, Scenario
from tests.admin import test_browser
from tests.admin.conftest import PASSWORD
from tests.admin.test_browser import click

visit, _orm_beside_playwright = test_browser.visit, test_browser._orm_beside_playwright


@pytest.mark.parametrize(("model", "button"), [(Scenario, "Create"), (ApiKey, "Save")])
def test_of_two_quick_submissions_only_the_first_goes(visit, model, button):
    page = visit("Administrator", reverse(f"admin:scenarios_app_{model._meta.model_name}_add"))
    page.locator("[name=name]").fill("Kiosk")
    submit = "new SubmitEvent('submit', {bubbles: true, cancelable: true})"
    twice = f"button => [1, 2].map(() => button.form.dispatchEvent({submit}))"
    assert page.get_by_role("button", name=button, exact=True).evaluate(twice) == [True, False]


def test_a_new_scenarios_form_that_arrives_twice_makes_one(visit):
    page = visit("Author", reverse("admin:scenarios_app_scenario_add"))
    for count in (1, 2):
        page.reload()
        page.locator("[name=name]").fill("Kiosk")
        form = page.locator("form.new").evaluate("form => Object.fromEntries(new FormData(form))")
        assert len({page.request.post(page.url, form=form).url for _ in range(2)}) == 1
        assert Scenario.objects.count() == count


def test_a_form_outlasts_its_login(visit):
    page = visit("Administrator", reverse("admin:scenarios_app_apikey_add"))
    page.locator("[name=name]").fill("Kiosk")
    page.context.clear_cookies(name="sessionid")
    click(page, "Save")
    with page.context.expect_page() as opened:
        page.get_by_role("alert").filter(has_text="You have been logged out").get_by_role("link").click()
    opened.value.locator("[name=username]").fill("administrator")
    opened.value.locator("[name=password]").fill(PASSWORD)
    opened.value.keyboard.press("Enter")
    opened.value.wait_for_url("/admin/")
    click(page, "Save")
    expect(page.get_by_text("Authorization: Bearer")).to_be_visible()
    assert ApiKey.objects.get().name == "Kiosk"


@pytest.mark.parametrize("verb", ["GET", "POST"])
def test_a_part_of_a_page_is_never_replaced_by_the_login_page(visit, verb):
    page = visit("Author")
    page.context.clear_cookies(name="sessionid")
    page.evaluate("verb => htmx.ajax(verb, '/admin/', '#content')", verb)
    expect(page.get_by_text("You have been logged out")).to_be_visible()
    expect(page.locator("[name=password]")).to_have_count(0)

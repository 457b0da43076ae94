"""How long the workspace takes to open and to save, in Chromium against `serve`, and how many queries that makes.

python -m benchmarks.studio [NODES ...]
"""

import json
import random
import shutil
import statistics
import sys
import tempfile
from typing import Any

RUNS = 5

PREPARE = """
import json
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from scenarios_app.models import Scenario

client = Client(headers={"host": "localhost"})
client.force_login(User.objects.filter(is_superuser=True).first())
found = {}
for row in Scenario.objects.filter(slug__startswith="ladder_"):
    address = f"/admin/studio/{row.pk}/"
    client.get(address)
    with CaptureQueriesContext(connection) as opening:
        assert client.get(address).status_code == 200
    opened = len(opening)
    fields = {"version": row.draft_version, "section": "nodes", "name": "step_0", "values": '{"message": "Hi"}'}
    with CaptureQueriesContext(connection) as saving:
        assert client.post(f"{address}edit/change/", fields).status_code == 200
    found[row.slug] = [address, opened, len(saving)]
print(json.dumps([client.cookies["sessionid"].value, found]))
"""

# Each clock stops once the frame that shows the result has been painted.
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
WATCH_OPENING = f"""
window.opened = new Promise(done => addEventListener("DOMContentLoaded", () => done({PAINTED})));
"""
TIME_SAVE = f"""async () => {{
  const status = document.querySelector(".s-status");
  const start = performance.now();
  const saved = new Promise(done => new MutationObserver(() => status.textContent === "Saved" && done())
    .observe(status, {{childList: true}}));
  status.closest("form").requestSubmit();
  await saved;
  return await {PAINTED} - start;
}}"""


def ladder(size: int) -> dict[str, Any]:
    """Every other node asks a question and branches; the branches rejoin."""
    chance, slots, nodes = random.Random(size), {}, {}
    for index in range(size - 1):
        node: dict[str, Any] = {"label": f"Step {index}", "message": f"This is step {index} of the application."}
        if index % 2 == 0:
            slots[name := f"amount_{index}"] = {"label": f"Amount {index}", "value_type": "integer"}
            condition = {"field": f"slots.{name}", "operator": "at_least", "value": chance.randrange(10_000)}
            target = f"step_{min(size - 1, index + chance.randint(2, 6))}"
            node |= {"collect_slots": [name], "next_nodes": [{"condition": condition, "target": target}]}
        nodes[f"step_{index}"] = node | {"default_next": f"step_{index + 1}"}
    nodes[f"step_{size - 1}"] = {"message": "Done.", "terminal": True}
    return {"slug": f"ladder_{size}", "entry_node": "step_0", "slots": slots, "nodes": nodes}


def measure(browser: Any, url: str, cookie: str) -> dict[str, list[float]]:
    """The first opening has nothing cached in the browser, and no layout in the server."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(120_000)
    context.add_cookies([{"name": "sessionid", "value": cookie, "domain": "127.0.0.1", "path": "/"}])
    page = context.new_page()
    page.add_init_script(WATCH_OPENING)
    times: dict[str, list[float]] = {"open": [], "save text": [], "save route": []}

    def record(name: str, clock: str) -> None:
        times[name].append(page.evaluate(clock))
        page.locator(".s-progress").wait_for(state="detached")  # so that the proofs do not slow the next figure

    for run in range(RUNS):
        page.goto(url)
        record("open", "opened")
        page.locator("#dock").get_by_text("Step 1", exact=True).click()
        panel = page.locator("#editor")
        panel.get_by_label("Message").fill(f"Wording {run}")
        record("save text", TIME_SAVE)
        panel.get_by_label("What happens next").select_option(label=f"Step {run + 3}")  # needs a new layout
        record("save route", TIME_SAVE)
    context.close()
    return times


def main(sizes: list[int]) -> None:
    from playwright.sync_api import sync_playwright

    from tests.servers import Server

    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        server = Server(home).start()
        try:
            for size in sizes:
                (file := server.home / "ladder.json").write_text(json.dumps(ladder(size)))
                server.manage("import_scenario", file)
            cookie, found = json.loads(server.python(PREPARE))
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
            print(f"Milliseconds, median of {RUNS}, from the request to the painted page")
            print("nodes  first open    open  save text  save route  queries to open, to save")
            for size in sizes:
                address, opening, saving = found[f"ladder_{size}"]
                times = measure(browser, server.url + address, cookie)
                opened, text, route = map(statistics.median, times.values())
                print(
                    f"{size:5} {times['open'][0]:11.0f} {opened:7.0f} {text:10.0f} {route:11.0f}  {opening}, {saving}"
                )
        finally:
            server.kill()


if __name__ == "__main__":
    main([int(each) for each in sys.argv[1:]] or [20, 200, 2000])

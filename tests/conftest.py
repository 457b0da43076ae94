import shutil

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _forget_rows():
    """Row ids are used again after a test's rollback, so what was cached by id must go."""
    from scenarios_app import catalogs, installation

    for cached in (catalogs.load_revision, catalogs.load_pinned, installation.keys):
        cached.cache_clear()


@pytest.fixture(scope="module")
def browser():
    """Real Chromium. Module scope, because Playwright's event loop upsets Django's ORM in other tests."""
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if program is None:
        pytest.skip("install Chromium (Debian: apt install chromium fonts-noto-cjk)")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])
        yield chromium
        chromium.close()

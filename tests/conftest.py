import gc
import shutil

import pytest
from hypothesis import HealthCheck, settings

from scenarist.site.cli import GC_THRESHOLDS
from tests.servers import NotInstalled, Postgres, Redis, Server

gc.set_threshold(*GC_THRESHOLDS)
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

LONG_FILES = [
    "test_crashes.py",
    "test_agreement.py",
    "installing.py",
    "test_faults.py",
    "test_serve.py",
    "test_browser.py",
]


@pytest.fixture(autouse=True)
def _forget_rows():
    """Row ids are used again after a test's rollback, so what was cached by id must go."""
    from logs_app.dictionaries import dictionary_of
    from scenarios_app import catalogs, installation
    from scenarios_app.api.authentication import _active_key
    from sessions_app.channels.models import _active_channel
    from sessions_app.outbox.rows import _endpoint_of

    for cached in (catalogs.load_revision, catalogs.load_pinned, installation.keys, dictionary_of, _active_key):
        cached.cache_clear()
    _active_channel.cache_clear()
    _endpoint_of.cache_clear()


@pytest.fixture(scope="module")
def playwright():
    """Module scope, because Playwright's event loop upsets Django's ORM in other tests."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    """Real Chromium."""
    # The headless shell comes first because it opens a page in a fraction of the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("install Chromium (Debian: apt install chromium-headless-shell fonts-noto-cjk)")
    chromium = playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])
    yield chromium
    chromium.close()


def _running(program):
    try:
        started = program()
    except NotInstalled as missing:
        pytest.skip(str(missing))
    yield started
    started.close()


@pytest.fixture(scope="session")
def postgres():
    yield from _running(Postgres)


@pytest.fixture(scope="session")
def redis():
    yield from _running(Redis)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """`scenarist serve` as it comes, with the examples published. Tests share it, so they use slugs of their own."""
    started = Server(tmp_path_factory.mktemp("embedded")).start()
    yield started
    started.kill()


@pytest.fixture(scope="session")
def scaled_server(tmp_path_factory, postgres, redis):
    started = Server(
        tmp_path_factory.mktemp("scaled"), DATABASE_URL=postgres.new_database(), BROKER_URL=redis.url
    ).start()
    yield started
    started.kill()


@pytest.fixture(scope="session", params=["server", "scaled_server"], ids=["sqlite", "postgresql"])
def either_server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def _celery_worker():
    from scenarist.site.background import start_worker

    start_worker()


@pytest.fixture
def worker(transactional_db, _celery_worker):
    """A real Celery worker in this process, on the test database. No scheduler runs: call its jobs to see them work."""
    from scenarios_app.installation import keys
    from sessions_app.inbox.claim import wait_for_leased_turns

    keys()
    yield
    wait_for_leased_turns()


def pytest_addoption(parser):
    parser.addoption("--firefox", action="store_true", help="run all of the chat's browser tests in Firefox")
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Long files start first, so that no core idles while the last of them runs."""
    items.sort(key=lambda item: LONG_FILES.index(item.path.name) if item.path.name in LONG_FILES else len(LONG_FILES))


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED

import threading
from io import StringIO

import pytest
from django.core.management import call_command

from sessions_app.channels import activity, listeners
from sessions_app.inbox import capacity
from sessions_app.inbox.process import run_job
from sessions_app.models import Channel
from sessions_app.outbox import attempts
from sessions_app.scheduler import fire_timers, send_deliveries
from tests.channels.telegram import Person, Telegram
from tests.servers import eventually
from tests.sessions.conftest import api as api
from tests.sessions.conftest import receiver as receiver


@pytest.fixture
def telegram(settings):
    with Telegram() as started:
        settings.TELEGRAM_API = started.url
        yield started
    assert [each for bot in started.bots.values() for each in bot.violations] == []


@pytest.fixture
def bot(telegram):
    return telegram.new_bot()


@pytest.fixture
def on_telegram(api, bot, monkeypatch):
    """Publishes documents, and connects the last to the bot. The scheduler's jobs run, more often than in use."""
    monkeypatch.setattr(listeners, "RENEW_EVERY", 0.05)
    monkeypatch.setattr(attempts, "TURN_PAUSES", [0.05] * 5)
    is_over = threading.Event()

    def schedule():
        while not is_over.wait(0.05):
            for job in (listeners.start_listeners, fire_timers, send_deliveries):
                run_job(job)

    def connect(*documents):
        api.publish(*documents)
        monkeypatch.setenv("TELEGRAM_BOT_TOKEN", bot.token)
        call_command("create_channel", "telegram", documents[-1]["slug"], stdout=(printed := StringIO()))
        assert printed.getvalue() == f"https://t.me/test_{bot.id}_bot\n"
        return Person(bot)

    (scheduler := threading.Thread(target=schedule)).start()
    yield connect
    is_over.set()
    scheduler.join()
    Channel.objects.update(is_active=False)
    eventually(lambda: not Channel.objects.filter(listening_until__gt=0).exists())
    eventually(lambda: capacity.deliveries.free == capacity.deliveries.total)
    activity.save()
    activity._totals.clear()

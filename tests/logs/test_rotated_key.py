"""A process that still holds a key which was rotated away. test_installation.py has a whole server, on PostgreSQL."""

import pytest
from django.db import OperationalError, connection

from logs_app.models import Log
from scenarios_app.installation import keys
from scenarist.vault.keys import Key
from sessions_app.inbox.database import Database
from sessions_app.inbox.sql import LIVE_REVISION
from sessions_app.key_rotation import rewrap


@pytest.mark.parametrize("way", ["the ORM", "the inbox"])
def test_no_new_connection_works(transactional_db, way):
    old, new, inbox = keys().installation, Key(), Database()
    query = Log.objects.count if way == "the ORM" else lambda: inbox.run(LIVE_REVISION["scenario"], "loan")
    assert rewrap(old, new) == (1, 0)
    connection.close()
    try:
        for _ in range(2):
            with pytest.raises(OperationalError, match="the installation key was rotated"):
                query()
    finally:
        keys.cache_clear()
        rewrap(new, old)
    assert not query()

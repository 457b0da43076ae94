"""Logs made by the real engine and the real chain, without a worker. The benchmark makes its million this way."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from uuid import uuid4

from django.utils import timezone

from logs_app.chain import Chain, append, first_head
from logs_app.encryption import Sealer, hash_user_id
from logs_app.models import Entry, Log
from scenarios_app.catalogs import Pinned, live_revisions_of, load_pinned, load_revision
from scenarios_app.installation import keys
from scenarios_app.models import find_by_slug
from scenarist.dialog.conversation import Conversation, mocked
from scenarist.dialog.runtime.state import State
from scenarist.vault.keys import Key
from sessions_app.models import Session, Turn


class Played(NamedTuple):
    pinned: Pinned
    others: tuple[int, ...]
    turns: list[list]
    state: State


def play(slug, inputs, context=None, webhooks=None, now=None):
    """An input is a text, a dict of slots, a number of seconds to wait, or one of the engine's own."""
    root = load_revision(find_by_slug(slug).live_revision_id)
    others = live_revisions_of(root.uses, besides=slug)
    pinned = load_pinned(root.id, others)
    chat = Conversation(pinned.catalog, now or timezone.now(), context, mocked(webhooks or {}))
    chat.open()
    turns = [chat.events]
    for given in inputs:
        if chat.state.is_over:
            break
        if isinstance(given, str | dict):
            chat.send(given) if isinstance(given, str) else chat.send(slots=given)
        elif isinstance(given, int):
            assert len(chat.advance(given)) == 1
        else:
            chat.run(given)
        turns.append(chat.events)
    return Played(pinned, others, turns, chat.state)


def seal(played, started, user_id=None, milliseconds=lambda: 3):
    """An unsaved Log, and its entries as (row, digest)."""
    pinned, others, turns, state = played
    uuid, sealer, at = uuid4(), Sealer(Key(), pinned.root.id), int(started.timestamp() * 1000)
    chain = Chain(uuid.bytes, 0, first_head(uuid.bytes, pinned.root.id))
    rows = [
        row for n, events in enumerate(turns, 1) for row in append(chain, sealer, pinned, n, at, milliseconds(), events)
    ]
    log = Log(
        uuid=uuid,
        revision_id=pinned.root.id,
        other_revisions=",".join(map(str, others)),
        wrapped_key=keys().installation.wrap(sealer.key),
        user_hash=user_id and hash_user_id(user_id),
        sealed_user_id=user_id and sealer.seal(user_id.encode(), b"user"),
        started_at=started,
        updated_at=started,
        status=state.status,
        end_reason=state.end_reason or "",
        node=state.shown.node if state.shown else "",
        had_fallback=any(row.result == "fallback" for row, _ in rows),
        entry_count=chain.count,
        head=chain.head,
    )
    return log, rows


def columns(log, row, digest):
    values = row._asdict() | {"log_id": log.pk, "digest": digest}
    values["revision_id"] = values.pop("revision")
    return values | {"timestamp": datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=row.timestamp)}


def store(played, user_id=None, days_ago=0):
    log, rows = seal(played, timezone.now() - timedelta(days=days_ago), user_id)
    log.save()
    Entry.objects.bulk_create(Entry(**columns(log, *each)) for each in rows)
    session = Session.objects.create(log=log, client="key:0", state=b"", turn=len(played.turns))
    Turn.objects.create(session=session, number=session.turn, received_at=0, place=0, status="done")
    return log


def logged(slug, *inputs, user_id=None, days_ago=0, **options):
    return store(play(slug, inputs, **options), user_id, days_ago)

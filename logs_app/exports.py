"""Sessions as JSON Lines or CSV, made piece by piece so that memory does not grow with their number."""

import codecs
import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import msgspec
from django.db.models import Max, Q, QuerySet

from logs_app import access
from logs_app.entries import EventReader, entry_json, pinned_by, plain_json
from logs_app.models import Access, Entry, Kind, Log
from logs_app.queries import in_chunks, release_connection
from scenarios_app.editors import Editor
from scenarios_app.sheets.files import NOT_TAKEN_AS_TEXT
from scenarist.dialog.nlg.display import show
from scenarist.dialog.runtime.events import StatementUpdated

SESSIONS_AT_ONCE, ENTRIES_AT_ONCE = 100, 2000
MAX_CELL = 32_000  # Excel takes 32,767 characters, and spills the rest into the next row

ENTRY_COLUMNS = ["session_id", "number", "turn", "timestamp", "category", "event", "session_name", "revision"]
DATA_COLUMNS = ["action_name", "message", "state", "reason"]
SESSION_COLUMNS = [
    "session_id", "opened_on", "revision", "user_id", "started_at", "status", "end_reason", "node", "erased_at",
]  # fmt: skip

Chunks = Iterator[list[EventReader]]


class ExportFormat(NamedTuple):
    write: Callable[[QuerySet[Log], Chunks], Iterator[bytes]]
    ending: str
    content_type: str


def export(logs: QuerySet[Log], kind: str, by: Editor, revealed: bool) -> Iterator[bytes]:
    """Each session is in the access record before any of it leaves. An erased one is not, since its data is gone."""
    action = Access.Action.EXPORT_PERSONAL if revealed else Access.Action.EXPORT
    logs = logs.filter(pk__lte=Log.objects.aggregate(last=Max("pk"))["last"] or 0)

    def chunks() -> Chunks:
        recorded = None
        for chunk in in_chunks(logs, SESSIONS_AT_ONCE):
            if readable := [log for log in chunk if not log.erased_at]:
                recorded = recorded or access.record(action, by, where=kind)
                access.extend(recorded, readable)
            yield [EventReader(log, revealed) for log in chunk]

    def pieces() -> Iterator[bytes]:
        for piece in FORMATS[kind].write(logs, chunks()):
            release_connection()  # the reader may be slow
            yield piece

    return pieces()


def _entries(readers: list[EventReader], *conditions: Q) -> Iterator[list[tuple[EventReader, Entry]]]:
    by_id = {reader.log.pk: reader for reader in readers}
    entries = Entry.objects.filter(*conditions).order_by("log_id", "number")
    rest = entries.filter(log__in=by_id)
    while batch := list(rest[:ENTRIES_AT_ONCE]):
        yield [(by_id[entry.log_id], entry) for entry in batch]
        if len(batch) < ENTRIES_AT_ONCE:
            return
        last = batch[-1]
        later = [each for each in by_id if each >= last.log_id]
        rest = entries.filter(log__in=later).exclude(log=last.log_id, number__lte=last.number)


def _entry(reader: EventReader, entry: Entry) -> dict[str, Any]:
    revision = reader.revision(entry.revision_id)
    whose = {"session_id": str(reader.log.uuid), "revision": revision.number}
    if event := reader.event(entry.blob):
        return whose | entry_json(entry, event)
    if not reader.log.erased_at:
        reader.log.refresh_from_db(fields=["erased_at"])  # it may have been erased during the export
    why = "erased" if reader.log.erased_at else "altered"
    data = {"node": entry.node, "detail": entry.detail, "result": entry.result, why: True}
    return whose | plain_json(entry, revision.compiled.slug) | {"data": data}


def _json_lines(logs: QuerySet[Log], chunks: Chunks) -> Iterator[bytes]:
    encoder = msgspec.json.Encoder()
    for readers in chunks:
        for batch in _entries(readers):
            yield encoder.encode_lines([_entry(*each) for each in batch])


def _entries_csv(logs: QuerySet[Log], chunks: Chunks) -> Iterator[bytes]:
    yield codecs.BOM_UTF8 + _csv([[*ENTRY_COLUMNS, *DATA_COLUMNS, "data"]])  # Excel needs the BOM to read UTF-8
    for readers in chunks:
        for batch in _entries(readers):
            yield _csv(_entry_row(_entry(*each)) for each in batch)


def _entry_row(entry: dict[str, Any]) -> list[Any]:
    data = entry["data"]
    # A statement's keys are the author's, and a slot may be called "message".
    own = [None if entry["category"] == "STATEMENT" else data.pop(name, None) for name in DATA_COLUMNS]
    return [*(entry[name] for name in ENTRY_COLUMNS), *own, msgspec.json.encode(data).decode()]


def _slots_csv(logs: QuerySet[Log], chunks: Chunks) -> Iterator[bytes]:
    pins = logs.order_by("-revision", "other_revisions").values_list("revision", "other_revisions").distinct()
    scenarios = [each.scenario for pin in pins for each in pinned_by(*pin).catalog.scenarios.values()]
    columns = list(dict.fromkeys((scenario.slug, name) for scenario in scenarios for name in scenario.slots))
    is_plain = len({slug for slug, _ in columns}) == 1
    names = [name if is_plain and name not in SESSION_COLUMNS else f"{slug}.{name}" for slug, name in columns]
    yield codecs.BOM_UTF8 + _csv([[*SESSION_COLUMNS, *names]])
    for readers in chunks:
        slots = _last_slots(readers)
        yield _csv(
            [*_session_row(each), *(slots.get((each.log.pk, slug), {}).get(f"slots.{name}") for slug, name in columns)]
            for each in readers
        )


def _last_slots(readers: list[EventReader]) -> dict[tuple[int, str], dict[str, Any]]:
    """For each session and scenario, the slots of its last run."""
    slots: dict[tuple[int, str], dict[str, Any]] = {}
    ended: dict[tuple[int, str], int] = {}
    # Only in a session of several scenarios can one run twice.
    routes = Q(kind=Kind.send_system_message, log__in=[each.log.pk for each in readers if each.log.other_revisions])
    for batch in _entries(readers, Q(kind=Kind.update_statement) | routes):
        for reader, entry in batch:
            key = entry.log_id, reader.revision(entry.revision_id).compiled.slug
            is_route = entry.kind == Kind.send_system_message
            # Only the last node's statement follows the route that ends a run.
            if key in ended and (is_route or entry.number > ended[key] + 1):
                del ended[key]
                slots.pop(key, None)
            if is_route and not entry.detail:
                ended[key] = entry.number
            elif not is_route and isinstance(event := reader.event(entry.blob), StatementUpdated):
                slots.setdefault(key, {}).update(event.changes)
    return slots


def _session_row(reader: EventReader) -> list[Any]:
    log, root = reader.log, reader.pinned.root
    started = log.started_at.isoformat(timespec="seconds")
    return [
        str(log.uuid),
        root.compiled.slug,
        root.number,
        reader.user_id,
        started,
        log.status,
        log.end_reason,
        log.node,
        log.erased_at and log.erased_at.isoformat(timespec="seconds"),
    ]


def _csv(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode()


def _cell(value: Any) -> Any:
    if type(value) in (int, float):
        return value
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, list) else show(value)
    text = text if len(text) <= MAX_CELL else f"{text[:MAX_CELL]}…"
    return f"'{text}" if NOT_TAKEN_AS_TEXT.match(text) else text


FORMATS = {
    "jsonl": ExportFormat(_json_lines, ".jsonl", "application/jsonl; charset=utf-8"),
    "csv": ExportFormat(_entries_csv, ".csv", "text/csv; charset=utf-8"),
    "slots": ExportFormat(_slots_csv, "-slots.csv", "text/csv; charset=utf-8"),
}

"""Replay logged sessions against a draft."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from logs_app.entries import EventReader
from logs_app.models import Entry, Kind, Log
from logs_app.queries import release_connection
from scenarios_app.publish import live_library
from scenarist.dialog.checks.replay import Replay, replay
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.runtime.compiled import Catalog, CompiledScenario

MAX_ENTRIES = 2000  # in a session; it bounds a batch's memory, and the time that one replay takes
NOT_NEEDED = [Kind.create_workflow, Kind.update_statement]


class ReplayedSession(NamedTuple):
    log: Log
    pinned: Catalog
    draft: Catalog
    result: Replay | None
    """None if it is too long, or cannot be read."""


class Replayer:
    def __init__(self, draft: Scenario) -> None:
        self.draft = CompiledScenario(draft)
        self._library = {slug: CompiledScenario(each) for slug, each in live_library(draft).items()}
        self._catalogs: dict[Catalog, Catalog] = {}

    def replay(self, ids: list[int]) -> Iterator[ReplayedSession]:
        """Reads them all first, so that no connection is held while it works."""
        readers = [EventReader(log, revealed=True) for log in Log.objects.filter(pk__in=ids).order_by("-pk")]
        short = [each.log.pk for each in readers if each.log.entry_count <= MAX_ENTRIES]
        entries = Entry.objects.filter(log__in=short).exclude(kind__in=NOT_NEEDED).order_by("log_id", "number")
        rows = {pk: list(own) for pk, own in groupby(entries.values_list("log", "turn", "blob"), itemgetter(0))}
        release_connection()
        for reader in readers:
            pinned, draft = reader.pinned.catalog, self._with_draft(reader.pinned.catalog)
            turns = [
                [reader.event(row[2]) for row in turn]
                for _, turn in groupby(rows.get(reader.log.pk, []), itemgetter(1))
            ]
            readable = [[event for event in turn if event is not None] for turn in turns]
            is_whole = bool(turns) and list(map(len, readable)) == list(map(len, turns))
            yield ReplayedSession(reader.log, pinned, draft, replay(readable, pinned, draft) if is_whole else None)

    def _with_draft(self, pinned: Catalog) -> Catalog:
        """All else stays as the session had it, so that any difference is the draft's."""
        if pinned not in self._catalogs:
            scenarios = self._library | dict(pinned.scenarios) | {self.draft.slug: self.draft}
            root = self.draft if pinned.root.slug == self.draft.slug else pinned.root
            self._catalogs[pinned] = Catalog(root, scenarios.values())
        return self._catalogs[pinned]

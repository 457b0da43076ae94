"""The sessions that are with a person, or waiting for one."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from logs_app.encryption import Sealer
from logs_app.entries import pinned_by
from logs_app.models import Entry, Kind, Log
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.state import State
from sessions_app.inbox.payload import STATE

ABANDONED_AFTER = timedelta(minutes=10)  # of an operator's silence; another may then take the session over


class HandedOff(NamedTuple):
    id: int
    uuid: UUID
    client: str
    catalog: Catalog
    state: State
    operator: str | None
    until: datetime
    """When the scenario goes on, if nobody has come."""

    @property
    def title(self) -> str:
        return self.catalog.scenarios[self.state.frames[-1].scenario].scenario.title

    @property
    def node(self) -> str:
        frame = self.state.frames[-1]
        return self.catalog.scenarios[frame.scenario].scenario.node_label(frame.node)

    def slots(self) -> list[tuple[str, list[tuple[str, str]]]]:
        """Each running scenario's title, with its labels and values. The active one comes first."""
        shown = []
        for frame in reversed(self.state.frames):
            scenario = self.catalog.scenarios[frame.scenario].scenario
            context = scenario.context | self.state.context
            values = [
                (scenario.slot_label(name), slot.type.show(frame.slots[name], scenario.language, context))
                for name, slot in scenario.slots.items()
                if name in frame.slots
            ]
            shown += [(scenario.title, values)] if values else []
        return shown

    def is_abandoned(self) -> bool:
        actions = Entry.objects.filter(log=self.id, kind=Kind.operator_action).order_by("-number")
        last = actions.values_list("timestamp", flat=True).first()
        return self.operator is not None and last is not None and timezone.now() - last > ABANDONED_AFTER


def handed_off_logs() -> QuerySet[Log]:
    """A partial index holds just these, however many sessions have finished."""
    return Log.objects.filter(status="handed_off")


def read_queue() -> list[HandedOff]:
    """The most urgent first."""
    return sorted(_read(handed_off_logs()), key=lambda each: each.until)


def find_handed_off(uuid: UUID) -> HandedOff | None:
    return next(iter(_read(handed_off_logs().filter(uuid=uuid))), None)


def why_gone(uuid: UUID) -> str:
    """For an operator who does not have the session: its end reason, `taken` by another, or else `ended`."""
    if (held := find_handed_off(uuid)) and held.operator:
        return "taken"
    return Log.objects.filter(uuid=uuid).values_list("end_reason", flat=True).first() or "ended"


def _read(logs: QuerySet[Log]) -> list[HandedOff]:
    found = []
    columns = "pk", "uuid", "session__client", "wrapped_key", "revision", "other_revisions", "session__state"
    for pk, uuid, client, wrapped_key, revision, others, sealed in logs.values_list(*columns):
        state = STATE.decode(Sealer.unwrap(wrapped_key, revision).open(sealed, b"state"))
        if handoff := state.handoff:
            catalog, until = pinned_by(revision, others).catalog, datetime.fromtimestamp(handoff.until, UTC)
            found.append(HandedOff(pk, uuid, client, catalog, state, handoff.operator, until))
    return found

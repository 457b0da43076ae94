"""Whether a handed-off user has left. Only the way they came in can know, so it is asked by a signal."""

from uuid import UUID

from django.dispatch import Signal

presence_asked = Signal()  # sent with `session` and `client`; a receiver answers True if it knows that the user is away


def is_away(session: UUID, client: str) -> bool:
    return any(answer for _, answer in presence_asked.send(None, session=session, client=client))

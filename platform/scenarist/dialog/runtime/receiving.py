"""A message as it may be kept: with no ID or card number, and no character that cannot be shown or stored."""

from typing import Any

from scenarist.dialog.format.values import clean
from scenarist.dialog.language.redaction import redact
from scenarist.dialog.runtime.inputs import Message


def receive(text: str | None, slots: dict[str, Any] | None = None) -> Message:
    typed = clean(text or "")
    given = {name: clean(value) if isinstance(value, str) else value for name, value in (slots or {}).items()}
    kept = {name: redact(value) if isinstance(value, str) else value for name, value in given.items()}
    masked = redact(typed)
    return Message(masked, kept, redacted=masked != typed or kept != given)

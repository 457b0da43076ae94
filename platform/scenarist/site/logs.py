"""The server's own log, which must hold nothing that a user typed."""

import logging
import traceback
from typing import Any


class PrivateFormatter(logging.Formatter):
    """Gives an exception's type and place but not its text, which often quotes a value."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        if isinstance(record.args, dict) and "exc" in record.args:  # Celery puts the text in its own message too
            record.args = record.args | {"exc": "see below"}
        return super().format(record)

    def formatException(self, ei: Any) -> str:
        kind, _, trace = ei
        return "".join(traceback.format_tb(trace)) + (f"{kind.__module__}.{kind.__qualname__}" if kind else "")

"""Exceptions to responses, all in one shape."""

from drf_standardized_errors import handler
from rest_framework.exceptions import APIException

from scenarios_app.api.errors import Refused
from scenarios_app.outages import is_outage, report_outage


class ExceptionHandler(handler.ExceptionHandler):
    def convert_known_exceptions(self, exc: Exception) -> Exception:
        if is_outage(exc):
            report_outage(exc)
            return Refused(503, "unavailable", "The database cannot be used. Send the request again.", retry_after=1)
        return super().convert_known_exceptions(exc)

    def report_exception(self, exc: APIException, response: object) -> None:
        if not isinstance(exc, Refused):
            super().report_exception(exc, response)  # type: ignore[arg-type]

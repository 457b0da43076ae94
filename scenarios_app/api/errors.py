"""An API error with its own status and code."""

from rest_framework.exceptions import APIException


class Refused(APIException):
    def __init__(self, status: int, code: str, detail: str, retry_after: int | None = None) -> None:
        super().__init__(detail, code)
        self.status_code, self.code = status, code
        self.wait = retry_after  # becomes Retry-After

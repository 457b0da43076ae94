"""The API's errors for requests that reach none of its views."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt


@csrf_exempt
def not_found(request: HttpRequest) -> JsonResponse:
    if request.path.endswith("/"):
        return _error(404, "not_found", "There is no such path or session.")
    return _error(404, "not_found", "Paths of the API end with a slash.")


def overloaded() -> JsonResponse:
    response = _error(503, "overloaded", "The server is too busy. Nothing was stored.")
    response["Retry-After"] = "2"
    return response


def _error(status: int, code: str, detail: str) -> JsonResponse:
    errors = [{"code": code, "detail": detail, "attr": None}]
    return JsonResponse({"type": "client_error" if status < 500 else "server_error", "errors": errors}, status=status)

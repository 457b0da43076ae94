"""The API's errors for requests that reach none of its views."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt


@csrf_exempt
def not_found(request: HttpRequest) -> JsonResponse:
    has_slash = request.path.endswith("/")
    detail = "There is no such path or session." if has_slash else "Paths of the API end with a slash."
    errors = [{"code": "not_found", "detail": detail, "attr": None}]
    return JsonResponse({"type": "client_error", "errors": errors}, status=404)

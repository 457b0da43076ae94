"""Any other path under the API gets the API's error, and not a page."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt


@csrf_exempt
def not_found(request: HttpRequest) -> JsonResponse:
    detail = "There is no such path or session." if request.path.endswith("/") else "Paths of the API end with a slash."
    return JsonResponse(
        {"type": "client_error", "errors": [{"code": "not_found", "detail": detail, "attr": None}]}, status=404
    )

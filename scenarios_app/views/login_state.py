"""What a page asks before it sends a form, so that nothing typed is lost to a login that has expired."""

from django.http import HttpRequest, JsonResponse
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET


@require_GET
@never_cache
def login_state(request: HttpRequest) -> JsonResponse:
    if request.user.is_staff:
        return JsonResponse({"token": get_token(request)})  # logging in again has replaced the form's own
    message = _("You have been logged out, so nothing was sent. What you typed is still here.")
    return JsonResponse(
        {
            "message": message,
            "link": _("Log in in another tab, then try again here."),
            "address": reverse("admin:login"),
        }
    )

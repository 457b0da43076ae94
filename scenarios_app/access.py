"""How a page outside a ModelAdmin checks who may use it."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

View = Callable[..., Any]


def requires(*permissions: str) -> Callable[[View], View]:
    """Sends a visitor to the login page, and gives 403 to a user who lacks any of these. Adds CSRF and no-store."""
    return partial(_protect, lambda request: request.user.has_perms(permissions))


def administrators_only(view: View) -> View:
    return _protect(lambda request: request.user.is_superuser, view)


def _protect(is_allowed: Callable[[HttpRequest], bool], view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, /, *args: Any, **kwargs: Any) -> Any:
        if not is_allowed(request):
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return admin.site.admin_view(checked)

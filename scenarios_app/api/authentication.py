"""API keys."""

import time
from functools import lru_cache
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from scenarios_app.models import ApiKey


class ApiKeyAuthentication(BaseAuthentication):
    """Sets `request.auth` to the ApiKey."""

    def authenticate(self, request: Request) -> tuple[None, ApiKey] | None:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        return None, _active_key(ApiKey.digest_of(secret.strip()), int(time.monotonic()))

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


@lru_cache(maxsize=1024)
def _active_key(digest: str, second: int) -> ApiKey:
    """`second` expires the cache, so a revoked key works for at most one more second."""
    key = ApiKey.objects.filter(digest=digest, is_active=True).first()
    if key is None:
        raise AuthenticationFailed("This API key is not known, or was revoked.")
    return key


class HasApiKey(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        return isinstance(request.auth, ApiKey)


class ApiKeyScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = ApiKeyAuthentication
    name = "apiKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}

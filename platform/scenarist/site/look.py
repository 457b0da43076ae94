"""The admin's theme and navigation."""

from typing import Any

UNFOLD: dict[str, Any] = {"SITE_TITLE": "Scenarist", "SITE_HEADER": "Scenarist", "SITE_URL": None}

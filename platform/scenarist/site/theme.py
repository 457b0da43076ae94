"""The admin's theme. Settings import this, so it loads nothing of Django's that needs them."""

from typing import Any

STATIC = "/static/scenarist"
INDIGO = {
    "50": "#eef2ff", "100": "#e0e7ff", "200": "#c7d2fe", "300": "#a5b4fc", "400": "#a5b4fc", "500": "#818cf8",
    "600": "#4f46e5", "700": "#4338ca", "800": "#3730a3", "900": "#312e81", "950": "#1e1b4b",
}  # fmt: skip

UNFOLD: dict[str, Any] = {
    "SITE_TITLE": "Scenarist",
    "SITE_HEADER": "Scenarist",
    "SITE_URL": None,
    "SITE_ICON": f"{STATIC}/icon.svg",
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": f"{STATIC}/icon.svg"}],
    "STYLES": [f"{STATIC}/site.css"],
    "SCRIPTS": [f"{STATIC}/site.js"],
    "COLORS": {"primary": INDIGO},
    "SIDEBAR": {"navigation": "scenarist.site.navigation.sidebar"},
    "DASHBOARD_CALLBACK": "scenarist.site.navigation.home",
}

from django.apps import AppConfig


class StudioConfig(AppConfig):
    """An app of its own only so that Django finds its static files and translations."""

    name = "scenarios_app.studio"

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SessionsConfig(AppConfig):
    name = "sessions_app"
    verbose_name = _("Conversations")

    def ready(self) -> None:
        from sessions_app.webchat import limits  # noqa: F401  # connects its signal receivers

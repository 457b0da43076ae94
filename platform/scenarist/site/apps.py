from django.apps import AppConfig
from django.db.models.signals import post_migrate


class SiteConfig(AppConfig):
    name = "scenarist.site"
    label = "scenarist"

    def ready(self) -> None:
        from scenarist.site import celery  # noqa: F401 (tasks find it as the default app)
        from scenarist.site.roles import grant_roles

        post_migrate.connect(grant_roles)

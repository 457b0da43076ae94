from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "scenarist.site"
    label = "scenarist"

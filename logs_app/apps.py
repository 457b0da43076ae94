from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class LogsConfig(AppConfig):
    name = "logs_app"
    verbose_name = _("Data log")

    def ready(self) -> None:
        from logs_app.connections import prepare_connection
        from logs_app.ledger import open_ledger
        from scenarios_app.models import Keyring

        connection_created.connect(prepare_connection)
        post_save.connect(open_ledger, Keyring)

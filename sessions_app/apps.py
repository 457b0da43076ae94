from functools import partial

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SessionsConfig(AppConfig):
    name = "sessions_app"
    verbose_name = _("Conversations")

    def ready(self) -> None:
        """Tell the lower apps, which cannot import this one, of its channels."""
        from logs_app import labels
        from scenarios_app.messengers import MessengerPreview, advisers, previews
        from sessions_app.channels.advice import cuts_where_connected
        from sessions_app.channels.preview import preview_turn
        from sessions_app.channels.registry import channel_types, messengers

        labels.CLIENTS.update({kind: each.label for kind, each in channel_types().items()})
        previews.update(
            {kind: MessengerPreview(each.label, partial(preview_turn, each)) for kind, each in messengers().items()}
        )
        advisers[:] = [cuts_where_connected]

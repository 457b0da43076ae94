from django.db import migrations, models
from django.db.migrations.state import StateApps

import scenarios_app.models.access


def keep_retrying(apps: StateApps, schema_editor: object) -> None:
    """The endpoints of 0.1.0 were told to use `webhook-id` as their idempotency key, and were one address each."""
    apps.get_model("scenarios_app", "Endpoint").objects.update(ignores_repeats=True, takes_paths=False)


class Migration(migrations.Migration):
    dependencies = [
        ("scenarios_app", "0003_link_stored_parts"),
    ]

    operations = [
        migrations.AddField(
            model_name="endpoint",
            name="authentication",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "Only the signature and the headers"),
                    ("basic", "Basic"),
                    ("oauth", "OAuth 2 client credentials"),
                    ("oauth_in_body", "OAuth 2 client credentials, sent in the body"),
                ],
                max_length=20,
                verbose_name="authentication",
            ),
        ),
        migrations.AddField(
            model_name="endpoint",
            name="certificate",
            field=models.TextField(
                blank=True,
                help_text="In PEM, if the server’s certificate is not from a public one. Only this endpoint trusts it.",
                validators=[scenarios_app.models.access.validate_certificate],
                verbose_name="private certificate authority",
            ),
        ),
        migrations.AddField(
            model_name="endpoint",
            name="ignores_repeats",
            field=models.BooleanField(
                default=False,
                help_text="Only then is a call that changes something tried again after a time-out or a server error.",
                verbose_name="ignores a repeated webhook-id",
            ),
        ),
        migrations.AddField(
            model_name="endpoint",
            name="methods",
            field=models.JSONField(default=scenarios_app.models.access.only_post, verbose_name="allowed methods"),
        ),
        migrations.AddField(
            model_name="endpoint",
            name="operations",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="endpoint",
            name="scope",
            field=models.CharField(blank=True, max_length=1000, verbose_name="scope"),
        ),
        migrations.AddField(
            model_name="endpoint",
            name="sealed_credentials",
            field=models.BinaryField(null=True),
        ),
        migrations.AddField(
            model_name="endpoint",
            name="token_url",
            field=models.CharField(
                blank=True,
                max_length=2000,
                validators=[scenarios_app.models.access.validate_url],
                verbose_name="token URL",
            ),
        ),
        migrations.AddField(
            model_name="endpoint",
            name="takes_paths",
            field=models.BooleanField(
                default=True,
                help_text="They can then call any address under this URL.",
                verbose_name="authors may add a path",
            ),
        ),
        migrations.RunPython(keep_retrying, migrations.RunPython.noop),
    ]

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import scenarios_app.models.access


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="ApiKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("prefix", models.CharField(editable=False, max_length=12, verbose_name="starts with")),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                (
                    "can_author",
                    models.BooleanField(default=False, verbose_name="may import, publish and export scenarios"),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
            ],
            options={
                "verbose_name": "API key",
                "verbose_name_plural": "API keys",
            },
        ),
        migrations.CreateModel(
            name="Assistant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.CharField(max_length=64, unique=True, verbose_name="short name")),
                ("name", models.TextField(blank=True, verbose_name="name")),
                ("details", models.TextField(default="{}", editable=False)),
                ("draft_version", models.PositiveIntegerField(default=0, editable=False)),
                ("digest", models.CharField(editable=False, max_length=64)),
                ("edited_at", models.DateTimeField(editable=False, null=True, verbose_name="last edited")),
                ("edited_by", models.CharField(blank=True, editable=False, max_length=200)),
                (
                    "retention_days",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Sessions are erased this long after their last turn. Leave it empty to keep them.",
                        null=True,
                        verbose_name="keep personal data for (days)",
                    ),
                ),
            ],
            options={
                "verbose_name": "assistant",
                "verbose_name_plural": "assistants",
                "permissions": [("publish_assistant", "Can publish assistant")],
            },
        ),
        migrations.CreateModel(
            name="Endpoint",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        help_text="Letters, digits and _ only, not starting with a digit, such as order_lookup. It cannot be changed later. Authors pick the endpoint by this name, and never see its address or secret.",
                        max_length=64,
                        unique=True,
                        validators=[scenarios_app.models.access.validate_name],
                        verbose_name="name",
                    ),
                ),
                (
                    "url",
                    models.CharField(
                        max_length=2000, validators=[scenarios_app.models.access.validate_url], verbose_name="URL"
                    ),
                ),
                ("sealed_secret", models.BinaryField()),
                (
                    "timeout_seconds",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(15),
                        ],
                        verbose_name="time limit (seconds)",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
            ],
            options={
                "verbose_name": "endpoint",
                "verbose_name_plural": "endpoints",
            },
        ),
        migrations.CreateModel(
            name="Keyring",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("wrapped_hash_key", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.AutoField(primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("document", models.TextField()),
                ("digest", models.CharField(max_length=64)),
                ("note", models.TextField(blank=True)),
                ("published_at", models.DateTimeField(auto_now_add=True)),
                ("published_by", models.CharField(blank=True, max_length=200)),
                (
                    "assistant",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to="scenarios_app.assistant",
                    ),
                ),
            ],
            options={
                "verbose_name": "revision",
                "verbose_name_plural": "revisions",
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="assistant",
            name="live_revision",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="scenarios_app.revision",
            ),
        ),
        migrations.CreateModel(
            name="Scenario",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.CharField(max_length=64, unique=True, verbose_name="short name")),
                ("name", models.TextField(blank=True, verbose_name="name")),
                ("details", models.TextField(default="{}", editable=False)),
                ("draft_version", models.PositiveIntegerField(default=0, editable=False)),
                ("digest", models.CharField(editable=False, max_length=64)),
                ("edited_at", models.DateTimeField(editable=False, null=True, verbose_name="last edited")),
                ("edited_by", models.CharField(blank=True, editable=False, max_length=200)),
                (
                    "retention_days",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Sessions are erased this long after their last turn. Leave it empty to keep them.",
                        null=True,
                        verbose_name="keep personal data for (days)",
                    ),
                ),
                (
                    "live_revision",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="scenarios_app.revision",
                    ),
                ),
            ],
            options={
                "verbose_name": "scenario",
                "verbose_name_plural": "scenarios",
                "permissions": [("publish_scenario", "Can publish scenario")],
            },
        ),
        migrations.AddField(
            model_name="revision",
            name="scenario",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="revisions",
                to="scenarios_app.scenario",
            ),
        ),
        migrations.CreateModel(
            name="Node",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.BigIntegerField()),
                ("details", models.TextField(default="{}")),
                ("name", models.CharField(max_length=64)),
                ("label", models.TextField(blank=True)),
                ("message", models.TextField(blank=True)),
                ("default_next", models.CharField(blank=True, max_length=64)),
                (
                    "scenario",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="scenarios_app.scenario",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Intent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.BigIntegerField()),
                ("details", models.TextField(default="{}")),
                ("name", models.CharField(max_length=64)),
                ("description", models.TextField(blank=True)),
                ("answer", models.TextField(blank=True)),
                (
                    "scenario",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="scenarios_app.scenario",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Slot",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.BigIntegerField()),
                ("details", models.TextField(default="{}")),
                ("name", models.CharField(max_length=64)),
                ("label", models.TextField(blank=True)),
                ("value_type", models.CharField(blank=True, max_length=20)),
                ("question", models.TextField(blank=True)),
                (
                    "scenario",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="scenarios_app.scenario",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Transition",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.BigIntegerField()),
                ("details", models.TextField(default="{}")),
                ("name", models.TextField(blank=True)),
                ("target", models.CharField(blank=True, max_length=64)),
                ("action", models.CharField(blank=True, max_length=10)),
                (
                    "scenario",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="transitions",
                        to="scenarios_app.scenario",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="transitions",
                        to="scenarios_app.node",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SavedDraft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.PositiveIntegerField()),
                ("packed", models.BinaryField()),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("create", "Created"),
                            ("edit", "Edited"),
                            ("import", "Imported"),
                            ("restore", "Restored"),
                            ("undo", "Undone"),
                            ("redo", "Redone"),
                        ],
                        max_length=10,
                    ),
                ),
                ("summary", models.TextField(blank=True)),
                ("saved_at", models.DateTimeField()),
                ("saved_by", models.CharField(blank=True, max_length=200)),
                ("undo_to", models.PositiveIntegerField(null=True)),
                ("redo_to", models.PositiveIntegerField(null=True)),
                ("was_replaced", models.BooleanField(default=False)),
                (
                    "assistant",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saved_drafts",
                        to="scenarios_app.assistant",
                    ),
                ),
                (
                    "scenario",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saved_drafts",
                        to="scenarios_app.scenario",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("scenario", None), ("assistant", None), _connector="XOR"),
                        name="saved_draft_has_one_owner",
                    ),
                    models.UniqueConstraint(fields=("scenario", "version"), name="saved_draft_version_in_scenario"),
                    models.UniqueConstraint(fields=("assistant", "version"), name="saved_draft_version_in_assistant"),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.CheckConstraint(
                condition=models.Q(("scenario", None), ("assistant", None), _connector="XOR"),
                name="revision_has_one_owner",
            ),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("scenario", "number"), name="revision_number_in_scenario"),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("assistant", "number"), name="revision_number_in_assistant"),
        ),
        migrations.AddConstraint(
            model_name="node",
            constraint=models.UniqueConstraint(fields=("scenario", "name"), name="node_name_in_scenario"),
        ),
        migrations.AddConstraint(
            model_name="intent",
            constraint=models.UniqueConstraint(fields=("scenario", "name"), name="intent_name_in_scenario"),
        ),
        migrations.AddConstraint(
            model_name="slot",
            constraint=models.UniqueConstraint(fields=("scenario", "name"), name="slot_name_in_scenario"),
        ),
    ]

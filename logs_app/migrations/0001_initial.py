import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("scenarios_app", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Dictionary",
            fields=[
                (
                    "revision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="scenarios_app.revision",
                    ),
                ),
                ("content", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Ledger",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("head", models.BinaryField()),
                ("last_counted", models.BigIntegerField(default=0)),
                ("sessions", models.BigIntegerField(default=0)),
                ("seal", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ImpactReport",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("draft_version", models.PositiveIntegerField()),
                ("most", models.PositiveIntegerField()),
                ("total", models.PositiveIntegerField(default=0)),
                ("done", models.PositiveIntegerField(default=0)),
                ("status", models.CharField(default="waiting", max_length=8)),
                ("touched_at", models.DateTimeField()),
                ("findings", models.TextField(default="")),
                (
                    "scenario",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="scenarios_app.scenario"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Log",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uuid", models.UUIDField(unique=True, verbose_name="session")),
                ("other_revisions", models.TextField(default="")),
                ("wrapped_key", models.BinaryField(null=True)),
                ("user_hash", models.BinaryField(null=True)),
                ("sealed_user_id", models.BinaryField(null=True)),
                ("started_at", models.DateTimeField(verbose_name="started")),
                ("erased_at", models.DateTimeField(null=True, verbose_name="erased")),
                ("updated_at", models.DateTimeField(verbose_name="last turn")),
                ("status", models.CharField(default="active", max_length=16, verbose_name="status")),
                ("end_reason", models.CharField(default="", max_length=32, verbose_name="end reason")),
                ("node", models.CharField(default="", max_length=64, verbose_name="node")),
                ("had_fallback", models.BooleanField(default=False, verbose_name="had a fallback")),
                ("entry_count", models.PositiveIntegerField(default=0)),
                ("head", models.BinaryField()),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="logs",
                        to="scenarios_app.revision",
                        verbose_name="revision",
                    ),
                ),
            ],
            options={
                "verbose_name": "session",
                "verbose_name_plural": "sessions",
                "permissions": [
                    ("view_log", "Can view sessions and analytics, with personal data masked"),
                    ("view_personal_data", "Can reveal personal data"),
                    ("export_log", "Can export sessions"),
                    ("erase_log", "Can erase personal data"),
                    ("run_demo", "Can hold a demonstration session"),
                ],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "log_id", "number", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("turn", models.PositiveIntegerField()),
                ("timestamp", models.DateTimeField()),
                (
                    "kind",
                    models.SmallIntegerField(
                        choices=[
                            (1, "User Message"),
                            (2, "Timer Fired"),
                            (3, "Operator Action"),
                            (4, "Active Session"),
                            (5, "Create Workflow"),
                            (6, "Send Teacher Message"),
                            (7, "Send System Message"),
                            (8, "Call Webhook"),
                            (9, "Update Statement"),
                        ]
                    ),
                ),
                ("node", models.CharField(max_length=64)),
                ("detail", models.CharField(max_length=64)),
                ("result", models.CharField(max_length=32)),
                ("milliseconds", models.PositiveIntegerField(null=True)),
                ("tokens", models.PositiveIntegerField(null=True)),
                ("blob", models.BinaryField()),
                ("digest", models.BinaryField()),
                (
                    "revision",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="scenarios_app.revision",
                    ),
                ),
                (
                    "log",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="logs_app.log",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Access",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField()),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("reveal", "Revealed personal data"),
                            ("search", "Looked up a user id"),
                            ("export", "Exported, masked"),
                            ("export_personal", "Exported with personal data"),
                            ("erase", "Erased personal data"),
                            ("replay", "Replayed sessions against a draft"),
                        ],
                        max_length=16,
                    ),
                ),
                ("by", models.CharField(max_length=200)),
                ("where", models.CharField(max_length=16)),
                ("digest", models.BinaryField()),
                ("logs_digest", models.BinaryField()),
                ("logs", models.ManyToManyField(db_constraint=False, related_name="accesses", to="logs_app.log")),
            ],
            options={
                "verbose_name": "access record",
                "verbose_name_plural": "access record",
                "default_permissions": ("view",),
            },
        ),
        migrations.AddIndex(
            model_name="log",
            index=models.Index(
                condition=models.Q(("user_hash__isnull", False)), fields=["user_hash"], name="log_of_user"
            ),
        ),
        migrations.AddIndex(
            model_name="log",
            index=models.Index(condition=models.Q(("status", "handed_off")), fields=["id"], name="logs_handed_off"),
        ),
    ]

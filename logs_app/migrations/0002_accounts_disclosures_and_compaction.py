from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("logs_app", "0001_initial")]

    operations = [
        migrations.AddField("access", "account", models.CharField(default="", max_length=32)),
        migrations.AddField("log", "compacted_digest", models.BinaryField(null=True)),
        migrations.AddIndex(
            "entry",
            models.Index(
                fields=["log"],
                condition=models.Q(result="cancelled") | models.Q(result="fallback_exhausted"),
                name="entries_diverted",
            ),
        ),
        migrations.CreateModel(
            "Disclosure",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("endpoint", models.CharField(max_length=64)),
                ("at", models.DateTimeField()),
                ("is_accepted", models.BooleanField()),
                (
                    "log",
                    models.ForeignKey("logs_app.log", models.PROTECT, related_name="disclosures", db_constraint=False),
                ),
            ],
            options={"default_permissions": ()},
        ),
    ]

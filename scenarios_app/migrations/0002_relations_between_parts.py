from django.db import migrations, models


def named(model: str, plural: str) -> migrations.AlterModelOptions:
    options = {"default_permissions": (), "verbose_name": model, "verbose_name_plural": plural}
    return migrations.AlterModelOptions(model, options)


class Migration(migrations.Migration):
    dependencies = [("scenarios_app", "0001_initial")]

    operations = [
        named("intent", "intents"),
        named("node", "nodes"),
        named("slot", "slots"),
        named("transition", "transitions"),
        migrations.AlterField("slot", "value_type", models.CharField(max_length=20, default="text")),
        migrations.AddField("slot", "sensitive", models.BooleanField("personal data", default=False)),
        migrations.AddField("node", "terminal", models.BooleanField("ending", default=False)),
        migrations.AddField("node", "slots", models.ManyToManyField("scenarios_app.slot", related_name="nodes")),
        migrations.AddField("transition", "path", models.TextField(blank=True)),
        migrations.RenameField("transition", "target", "target_name"),
        migrations.AddField(
            "transition",
            "target",
            models.ForeignKey("scenarios_app.node", models.SET_NULL, null=True, related_name="incoming"),
        ),
    ]

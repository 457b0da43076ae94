from typing import Any

from django.db import migrations


def let_shrink(apps: Any, schema_editor: Any) -> None:
    """SQLite returns free pages to the disk only in this mode, which takes effect when the file is rebuilt."""
    if schema_editor.connection.vendor == "sqlite":
        schema_editor.execute("PRAGMA auto_vacuum = INCREMENTAL")
        schema_editor.execute("VACUUM")


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("logs_app", "0003_disclose_stored_deliveries")]

    operations = [migrations.RunPython(let_shrink, migrations.RunPython.noop)]

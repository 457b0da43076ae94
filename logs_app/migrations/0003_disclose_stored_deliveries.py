from datetime import timedelta
from typing import Any

from django.db import migrations

LEASE = timedelta(seconds=30)  # a delivery that is over is still due this long after its last attempt began


def disclose(apps: Any, schema_editor: Any) -> None:
    """Only a delivery's last attempt is known."""
    disclosure = apps.get_model("logs_app", "Disclosure")
    tried = apps.get_model("sessions_app", "Delivery").objects.filter(attempts__gt=0)
    sent = tried.exclude(failure__in=("no_endpoint", "unreachable", "damaged"))
    disclosure.objects.bulk_create(
        (
            disclosure(
                log_id=log,
                endpoint=endpoint,
                at=finished_at if status == "waiting" else max(finished_at, due_at - LEASE),
                is_accepted=status == "delivered",
            )
            for log, endpoint, status, finished_at, due_at in sent.values_list(
                "log", "endpoint", "status", "finished_at", "due_at"
            )
        ),
        batch_size=1000,
    )


class Migration(migrations.Migration):
    dependencies = [("logs_app", "0002_accounts_disclosures_and_compaction"), ("sessions_app", "0001_initial")]

    operations = [migrations.RunPython(disclose, migrations.RunPython.noop)]

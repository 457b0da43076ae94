"""The Celery job. Its message holds only the report's id."""

import logging
import time
from datetime import timedelta

from celery import shared_task
from django.db import transaction
from django.utils import timezone
from kombu.exceptions import OperationalError

from logs_app.entries import ids_in
from logs_app.impact.findings import FindingsBuilder
from logs_app.impact.replay import Replayer
from logs_app.models import ImpactReport, Log
from logs_app.queries import revision_ids, that_ran
from scenarios_app.drafts import load_draft, lock
from scenarios_app.models import Scenario

BATCH = 100  # sessions
LOST_AFTER = timedelta(seconds=30)  # without progress; its worker died, or the broker lost the message
FRESH_FOR = timedelta(minutes=10)

logger = logging.getLogger(__name__)


def current_report(row: Scenario) -> ImpactReport | None:
    report = ImpactReport.objects.filter(scenario=row, draft_version=row.draft_version).first()
    if report is None:
        return None
    lasts = FRESH_FOR if report.status in ("done", "failed") else LOST_AFTER
    return report if timezone.now() - report.touched_at < lasts else None


def start_report(row: Scenario, most: int) -> ImpactReport:
    """A scenario has one report. A job whose report was replaced stops at its next batch."""
    with transaction.atomic():
        lock(row, None)
        ImpactReport.objects.filter(scenario=row).delete()
        report = ImpactReport.objects.create(
            scenario=row, draft_version=row.draft_version, most=most, touched_at=timezone.now()
        )
    try:
        report_impact.apply_async((report.pk,), queue="slow")
    except OperationalError:
        _update(report.pk, status="failed")
    return report


@shared_task(name="report_impact")
def report_impact(report_id: int) -> None:
    if not ImpactReport.objects.filter(pk=report_id, status="waiting").update(status="running"):
        return
    try:
        _fill(ImpactReport.objects.select_related("scenario").get(pk=report_id))
    except Exception:
        logger.exception("An impact report failed.")
        _update(report_id, status="failed")


def _fill(report: ImpactReport) -> None:
    row = report.scenario
    replayer, findings = Replayer(load_draft(row).document), FindingsBuilder()
    logs = that_ran(Log.objects.filter(erased_at=None, entry_count__gt=0), revision_ids(row))
    ids = list(logs.order_by("-pk").values_list("pk", flat=True)[: report.most])
    for start in range(0, len(ids), BATCH):
        if not _update(report.pk, total=len(ids), done=start):
            return
        for replayed in replayer.replay(ids[start : start + BATCH]):
            pins = [replayed.log.revision_id, *ids_in(replayed.log.other_revisions)]
            findings.add(replayed, is_earlier=row.live_revision_id not in pins)
            time.sleep(0)  # releases the GIL, so that a turn need not wait for Python's 5 ms switch interval
    _update(report.pk, total=len(ids), done=len(ids), status="done", findings=findings.encode())


def _update(report_id: int, **columns: object) -> bool:
    return bool(ImpactReport.objects.filter(pk=report_id).update(touched_at=timezone.now(), **columns))

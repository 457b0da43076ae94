"""A session's log. Plain columns hold what analytics reads; all that is personal is in an encrypted blob."""

from typing import Any, NoReturn, TypeVar

from django.db import models
from django.db.models import Case, OuterRef, Q, Subquery, Value, When
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from logs_app import labels
from scenarios_app.editors import show_editor
from scenarios_app.models import Revision, Scenario

M = TypeVar("M", bound=models.Model)

RUNNING = ("active", "handed_off")
DIVERSIONS = ("cancelled", "fallback_exhausted")
"""End reasons that a rule can replace with a route to an ending. That route's entry has the reason as its result."""
IS_DIVERSION = Q(result=DIVERSIONS[0]) | Q(result=DIVERSIONS[1])  # SQLite would not use an index whose condition is IN


class Log(models.Model):
    uuid = models.UUIDField(_("session"), unique=True)
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="logs", verbose_name=_("revision"))
    other_revisions = models.TextField(default="")  # ids with commas: the scenarios that it lists or calls
    wrapped_key = models.BinaryField(null=True)  # erasing destroys it
    user_hash = models.BinaryField(null=True)
    sealed_user_id = models.BinaryField(null=True)
    started_at = models.DateTimeField(_("started"))
    erased_at = models.DateTimeField(_("erased"), null=True)
    compacted_digest = models.BinaryField(null=True)  # see `compaction`

    # Every turn rewrites these. An index on one whose value changes would make each turn rewrite all indexes.
    updated_at = models.DateTimeField(_("last turn"))
    status = models.CharField(_("status"), max_length=16, default="active")
    end_reason = models.CharField(_("end reason"), max_length=32, default="")
    node = models.CharField(_("node"), max_length=64, default="")  # where it stands, and at the end its outcome
    had_fallback = models.BooleanField(_("had a fallback"), default=False)
    entry_count = models.PositiveIntegerField(default=0)
    head = models.BinaryField()  # see `chain.Chain`

    class Meta:
        verbose_name, verbose_name_plural = _("session"), _("sessions")
        indexes = [
            models.Index(fields=["user_hash"], condition=models.Q(user_hash__isnull=False), name="log_of_user"),
            # The operators' queue. PostgreSQL touches indexes only in the rare turn that changes the status.
            models.Index(fields=["id"], condition=models.Q(status="handed_off"), name="logs_handed_off"),
        ]
        default_permissions = ()
        permissions = [
            ("view_log", gettext_noop("Can view sessions and analytics, with personal data masked")),
            ("view_personal_data", gettext_noop("Can reveal personal data")),
            ("export_log", gettext_noop("Can export sessions")),
            ("erase_log", gettext_noop("Can erase personal data")),
            ("run_demo", gettext_noop("Can hold a demonstration session")),
        ]

    def __str__(self) -> str:
        return str(self.uuid)

    @property
    def is_running(self) -> bool:
        return self.status in RUNNING

    @cached_property
    def shown(self) -> str:
        """See `shown_state`. A list annotates its rows with it as `state`, which saves a query for each."""
        if known := self.status if self.is_running else getattr(self, "state", ""):
            return known
        return str(Log.objects.values_list(shown_state(), flat=True).get(pk=self.pk))

    @property
    def status_label(self) -> str:
        return str(labels.STATUSES.get(self.shown, labels.STATUSES["ended"]))

    @property
    def end_reason_label(self) -> str:
        return "" if self.shown in labels.STATUSES else labels.end_reason(self.shown)

    @property
    def status_css(self) -> str:
        return "sc-info" if self.is_running else "sc-good" if self.shown == "completed" else "sc-warn"


def shown_state() -> Case:
    """A log's status, or why it ended early, as pages give it. It differs from the API's in two cases.

    A session that a rule diverted to an ending has ended early. One whose user completed an assistant's scenario,
    and then said goodbye or fell silent, is completed.
    """
    entries = Entry.objects.filter(log=OuterRef("pk"))
    diversion = Subquery(entries.filter(IS_DIVERSION, detail=OuterRef("node")).values("result")[:1])
    last_route = Subquery(entries.filter(kind=Kind.send_system_message).order_by("-number").values("result")[:1])
    has_left = Q(end_reason__in=("cancelled", "expired", "user_left")) & ~Q(other_revisions="")
    return Case(
        When(status="completed", then=Coalesce(diversion, "status")),
        When(has_left & Q(Exact(last_route, "DONE")), then=Value("completed")),
        When(status="ended", then="end_reason"),
        default="status",
    )


class Kind(models.IntegerChoices):
    """The number that is stored for each event."""

    user_message = 1
    timer_fired = 2
    operator_action = 3
    active_session = 4
    create_workflow = 5
    send_teacher_message = 6
    send_system_message = 7
    call_webhook = 8
    update_statement = 9


def _refuse(*args: Any, **kwargs: Any) -> NoReturn:
    raise PermissionError("The log and the access record are written once, and never changed or deleted.")


class WrittenOnce(models.QuerySet[M]):
    update = delete = bulk_update = _refuse


class Entry(models.Model):
    pk = models.CompositePrimaryKey("log_id", "number")
    # The hash chain covers these two, so a foreign key's check on each of a turn's rows would only cost time.
    log = models.ForeignKey(Log, models.PROTECT, related_name="entries", db_constraint=False, db_index=False)
    revision = models.ForeignKey(Revision, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False)
    number = models.PositiveIntegerField()
    turn = models.PositiveIntegerField()
    timestamp = models.DateTimeField()
    kind = models.SmallIntegerField(choices=Kind)
    node = models.CharField(max_length=64)
    detail = models.CharField(max_length=64)  # a route's target, or the slot that an input or a question is about
    result = models.CharField(max_length=32)  # see `chain.plain_columns`
    milliseconds = models.PositiveIntegerField(null=True)  # on the WM entry: from receipt until the turn had run
    tokens = models.PositiveIntegerField(null=True)  # on an entry for which a model was called
    blob = models.BinaryField()
    digest = models.BinaryField()

    objects = WrittenOnce["Entry"].as_manager()

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["log"], condition=IS_DIVERSION, name="entries_diverted")]

    def __str__(self) -> str:
        return f"{self.log_id} #{self.number}"

    save = delete = _refuse


class Dictionary(models.Model):
    """The text against which a revision's sessions are compressed. It holds nothing personal, and never changes."""

    revision = models.OneToOneField(Revision, models.CASCADE, primary_key=True, related_name="+")
    content = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.revision_id)


class Access(models.Model):
    """Who saw, took or erased which sessions' data. It holds nothing personal, so it outlasts an erasure."""

    class Action(models.TextChoices):
        REVEAL = "reveal", _("Revealed personal data")
        SEARCH = "search", _("Looked up a user id")
        EXPORT = "export", _("Exported, masked")
        EXPORT_PERSONAL = "export_personal", _("Exported with personal data")
        ERASE = "erase", _("Erased personal data")
        REPLAY = "replay", _("Replayed sessions against a draft")

    at = models.DateTimeField()
    action = models.CharField(max_length=16, choices=Action)
    by = models.CharField(max_length=200)  # see `editors.signature`
    account = models.CharField(max_length=32, default="")  # see `accounts`
    where = models.CharField(max_length=16)  # a key of `labels.PLACES`
    logs = models.ManyToManyField(Log, related_name="accesses", db_constraint=False)
    digest = models.BinaryField()  # see `ledger`
    logs_digest = models.BinaryField()

    objects = WrittenOnce["Access"].as_manager()

    class Meta:
        verbose_name, verbose_name_plural = _("access record"), _("access record")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"{self.by}: {self.action}"

    delete = _refuse

    @property
    def by_label(self) -> str:
        return "Scenarist" if self.where == "retention" else show_editor(self.by)

    @property
    def where_label(self) -> str:
        return str(labels.PLACES.get(self.where, self.where))


class Disclosure(models.Model):
    """An attempt to deliver a session's result that reached its endpoint, or may have. It outlasts an erasure."""

    log = models.ForeignKey(Log, models.PROTECT, related_name="disclosures", db_constraint=False)
    endpoint = models.CharField(max_length=64)
    at = models.DateTimeField()
    is_accepted = models.BooleanField()

    objects = WrittenOnce["Disclosure"].as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.log_id} → {self.endpoint}"


class Ledger(models.Model):
    """One row, by which a line cut from the end of the access record, or a session removed whole, is noticed."""

    head = models.BinaryField()  # of the access record
    last_counted = models.BigIntegerField(default=0)  # a log's id
    sessions = models.BigIntegerField(default=0)  # up to that one
    seal = models.BinaryField()  # a keyed hash of the two above

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.sessions} sessions"


class ImpactReport(models.Model):
    """What a draft would do to recent sessions. It names sessions and rules, and holds no value."""

    scenario = models.ForeignKey(Scenario, models.CASCADE, related_name="+")
    draft_version = models.PositiveIntegerField()
    most = models.PositiveIntegerField()  # sessions to replay
    total = models.PositiveIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=8, default="waiting")  # then running, and done or failed
    touched_at = models.DateTimeField()
    findings = models.TextField(default="")  # JSON: see `impact.findings`

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.scenario_id} v{self.draft_version}"

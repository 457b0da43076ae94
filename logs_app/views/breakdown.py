"""Sessions or runs by how they stand, with the definitions that the analytics page shows."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from logs_app.labels import END_REASONS, STATUSES
from logs_app.outcomes import Standing

Definitions = dict[Standing, tuple[StrOrPromise, StrOrPromise]]

UNFINISHED: Definitions = {
    Standing.ENDED_EARLY: (STATUSES["ended"], _("Cancelled, not understood, expired or failed on the way.")),
    Standing.ERASED: (END_REASONS["erased"], _("Its personal data was erased before it was over.")),
    Standing.RUNNING: (STATUSES["active"], _("Not over yet. It may be paused, or with an operator.")),
}
RUN_STANDINGS: Definitions = {
    Standing.SUCCEEDED: (
        _("Succeeded"),
        _("Reached an ending that is marked as a success, or an unmarked one without a global rule."),
    ),
    Standing.OTHER_ENDING: (_("Another ending"), _("Reached an ending that does not count as a success.")),
    **UNFINISHED,
}
SESSION_STANDINGS: Definitions = {
    Standing.SUCCEEDED: (STATUSES["completed"], _("The user left after their last scenario had reached an ending.")),
    **UNFINISHED,
}


@dataclass
class Breakdown:
    counts: Counter[Standing]
    definitions: Definitions

    @property
    def rows(self) -> list[tuple[StrOrPromise, StrOrPromise, int]]:
        return [(*words, self.counts[standing]) for standing, words in self.definitions.items()]

    @property
    def total(self) -> int:
        return self.counts.total()

    @property
    def running(self) -> int:
        return self.counts[Standing.RUNNING]

    @property
    def over(self) -> int:
        return self.total - self.running

    @property
    def succeeded(self) -> int:
        return self.counts[Standing.SUCCEEDED]

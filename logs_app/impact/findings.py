"""Replays, counted by what would change. Only the scenario's own words are kept, never a value."""

import msgspec
from msgspec import Struct

from logs_app import labels
from logs_app.impact.replay import ReplayedSession
from scenarist.dialog.checks.replay import FinalState
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import RouteChosen

MOST_EXAMPLES = 5


class SessionEnding(Struct, frozen=True):
    status: str
    end_reason: str | None
    node: str

    def __str__(self) -> str:
        if self.status == "completed":
            return self.node
        what = labels.end_reason(self.end_reason) if self.end_reason else labels.STATUSES[self.status]
        return f"{what} ({self.node})" if self.node else str(what)


class Cause(Struct, frozen=True):
    scenario: str
    node: str
    label: str
    rule: str
    """Empty if no rule decided on either side."""
    holds: bool
    """Whether the draft's rule now decides. Otherwise the session's rule no longer does."""
    lapsed: str
    """The session's rule, if another now decides."""


class EndingChange(Struct, frozen=True):
    before: SessionEnding
    after: SessionEnding
    cause: Cause | None


class NewQuestion(Struct, frozen=True):
    node: str
    slot: str | None
    endpoint: str | None


class FindingGroup(Struct):
    change: EndingChange | None = None
    question: NewQuestion | None = None
    count: int = 0
    examples: list[int] = []
    """Ids of logs."""


class Findings(Struct):
    replayed: int = 0
    same: int = 0
    skipped: int = 0
    on_earlier_revisions: int = 0
    groups: list[FindingGroup] = []

    @property
    def changed(self) -> int:
        return sum(group.count for group in self.groups if group.change)

    @property
    def unanswered(self) -> int:
        return sum(group.count for group in self.groups if group.question)


class FindingsBuilder:
    def __init__(self) -> None:
        self.findings = Findings()
        self._groups: dict[EndingChange | NewQuestion, FindingGroup] = {}

    def add(self, replayed: ReplayedSession, is_earlier: bool) -> None:
        findings, result = self.findings, replayed.result
        if result is None:
            findings.skipped += 1
            return
        findings.replayed += 1
        findings.on_earlier_revisions += is_earlier
        if result.verdict == "same":
            findings.same += 1
            return
        after = _ending(result.after, replayed.draft)
        if asked := result.question:
            scenario = replayed.draft.scenarios.get(result.after.scenario or "")
            label = scenario.scenario.slot_label(asked.slot) if scenario and asked.slot else None
            question = NewQuestion(after.node, label, asked.endpoint)
            group = self._groups.setdefault(question, FindingGroup(question=question))
        else:
            before = _ending(result.before, replayed.pinned)
            change = EndingChange(before, after, _cause(replayed, result.was, result.would))
            group = self._groups.setdefault(change, FindingGroup(change=change))
        group.count += 1
        group.examples = [*group.examples, replayed.log.pk][:MOST_EXAMPLES]

    def encode(self) -> str:
        self.findings.groups = sorted(self._groups.values(), key=lambda group: -group.count)
        return msgspec.json.encode(self.findings).decode()


def _ending(outcome: FinalState, catalog: Catalog) -> SessionEnding:
    compiled = catalog.scenarios.get(outcome.scenario or "", catalog.root)
    return SessionEnding(outcome.status, outcome.end_reason, labels.node_label(compiled, outcome.node or ""))


def _cause(replayed: ReplayedSession, was: RouteChosen | None, would: RouteChosen | None) -> Cause | None:
    if would is None:
        return None
    new, old = _rule(would, replayed.draft), _rule(was, replayed.pinned) if was else ""
    label = labels.node_label(replayed.draft.scenarios[would.session_name], would.route.source)
    return Cause(
        would.session_name, would.route.source, label, new or old, bool(new), old if new and new != old else ""
    )


def _rule(event: RouteChosen, catalog: Catalog) -> str:
    route, compiled = event.route, catalog.scenarios[event.session_name]
    if route.decided_by not in ("rule", "global_transition"):
        return ""
    rules = compiled.global_rules if route.tried[-1].is_global else compiled.node(route.source).rules
    return rules[route.tried[-1].rule].title

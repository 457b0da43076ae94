"""The messages that were not understood, grouped by meaning, with the buttons that were offered and chosen."""

import hashlib
from collections import Counter
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import OuterRef, Subquery

from logs_app.analytics import NOT_UNDERSTOOD, AnalyticsScope
from logs_app.entries import EventReader
from logs_app.models import Entry, Kind
from scenarist.dialog.i18n import Language, locale_of_message
from scenarist.dialog.runtime.events import MessageReceived

MOST_READ = 1000  # grouping compares each with each
MAX_TEXT = 500


class Miss(NamedTuple):
    entry: Entry
    text: str
    """Personal data."""
    offered: tuple[str, ...]
    picked: str | None
    """The one of those that the next message chose."""


class Group(NamedTuple):
    wordings: list[list[Miss]]
    """The misses of each wording, latest first. The most typical wording comes first."""

    @property
    def misses(self) -> list[Miss]:
        return [miss for wording in self.wordings for miss in wording]

    @property
    def offered(self) -> Counter[str]:
        return Counter(target for miss in self.misses for target in miss.offered)

    @property
    def picked(self) -> Counter[str]:
        return Counter(miss.picked for miss in self.misses if miss.picked)


def latest_misses(scope: AnalyticsScope) -> list[Miss]:
    later = Entry.objects.filter(log=OuterRef("log"), number__gt=OuterRef("number"), kind=Kind.user_message)
    entries = (
        scope.entries()
        .filter(kind=Kind.user_message, result__in=NOT_UNDERSTOOD, log__erased_at=None)
        .annotate(reply=Subquery(later.order_by("number").values("blob")[:1]))
        .select_related("log")
        .order_by("-log_id", "-number")
    )
    misses, reader = [], None
    for entry in entries[:MOST_READ]:
        reader = reader if reader and reader.log.pk == entry.log_id else EventReader(entry.log, revealed=True)
        if isinstance(event := reader.event(entry.blob), MessageReceived):
            offered = tuple(event.understanding.offered)
            reply = reader.event(entry.reply) if offered else None
            picked = reply.understanding.picked if isinstance(reply, MessageReceived) else None
            misses.append(Miss(entry, " ".join(event.message.split())[:MAX_TEXT], offered, picked))
    return misses


def group_by_meaning(misses: list[Miss], language: Language) -> list[Group]:
    """Largest first. Each language is grouped apart, since an encoder may know only one."""
    by_text: dict[str, list[Miss]] = {}
    for miss in misses:
        by_text.setdefault(miss.text.casefold(), []).append(miss)
    by_language: dict[Language, list[list[Miss]]] = {}
    for text, wording in by_text.items():
        by_language.setdefault(locale_of_message(text, language).code, []).append(wording)
    groups = (group for code, wordings in by_language.items() for group in _groups_of(wordings, code))
    return sorted(groups, key=lambda group: -len(group.misses))


def _groups_of(wordings: list[list[Miss]], language: Language) -> list[Group]:
    """Grouping takes seconds, so its result is kept for revealing and paging: only positions, and none of the texts."""
    texts, counts = [each[0].text for each in wordings], [len(each) for each in wordings]
    key = "groups:" + hashlib.sha256(repr((language, texts, counts)).encode()).hexdigest()
    if (clusters := cache.get(key)) is None:
        cache.set(key, clusters := _clusters(texts, counts, language))
    return [Group([wordings[at] for at in own]) for own in clusters]


def _clusters(texts: list[str], counts: list[int], language: Language) -> list[list[int]]:
    """Two groups join while their texts are alike on average, so no chain joins two topics."""
    if len(texts) == 1:
        return [[0]]

    import numpy as np  # a process that shows no analytics has no need of it

    from scenarist.dialog.nlu.intents import alike, similarities

    nearness, least = similarities(texts, language), alike(language)
    weights, members = np.array(counts), {at: [at] for at in range(len(texts))}
    between = nearness - 2 * np.eye(len(texts), dtype=np.float32)
    while between.flat[best := int(between.argmax())] >= least:
        one, other = divmod(best, len(texts))
        mean = np.average(between[[one, other]], axis=0, weights=[len(members[one]), len(members[other])])
        between[one] = between[:, one] = mean
        between[other] = between[:, other] = between[one, one] = -1
        members[one] += members.pop(other)
    clusters = []
    for own in members.values():
        typical = nearness[np.ix_(own, own)] @ weights[own]
        clusters.append([own[at] for at in np.argsort(-typical, kind="stable")])
    return clusters

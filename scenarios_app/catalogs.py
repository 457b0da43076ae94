"""The revisions that a session pins, and their compiled form."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from scenarios_app.models import Revision, Scenario
from scenarist.dialog.format.files import read_document
from scenarist.dialog.runtime.compiled import (
    Catalog,
    CompiledAssistant,
    CompiledScenario,
    compile_document,
    scenarios_used,
)


class Loaded(NamedTuple):
    id: int
    number: int
    compiled: CompiledScenario | CompiledAssistant
    uses: list[str]


class Pinned(NamedTuple):
    catalog: Catalog
    root: Loaded
    scenarios: dict[str, Loaded]

    def revision_of(self, slug: str | None) -> Loaded:
        return self.scenarios.get(slug or "", self.root)


@lru_cache(maxsize=256)
def load_revision(revision_id: int) -> Loaded:
    number, text = Revision.objects.values_list("number", "document").get(pk=revision_id)
    document = read_document(text.encode())
    return Loaded(revision_id, number, compile_document(document), scenarios_used(document))


@lru_cache(maxsize=256)
def load_pinned(root_id: int, other_ids: tuple[int, ...] = ()) -> Pinned:
    root, others = load_revision(root_id), [load_revision(each) for each in other_ids]
    scenarios = {each.compiled.slug: each for each in (*others, root) if isinstance(each.compiled, CompiledScenario)}
    compiled = [each.compiled for each in others if isinstance(each.compiled, CompiledScenario)]
    return Pinned(Catalog(root.compiled, compiled), root, scenarios)


def live_revisions_of(slugs: Iterable[str], besides: str = "") -> tuple[int, ...]:
    """The live revisions of these scenarios and of all that they call."""
    seen, wanted = {besides}, set(slugs) - {besides}
    found: list[int] = []
    while wanted:
        seen |= wanted
        live = Scenario.objects.filter(slug__in=wanted).values_list("live_revision", flat=True)
        found += (ids := [each for each in live if each is not None])
        wanted = {slug for each in ids for slug in load_revision(each).uses} - seen
    return tuple(sorted(found))

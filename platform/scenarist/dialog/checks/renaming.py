"""A session's events in the names of a later revision, so that a replay does not take a rename for a change."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from scenarist.dialog.editing.choices import renamed_choices
from scenarist.dialog.editing.delete import uses_of
from scenarist.dialog.editing.renamed import follow_renames
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.nlu.targets import INTENT, name_of
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import Event, MessageReceived, RouteChosen

MAX_RENAMES = 100  # in a scenario

Names = Mapping[tuple[str, ...], str]
"""The new name by (slug, section, old name). A choice's key is (slug, "values", its slot's new name, old value)."""


class Renaming:
    def __init__(self, names: Names) -> None:
        self.names = names

    @property
    def undone(self) -> "Renaming":
        return Renaming({(*key[:-1], new): key[-1] for key, new in self.names.items()})

    def name(self, *key: Any) -> Any:
        """Takes a key of `Names`. What was not renamed, or is no name, comes back as it is."""
        return self.names.get(key, key[-1]) if isinstance(key[-1], str) else key[-1]

    def event(self, event: Event) -> Event:
        """Only what a replay reads is renamed."""
        if self.names and isinstance(event, MessageReceived):
            return self._message(event)
        return self.route(event) if self.names and isinstance(event, RouteChosen) else event

    def route(self, event: RouteChosen) -> RouteChosen:
        source, target = (
            self.name(event.session_name, "nodes", each) for each in (event.route.source, event.route.target)
        )
        return replace(event, route=replace(event.route, source=source, target=target))

    def _message(self, event: MessageReceived) -> MessageReceived:
        slug = event.session_name
        node, asking = self.name(slug, "nodes", event.node), self.name(slug, "slots", event.asking)
        return replace(event, node=node, asking=asking, understanding=self._understanding(slug, event.understanding))

    def _understanding(self, slug: str, heard: Understanding) -> Understanding:
        def slot(name: str | None) -> Any:
            return self.name(slug, "slots", name)

        def value(name: str, given: Any) -> Any:
            if isinstance(given, list):
                return [value(name, each) for each in given]
            if isinstance(given, dict) and "value" in given:
                return given | {"value": value(name, given["value"])}
            return self.name(slug, "values", slot(name), given)

        def target(each: str) -> str:
            return f"{INTENT}{self.name(slug, 'intents', name_of(each))}" if each.startswith(INTENT) else each

        return replace(
            heard,
            offered=list(map(target, heard.offered)),
            then=[self._understanding(next(iter(each.scenarios), slug), each) for each in heard.then],
            intent=self.name(slug, "intents", heard.intent),
            slots={slot(name): value(name, given) for name, given in heard.slots.items()},
            refused={slot(name): refusal for name, refusal in heard.refused.items()},
            options={slot(name): [value(name, each) for each in read] for name, read in heard.options.items()},
            prices={slot(name): value(name, asked) for name, asked in heard.prices.items()},
            cleared=list(map(slot, heard.cleared)),
            given=list(map(slot, heard.given)),
            open=list(map(slot, heard.open)),
            early={slot(name): readings for name, readings in heard.early.items()},
        )


@lru_cache(maxsize=16)  # thousands of sessions share a pair
def renaming_between(pinned: Catalog, draft: Catalog) -> Renaming:
    names: dict[tuple[str, ...], str] = {}
    for slug in pinned.scenarios.keys() & draft.scenarios.keys():
        before, now = pinned.scenarios[slug].scenario, draft.scenarios[slug].scenario
        then, renames = follow_renames(before, now, MAX_RENAMES)
        for section, old, new in renames:
            if section != "slots" or (_is_recognisable(before, old) and _is_recognisable(now, new)):
                names[slug, section, old] = new
        names |= {(slug, "values", slot, old): new for slot, old, new in renamed_choices(then, now)}
    return Renaming(names)


def _is_recognisable(scenario: Scenario, name: str) -> bool:
    """A slot with no words of its own is asked for by its name, so only its uses show that it is the same question."""
    slot = scenario.slots[name]
    return bool(slot.label or slot.question) or any(
        "collect_slots" not in path for path in uses_of(scenario, "slots", name)
    )

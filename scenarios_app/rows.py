"""A scenario's JSON to its rows and back."""

import json
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

import msgspec

from scenarios_app.models import Intent, Node, Scenario, Slot, Transition

Json = dict[str, Any]
Table = type[Node | Slot | Intent | Transition]
Key = TypeVar("Key", bound=Hashable)

IN_ROWS = ("slots", "intents", "nodes", "global_transitions")
GAP = 1024  # between positions, so that adding a node in the middle moves no other


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def read_rows(scenario: Scenario) -> Json:
    """The keys in IN_ROWS, in four queries."""
    rules: dict[int | None, list[Json]] = {}
    for (source,), rule in _read(Transition, scenario, "source_id"):
        rules.setdefault(source, []).append(rule)
    nodes = _read(Node, scenario, "name", "id")
    return {
        "slots": {name: slot for (name,), slot in _read(Slot, scenario, "name")},
        "intents": {name: intent for (name,), intent in _read(Intent, scenario, "name")},
        "nodes": {name: node | {"next_nodes": rules.get(pk, [])} for (name, pk), node in nodes},
        "global_transitions": rules.get(None, []),
    }


def write_rows(scenario: Scenario, data: Json) -> None:
    """Writes only the rows that differ."""
    _write_named(Slot, scenario, data.get("slots", {}))
    _write_named(Intent, scenario, data.get("intents", {}))
    node_ids = _write_named(Node, scenario, data["nodes"])
    rules = {node_ids[name]: node.get("next_nodes", []) for name, node in data["nodes"].items()}
    wanted = {
        (source, position): {"source_id": source, "position": position, **_columns(Transition, rule)}
        for source, listed in (rules | {None: data.get("global_transitions", [])}).items()
        for position, rule in enumerate(listed)
    }
    stored = {(row["source_id"], row["position"]): row for row in _stored(Transition, scenario)}
    _write(Transition, scenario, stored, wanted)


def _stored(model: Table, scenario: Scenario) -> Iterable[Any]:
    return model.objects.filter(scenario=scenario).values()


def _read(model: Table, scenario: Scenario, *keys: str) -> Iterator[tuple[tuple[Any, ...], Json]]:
    rows = model.objects.filter(scenario=scenario).order_by("position")
    for details, *values in rows.values_list("details", *model.columns, *keys):
        part = json.loads(details)
        part.update((column, value) for column, value in zip(model.columns, values, strict=False) if value)
        yield tuple(values[len(model.columns) :]), part


def _columns(model: Table, part: Json) -> Json:
    details = {key: value for key, value in part.items() if key not in model.columns and key != "next_nodes"}
    return {column: part.get(column, "") for column in model.columns} | {"details": encode(details)}


def _write_named(model: Table, scenario: Scenario, parts: dict[str, Json]) -> dict[str, int | None]:
    stored = {row["name"]: row for row in _stored(model, scenario)}
    positions = _positions([stored[name]["position"] if name in stored else None for name in parts])
    wanted = {
        name: {"name": name, "position": position, **_columns(model, part)}
        for (name, part), position in zip(parts.items(), positions, strict=True)
    }
    return _write(model, scenario, stored, wanted)


def _positions(earlier: list[int | None]) -> Iterator[int]:
    """Rising numbers, each as it was where that can be."""
    last, position = max((each for each in earlier if each is not None), default=0), 0
    for each in earlier:
        position = each if each is not None and each > position else position + (1 if position < last else GAP)
        yield position


def _write(
    model: Table, scenario: Scenario, stored: Mapping[Key, Json], wanted: Mapping[Key, Json]
) -> dict[Key, int | None]:
    """Returns the id of every row."""
    ids = {key: row["id"] for key, row in stored.items()}
    if gone := [pk for key, pk in ids.items() if key not in wanted]:
        model.objects.filter(pk__in=gone).delete()
    changed: dict[Key, Any] = {
        key: model(pk=ids.get(key), scenario=scenario, **values)
        for key, values in wanted.items()
        if not values.items() <= stored.get(key, {}).items()
    }
    fields = ["position", "details", *model.columns]
    model.objects.bulk_create(changed.values(), update_conflicts=True, unique_fields=["id"], update_fields=fields)
    return ids | {key: row.pk for key, row in changed.items()}

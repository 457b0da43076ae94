"""A draft's JSON to its rows and back."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

import msgspec
from django.db.models import OuterRef, Subquery

from scenarios_app.models import Intent, Node, Publishable, Scenario, Slot, Transition
from scenarist.dialog.format import nodes as document
from scenarist.dialog.format.fields import references

Json = dict[str, Any]
Table = type[Node | Slot | Intent | Transition]
Key = TypeVar("Key", bound=Hashable)

IN_ROWS = ("slots", "intents", "nodes", "global_transitions")
GAP = 1024  # between positions, so that adding a node in the middle moves no other


class SavedRows(NamedTuple):
    ids: dict[Any, int]
    """Of every row, by its key."""
    changed: list[Any]
    """The keys of the rows that were added or changed."""


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def read_rows(owner: Publishable) -> Json:
    """Those of the keys in IN_ROWS that its kind of document has."""
    intents = {"intents": {row["name"]: Intent.to_json(row) for row in _stored(Intent, owner)}}
    return intents | _read_graph(owner) if isinstance(owner, Scenario) else intents


def write_rows(owner: Publishable, data: Json) -> None:
    """Writes only the rows that differ."""
    _write_named(Intent, owner, data.get("intents", {}))
    if isinstance(owner, Scenario):
        _write_graph(owner, data)


def _read_graph(scenario: Scenario) -> Json:
    rules: dict[int | None, list[Json]] = {}
    for row in _stored(Transition, scenario, path=""):
        rules.setdefault(row["source_id"], []).append(Transition.to_json(row))
    nodes = _stored(Node, scenario)
    return {
        "slots": {row["name"]: Slot.to_json(row) for row in _stored(Slot, scenario)},
        "nodes": {row["name"]: Node.to_json(row) | {"next_nodes": rules.get(row["id"], [])} for row in nodes},
        "global_transitions": rules.get(None, []),
    }


def _write_graph(scenario: Scenario, data: Json) -> None:
    slots = _write_named(Slot, scenario, data.get("slots", {}))
    nodes = _write_named(Node, scenario, data["nodes"])
    by_id = {nodes.ids[name]: node for name, node in data["nodes"].items()}
    rules = {pk: node.get("next_nodes", []) for pk, node in by_id.items()}
    _write_rules(scenario, rules | {None: data.get("global_transitions", [])}, nodes.ids)
    _write_exits(scenario, {nodes.ids[name]: data["nodes"][name] for name in nodes.changed}, nodes.ids)
    _link_slots(scenario, by_id, slots.ids)
    # An unchanged node may name one that has just been added.
    named = Node.objects.filter(scenario=scenario, name=OuterRef("target_name")).values("pk")
    scenario.transitions.filter(target=None).exclude(target_name="").update(target=Subquery(named))


def _stored(model: Table, owner: Publishable, **filters: str) -> list[Any]:
    return list(model.objects.filter(**{owner.kind: owner}, **filters).order_by("position").values())


def _values(model: Table, parts: list[Json]) -> Iterator[Json]:
    """Each part's column values. A node's rules have rows of their own."""
    fields: Any = model._meta.get_field
    columns = [(key, column, fields(column).get_default()) for key, column in model.columns.items()]
    for part in parts:
        details = {key: value for key, value in part.items() if key not in model.columns and key != "next_nodes"}
        yield {column: part.get(key, default) for key, column, default in columns} | {"details": encode(details)}


def _write_named(model: Table, owner: Publishable, parts: dict[str, Json]) -> SavedRows:
    stored = {row["name"]: row for row in _stored(model, owner)}
    positions = _positions([stored[name]["position"] if name in stored else None for name in parts])
    wanted = {
        name: {"name": name, "position": position, **values}
        for name, position, values in zip(parts, positions, _values(model, list(parts.values())), strict=True)
    }
    return _write(model, owner, stored, wanted)


def _write_rules(scenario: Scenario, by_source: Mapping[Any, list[Json]], node_ids: dict[str, int]) -> None:
    rules = {(source, position): rule for source, listed in by_source.items() for position, rule in enumerate(listed)}
    wanted = {
        (source, position): values
        | {"source_id": source, "position": position, "target_id": node_ids.get(values["target_name"])}
        for (source, position), values in zip(rules, _values(Transition, list(rules.values())), strict=True)
    }
    stored = {(row["source_id"], row["position"]): row for row in _stored(Transition, scenario, path="")}
    _write(Transition, scenario, stored, wanted, "target")


def _write_exits(scenario: Scenario, nodes: dict[int, Json], node_ids: dict[str, int]) -> None:
    """Replace the transitions of these nodes that are not rules. The format's field marks say which those are."""
    Transition.objects.filter(source__in=nodes).exclude(path="").delete()
    Transition.objects.bulk_create(
        Transition(
            scenario_id=scenario.pk,
            source_id=pk,
            position=0,
            path=encode(path),
            target_name=name,
            target_id=node_ids.get(name),
        )
        for pk, node in nodes.items()
        for path, _, name, _ in references(document.Node.model_validate(node | {"next_nodes": []}), "node")
    )


def _link_slots(scenario: Scenario, nodes: dict[int, Json], slot_ids: dict[str, int]) -> None:
    link = Node.slots.through
    asked = ((pk, name) for pk, node in nodes.items() for name in node.get("collect_slots", []))
    wanted = {(pk, slot_ids[name]) for pk, name in asked if name in slot_ids}
    links = link.objects.filter(slot__scenario=scenario).values_list("node", "slot", "pk")
    stored = {(node, slot): pk for node, slot, pk in links}
    link.objects.filter(pk__in=[stored[pair] for pair in stored.keys() - wanted]).delete()
    link.objects.bulk_create(link(node_id=node, slot_id=slot) for node, slot in wanted - stored.keys())


def _positions(earlier: list[int | None]) -> Iterator[int]:
    """Increasing positions. Each row keeps its earlier one if the new order allows."""
    last, position = max((each for each in earlier if each is not None), default=0), 0
    for each in earlier:
        position = each if each is not None and each > position else position + (1 if position < last else GAP)
        yield position


def _write(
    model: Table, owner: Publishable, stored: Mapping[Key, Json], wanted: Mapping[Key, Json], *relations: str
) -> SavedRows:
    """Delete, insert and update rows so that they equal `wanted`."""
    ids = {key: row["id"] for key, row in stored.items()}
    if gone := [ids.pop(key) for key in stored if key not in wanted]:
        model.objects.filter(pk__in=gone).delete()
    changed: dict[Key, Any] = {
        key: model(pk=ids.get(key), **{f"{owner.kind}_id": owner.pk}, **values)
        for key, values in wanted.items()
        if not values.items() <= stored.get(key, {}).items()
    }
    fields = ["position", "details", *model.columns.values(), *relations]
    model.objects.bulk_create(changed.values(), update_conflicts=True, unique_fields=["id"], update_fields=fields)
    return SavedRows(ids | {key: row.pk for key, row in changed.items()}, list(changed))

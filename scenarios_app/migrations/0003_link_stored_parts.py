"""Fill the new columns and relations. PostgreSQL cannot do this in the transaction that adds them."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from django.db import migrations
from django.db.models import OuterRef, Subquery


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def move_to_column(rows: Iterable[Any], key: str) -> None:
    for row in rows:
        details = json.loads(row.details)
        if details.pop(key, False):
            type(row).objects.filter(pk=row.pk).update(details=encode(details), **{key: True})


def exits(node: Any, details: dict[str, Any]) -> Iterator[tuple[list[str | int], str | None]]:
    """The fields that named a node in 0.1.0, other than rules."""
    yield ["default_next"], node.default_next
    yield ["timer", "target"], details.get("timer", {}).get("target")
    for index, action in enumerate(details.get("actions", [])):
        for key in ("target", "on_error"):
            yield ["actions", index, key], action.get(key)


def link_parts(apps: Any, schema_editor: object) -> None:
    Node, Slot, Transition = (apps.get_model("scenarios_app", name) for name in ("Node", "Slot", "Transition"))
    nodes, slots = list(Node.objects.all()), {(row.scenario_id, row.name): row for row in Slot.objects.all()}
    Slot.objects.filter(value_type="").update(value_type="text")
    move_to_column(slots.values(), "sensitive")
    move_to_column(nodes, "terminal")
    for node in nodes:
        details = json.loads(node.details)
        asked = ((node.scenario_id, name) for name in details.get("collect_slots", []))
        node.slots.add(*(slots[key] for key in asked if key in slots))
        Transition.objects.bulk_create(
            Transition(scenario_id=node.scenario_id, source=node, position=0, path=encode(path), target_name=name)
            for path, name in exits(node, details)
            if name
        )
    named = Node.objects.filter(scenario=OuterRef("scenario"), name=OuterRef("target_name"))
    Transition.objects.update(target=Subquery(named.values("pk")))


class Migration(migrations.Migration):
    dependencies = [("scenarios_app", "0002_relations_between_parts")]

    operations = [migrations.RunPython(link_parts)]

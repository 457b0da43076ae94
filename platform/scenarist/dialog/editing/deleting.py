"""Delete a node, slot or intent, and say beforehand what uses it."""

from scenarist.dialog.checks.structure import check_structure
from scenarist.dialog.editing.building import Json, Section, rebuild, rules_and_actions
from scenarist.dialog.format.base import Language
from scenarist.dialog.format.files import to_json
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.scenario import Scenario


def uses_of(scenario: Scenario, section: Section, name: str) -> list[Path]:
    """Whatever would name something unknown, were it gone."""
    rest = {key: part for key, part in getattr(scenario, section).items() if key != name}
    known, unknown = (
        [each.path for each in check_structure(document) if each.code == f"unknown_{section[:-1]}"]
        for document in (scenario, scenario.model_copy(update={section: rest}))
    )
    already = set(known)
    return [path for path in dict.fromkeys(unknown) if path not in already]


def delete_node(scenario: Scenario, name: str, successor: str | None, language: Language) -> Scenario:
    """What led to the node leads to `successor`. With none, those routes go. Tests stay, and report what changed."""
    data = to_json(scenario)
    deleted = data["nodes"].pop(name)
    if data["entry_node"] == name:
        data["entry_node"] = successor or next(iter(data["nodes"]), name)
    _redirect_list(data, "global_transitions", name, successor)
    for own_name, node in data["nodes"].items():
        _redirect_list(node, "next_nodes", name, successor)
        _redirect_list(node, "actions", name, successor)
        for action in node.get("actions", []):
            _redirect(action, "on_error", name, successor)
        if _redirect(node.get("timer", {}), "target", name, successor) and not {"target", "message"} & {*node["timer"]}:
            del node["timer"]
        onward = None if successor == own_name else successor
        if _redirect(node, "default_next", name, onward) and not successor and deleted.get("terminal"):
            node["terminal"] = True
    return rebuild(data, language)


def delete_slot(scenario: Scenario, name: str, language: Language) -> Scenario:
    """It leaves every list. A condition or message that reads it stays, as a problem for the author to settle."""
    data = to_json(scenario)
    del data["slots"][name]
    for part in (*data["nodes"].values(), *rules_and_actions(data)):
        for key in {"collect_slots", "clear"} & {*part}:
            part[key] = [each for each in part[key] if each != name]
    for test in data.get("tests", []):
        for holder in (test.get("start", {}), *(step.get("expect", {}) for step in test["steps"])):
            holder.get("slots", {}).pop(name, None)
    return rebuild(data, language)


def delete_intent(scenario: Scenario, name: str, language: Language) -> Scenario:
    data = to_json(scenario)
    del data["intents"][name]
    return rebuild(data, language)


def _redirect(part: Json, key: str, name: str, successor: str | None) -> bool:
    """Returns whether the key led to the node."""
    if part.get(key) != name:
        return False
    part[key] = successor
    if successor is None:
        del part[key]
    return True


def _redirect_list(holder: Json, key: str, name: str, successor: str | None) -> None:
    holder[key] = [each for each in holder.get(key, []) if not _redirect(each, "target", name, successor) or successor]

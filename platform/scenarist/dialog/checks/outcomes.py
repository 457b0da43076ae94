"""How a test's conversation came out, in words, and the name that says so."""

from scenarist.dialog.checks.moments import moments
from scenarist.dialog.conversation import TurnJson
from scenarist.dialog.i18n import Language, Text
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import Event, RouteChosen, RoutingStep

ARROW = " → "  # in a test's name, before its outcome
OUTCOMES = {
    "active": Text("Waits at {node}"),
    "completed": Text("{node}"),
    "ended": Text("Ends at {node}"),
    "handed_off": Text("Handed to a person at {node}"),
    "stuck": Text("Stuck at {node}, where no rule applies"),
}
FORMERLY = Text("Changed from “{name}”")


def ends_stuck(catalog: Catalog, events: list[Event]) -> bool:
    last = next((each for each in reversed(events) if isinstance(each, RouteChosen)), None)
    if last is None or last.route.step != RoutingStep.STAY:
        return False
    *_, moment = moments(events, catalog)
    return moment.is_stuck(catalog.scenarios[last.session_name].scenario)


def describe_outcome(catalog: Catalog, turn: TurnJson, is_stuck: bool, language: Language) -> str:
    running = catalog.scenarios.get(turn["scenario"])
    node = running.scenario.node_label(turn["node"]) if running else catalog.root.document.title
    if running and running is not catalog.root and catalog.root.slug in catalog.scenarios:
        node = f"{running.scenario.title} / {node}"  # the caller may have a node of that name too
    return OUTCOMES["stuck" if is_stuck else turn["status"]](language, node=node)


def with_outcome(name: str, outcome: str, language: Language) -> str:
    """A name that an author wrote may claim the old outcome anywhere in it, so it is only quoted."""
    inputs, arrow, _ = name.rpartition(ARROW)
    return (inputs if arrow else FORMERLY(language, name=name)) + ARROW + outcome

"""The assistant document: a greeting, and the scenarios that it can start."""

from scenarist.dialog.format.base import Part
from scenarist.dialog.format.fields import ScenarioRef, Template, titled
from scenarist.dialog.format.scenario import Document


class Member(Part):
    scenario: ScenarioRef = titled("Scenario")
    description: str = titled("Description", "")
    examples: list[str] = titled("Examples", [])
    """Messages that start the scenario."""


class Assistant(Document):
    greeting: Template = titled("Greeting", "")
    scenarios: list[Member] = titled("Scenarios")

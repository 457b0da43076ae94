"""The assistant document: a greeting, and the scenarios that it can start."""

from scenarist.dialog.format.base import Name, Part
from scenarist.dialog.format.scenario import Document


class Member(Part):
    scenario: Name
    description: str = ""
    examples: list[str] = []
    """Messages that start the scenario."""


class Assistant(Document):
    greeting: str = ""
    scenarios: list[Member]

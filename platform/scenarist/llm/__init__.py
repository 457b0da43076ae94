"""Language models behind an OpenAI-compatible endpoint. They propose values and wording, and decide nothing."""

from scenarist.llm.models import Models
from scenarist.llm.reading import Recent

__all__ = ["Models", "Recent"]

"""Language models behind an OpenAI-compatible endpoint. They propose values and wording, and decide nothing."""

from scenarist.llm.models import Models
from scenarist.llm.withholding import Recent

__all__ = ["Models", "Recent"]

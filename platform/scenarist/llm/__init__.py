"""Language models behind an OpenAI-compatible endpoint. They propose values and wording, and decide nothing."""

from scenarist.llm.models import Models
from scenarist.llm.privacy import MAX_RECENT, Recent

__all__ = ["MAX_RECENT", "Models", "Recent"]

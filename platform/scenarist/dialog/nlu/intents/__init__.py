"""Intents, learned from a handful of examples with no training step."""

from scenarist.dialog.nlu.intents.matcher import IntentMatcher

__all__ = ["IntentMatcher"]

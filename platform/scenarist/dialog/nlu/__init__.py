"""Text to meaning: values, intents and dialog acts."""

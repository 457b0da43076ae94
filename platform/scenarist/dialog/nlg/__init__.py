"""Meaning to text: the bot's own phrases, reasons, and values as people read them."""

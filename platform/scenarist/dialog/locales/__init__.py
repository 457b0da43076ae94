"""One folder for each language: its `LOCALE`, its words for understanding, and its catalogue."""

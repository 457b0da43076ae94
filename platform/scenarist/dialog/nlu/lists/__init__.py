"""Messages that add to a list, change it or finish it."""

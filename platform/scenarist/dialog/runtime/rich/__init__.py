"""A message's links, image and cards: filling them in, keeping their addresses safe, and giving them to clients."""

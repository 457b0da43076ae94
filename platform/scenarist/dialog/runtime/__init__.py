"""A turn: from a state and an input to the next state and its events."""

"""Interpretations of a message as a change to what is stored, whatever is being asked."""

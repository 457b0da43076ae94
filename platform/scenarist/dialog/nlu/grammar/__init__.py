"""Small grammars. Each finds its kind of value in a message, and proposes what that means for a slot."""

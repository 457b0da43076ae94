"""The commands that need no database, server or key."""

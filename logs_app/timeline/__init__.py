"""A session's log, arranged for people to read."""

"""The workspace in which an author builds and tries a scenario."""

"""The pages of the data log that start, drive or erase a session."""

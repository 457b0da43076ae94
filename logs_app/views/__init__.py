"""The pages of the data log."""

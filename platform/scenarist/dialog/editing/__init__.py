"""Functions on a whole document: renaming, and the difference of two."""

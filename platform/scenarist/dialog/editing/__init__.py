"""Functions on a whole document: building, renaming and deleting its parts, and comparing or merging two."""

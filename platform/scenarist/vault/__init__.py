"""Key wrapping, encryption and keyed hashes."""

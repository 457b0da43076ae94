"""Times in pages always state their zone."""

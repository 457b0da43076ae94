"""The engine: plain Python, with no Django, database, network or clock."""

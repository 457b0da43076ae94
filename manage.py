#!/usr/bin/env python
"""The `scenarist` command, for a checkout. Run `make install` first, and use .venv/bin/python."""

from scenarist.site.cli import main

if __name__ == "__main__":
    main()

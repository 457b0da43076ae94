"""The published JSON Schemas. After changing the format, run `python -m scenarist.dialog.format.schema docs`."""

import json
import sys
from pathlib import Path

from scenarist.dialog.format.assistant import Assistant
from scenarist.dialog.format.scenario import Scenario


def schemas() -> dict[str, str]:
    """Each file's name and text."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"{model.__name__.lower()}.schema.json": json.dumps(dialect | model.model_json_schema(), indent=1) + "\n"
        for model in (Scenario, Assistant)
    }


if __name__ == "__main__":
    for name, text in schemas().items():
        Path(sys.argv[1], name).write_text(text)

"""Values in an assistant's messages, as an author sees them: ‹student name›, or with a particle ‹name+아›."""

import re
from collections.abc import Collection

WRITTEN = re.compile(r"\{\{\s*(context\.)?(\w+)\s*(?:\|\s*josa\('(\w+)'\)\s*)?\}\}")
SHOWN = re.compile(r"‹([\w ]+)(?:\+(\w+))?›")


def to_shown(template: str, keys: Collection[str], blanks: Collection[str] = ()) -> str:
    """`keys` are the context's. What is more than a plain value stays as it is written."""

    def shown(found: re.Match[str]) -> str:
        in_context, name, particle = found.groups()
        is_known = name in keys and name not in blanks if in_context else name in blanks
        return f"‹{name.replace('_', ' ')}{f'+{particle}' if particle else ''}›" if is_known else found[0]

    return WRITTEN.sub(shown, template)


def to_written(text: str, keys: Collection[str], blanks: Collection[str] = ()) -> str:
    def written(found: re.Match[str]) -> str:
        name, particle = found[1].replace(" ", "_"), f" | josa('{found[2]}')" if found[2] else ""
        if name not in blanks and name not in keys:
            return found[0]
        return f"{{{{ {name if name in blanks else f'context.{name}'}{particle} }}}}"

    return SHOWN.sub(written, text)


def context_keys(template: str) -> list[str]:
    return [name for in_context, name, _ in WRITTEN.findall(template) if in_context]

"""Whether links, pictures and cards can be shown."""

from jinja2 import TemplateSyntaxError

from scenarist.dialog.actions.say import Say
from scenarist.dialog.actions.url_path import pieces_of
from scenarist.dialog.checks.structure.report import Report
from scenarist.dialog.format.base import Part
from scenarist.dialog.format.nodes import Node
from scenarist.dialog.format.problems import Path
from scenarist.dialog.format.rich import Card, CardButton, ChoiceCard, Link, has_parts
from scenarist.dialog.format.scenario import Intent, Scenario
from scenarist.dialog.format.slots import Choice, Slot
from scenarist.dialog.format.suggestions import shorten
from scenarist.dialog.i18n import Text
from scenarist.dialog.nlg.templates import BadTemplate, compile_expression
from scenarist.dialog.runtime.rich.addresses import SETTLED, Use, is_address, tidied
from scenarist.dialog.runtime.rich.typed import any_typed

NO_ADDRESS = Text("This link has no address. Give it one, or remove it.")
BAD_ADDRESS = {
    "url": Text(
        "“{address}” cannot be a link. Write a whole address that starts with https://, http://, tel: or mailto:."
    ),
    "image": Text("“{address}” cannot be a picture. Upload one, or write a whole address that starts with https://."),
}
STATEMENT = Text("An address holds only text and values. To choose between addresses, use actions with conditions.")
TYPED = Text(
    "Here a value that the user typed would decide where the address leads. "
    "Write the site yourself, and put the value after it, as in https://example.com/orders/VALUE."
)
EMPTY_CARD = Text("This card shows nothing. Give it a title, a text or a picture.")
EMPTY_BUTTON = Text("This button has no label. Give it one, or remove it.")
NO_ANSWER = Text("Links, pictures and cards are shown with an intent's answer, and this one has none. Write it.")
NO_CHOICES = Text("Cards show a slot's choices, and this slot has none. Add choices, or turn the cards off.")


def check_rich(report: Report, path: Path, part: Part) -> None:
    if isinstance(part, Node | Say | Intent | Card | ChoiceCard | Choice) and part.image:
        check_address(report, (*path, "image"), part.image, "image")
    match part:
        case Link() if not part.url.strip():
            report.error("bad_address", (*path, "url"), NO_ADDRESS, can_run=True)
        case Link():
            check_address(report, (*path, "url"), part.url, "url")
        case Intent() if has_parts(part) and not part.answer:
            report.error("no_answer", (*path, "answer"), NO_ANSWER, can_run=True)
        case Slot() if part.card and not (part.values or part.values_from):
            report.warn("ignored_setting", (*path, "card"), NO_CHOICES)
        case Card():
            if not (part.title or part.text or part.image):
                report.error("empty_card", path, EMPTY_CARD, can_run=True)
            for index, button in enumerate(part.buttons):
                if not (button.label if isinstance(button, CardButton) else button).strip():
                    report.error("empty_button", (*path, "buttons", index), EMPTY_BUTTON, can_run=True)


def check_address(report: Report, path: Path, template: str, use: Use) -> None:
    try:
        if (pieces := pieces_of(template)) is None:
            report.error("bad_address", path, STATEMENT, can_run=True)
            return
        reads = [compile_expression(each).fields for each in pieces[1::2]]
    except (TemplateSyntaxError, BadTemplate):
        return  # the check of templates reports it
    scenario = report.document if isinstance(report.document, Scenario) else None
    sample = pieces[0]
    for fields, text in zip(reads, pieces[2::2], strict=True):
        if not SETTLED.match(sample) and any_typed(fields, scenario, report.typed_context):
            report.error("typed_address", path, TYPED, can_run=True)
            return
        sample += {"": "https://example.com", "mailto:": "someone@example.com"}.get(sample.lower(), "1") + text
    # A value may supply any part of the address, so with one only the scheme can be known to be wrong.
    is_open = bool(reads) and (not pieces[0] or sample.lower().startswith(("https://", "http://", "mailto:")))
    if not is_address(tidied(sample), use) and not is_open:
        report.error("bad_address", path, BAD_ADDRESS[use], can_run=True, address=shorten(template))

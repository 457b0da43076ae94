"""Check and publish a draft, for the admin, the command and the API."""

from functools import lru_cache
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from scenarios_app import models
from scenarios_app.drafts import AnyDocument, Draft, author_language, load_draft_at, lock
from scenarios_app.editors import Editor, record, signature
from scenarios_app.messengers import advisers
from scenarios_app.models import Endpoint, Publishable, Revision
from scenarios_app.problems import in_authors_words
from scenarios_app.rows import encode
from scenarist.dialog.actions.webhook import Webhook
from scenarist.dialog.checks import gate
from scenarist.dialog.checks.advice import shown_too_early, unread_answers
from scenarist.dialog.checks.library import Library, gather
from scenarist.dialog.format.fields import references
from scenarist.dialog.format.files import read_document, to_json, write_document
from scenarist.dialog.format.problems import Problem, RefusedDocument
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.i18n import Language, Text
from scenarist.dialog.runtime.understand.preload import encode_ahead

MAX_NOTE = 1000

NO_METHOD = Text("The endpoint “{name}” does not allow {method}, so this call will fail. Ask an administrator.")
NO_ENDPOINT = Text(
    "The endpoint “{name}” is not registered or is switched off, so calls to it will fail. Ask an administrator."
)


class Published(NamedTuple):
    revision: Revision
    warnings: list[Problem]


@lru_cache(maxsize=32)
def read_revision(text: str) -> AnyDocument:
    return read_document(text.encode())


def live_scenario(slug: str) -> Scenario | None:
    text = models.Scenario.objects.filter(slug=slug).values_list("live_revision__document", flat=True).first()
    document = read_revision(text) if text else None
    return document if isinstance(document, Scenario) else None


def live_library(document: AnyDocument) -> Library:
    """The document, if it is a scenario, and the live revisions of all that it leads to."""
    return gather(document, live_scenario)


def review(document: AnyDocument, language: Language | None = None) -> list[Problem]:
    """The document's problems. It may be published if none is an error."""
    language = language or author_language()
    others = [each for each in live_library(document).values() if each is not document]
    problems = _check(language, *_texts(document, *others))
    if isinstance(document, Scenario) and not gate.errors(problems) and (callers := _live_callers(document.slug)):
        live = {slug: each for caller in callers for slug, each in live_library(caller).items()}
        problems = problems + _check_callers(language, *_texts(document, *others, *live.values()))
    return in_authors_words([*problems, *advise(document, language)], document, language)


def advise(document: AnyDocument, language: Language) -> list[Problem]:
    """Warnings in addition to those of the checks."""
    active = dict(Endpoint.objects.filter(is_active=True).values_list("name", "methods"))
    missing = [
        Problem("unregistered_endpoint", NO_ENDPOINT(language, name=each.value), each.path, "warning")
        for each in references(document, "endpoint")
        if each.value not in active and each.path[0] != "tests"
    ]
    missing += [problem for adviser in advisers for problem in adviser(document, language)]
    if not isinstance(document, Scenario):
        return missing
    for name, node in document.nodes.items():
        for index, each in enumerate(node.actions):
            if isinstance(each, Webhook) and each.method not in active.get(each.endpoint, [each.method]):
                message = NO_METHOD(language, name=each.endpoint, method=each.method)
                missing.append(
                    Problem("method_not_allowed", message, ("nodes", name, "actions", index, "method"), "warning")
                )
    return [*missing, *unread_answers(document, language), *shown_too_early(document, language)]


def publish(
    row: Publishable, version: int | None, by: Editor, note: str = "", language: Language | None = None
) -> Published:
    """Publish the draft, if it is at `version` or none is given. Raises RefusedDocument or StaleDraft."""
    draft = load_draft_at(row, version)
    warnings = require_publishable(draft.document, language)
    return Published(make_live(draft, by, note), warnings)


def require_publishable(document: AnyDocument, language: Language | None = None) -> list[Problem]:
    """Raises RefusedDocument, or returns the warnings. It can take seconds, so call it outside any transaction."""
    problems = review(document, language)
    if gate.errors(problems):
        raise RefusedDocument(problems)
    encode_ahead(document)
    return problems


@transaction.atomic
def make_live(draft: Draft[AnyDocument], by: Editor, note: str) -> Revision:
    """For a draft whose document has passed `require_publishable`."""
    row = draft.row
    lock(row, draft.version)
    number = (row.revisions.aggregate(last=Max("number"))["last"] or 0) + 1
    row.live_revision = revision = row.revisions.create(
        number=number, document=write_document(draft.document), digest=row.digest, note=note, published_by=signature(by)
    )
    row.save(update_fields=["live_revision"])
    record(row, by, _("Published revision %(number)s") % {"number": number})
    return revision


def _live_callers(slug: str) -> list[Scenario]:
    """The live scenarios that lead to this one, directly or not. The revisions' text only narrows the search."""
    found, waiting = dict[str, Scenario](), [slug]
    for called in waiting:
        naming = models.Scenario.objects.filter(live_revision__document__contains=f'"scenario": "{called}"')
        for name in naming.exclude(slug__in=[slug, *found]).order_by("slug").values_list("slug", flat=True):
            if caller := live_scenario(name):
                found[name] = caller
                waiting.append(name)
    return list(found.values())


def _texts(*documents: AnyDocument) -> list[str]:
    return [encode(to_json(each)) for each in documents]


# Proving a large scenario takes seconds, and the page that was just read need not be proven again to publish.
@lru_cache(maxsize=8)
def _check(language: Language, *texts: str) -> list[Problem]:
    documents = [read_document(text.encode()) for text in texts]
    return gate.check_for_publishing(documents[0], _library(documents), language)


@lru_cache(maxsize=8)
def _check_callers(language: Language, *texts: str) -> list[Problem]:
    scenario, *live = (read_document(text.encode()) for text in texts)
    assert isinstance(scenario, Scenario)
    return gate.check_callers(scenario, _library(live), language)


def _library(documents: list[AnyDocument]) -> Library:
    return {each.slug: each for each in documents if isinstance(each, Scenario)}

"""The examples that come with Scenarist."""

from functools import cache
from graphlib import TopologicalSorter

from django.conf import settings

from scenarios_app.drafts import AnyDocument
from scenarios_app.imports import import_document
from scenarios_app.models import find_by_slug
from scenarist.dialog.format.files import read_document
from scenarist.dialog.runtime.compiled import scenarios_used


@cache
def examples() -> dict[str, AnyDocument]:
    """By slug. Each comes after those that it calls or lists."""
    documents = [read_document(path.read_bytes()) for path in sorted(settings.EXAMPLES.glob("*.json"))]
    by_slug = {document.slug: document for document in documents}
    needs = {slug: [each for each in scenarios_used(document) if each != slug] for slug, document in by_slug.items()}
    return {slug: by_slug[slug] for slug in TopologicalSorter(needs).static_order()}


def publish_examples() -> list[str]:
    """Returns the slugs that it published. One that is in use is left alone, and so is an example that needs it."""
    published: list[str] = []
    for slug, document in examples().items():
        needed = [find_by_slug(each) for each in scenarios_used(document) if each != slug]
        if not find_by_slug(slug) and all(row and row.kind == "scenario" and row.live_revision_id for row in needed):
            import_document(document, None, publish=True)
            published.append(slug)
    return published

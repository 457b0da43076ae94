"""A sheet as a page's download, or as a command's file."""

from collections.abc import Callable
from pathlib import Path

from django.contrib import messages
from django.core.management.base import CommandError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from scenarios_app.sheets.files import CONTENT_TYPES
from scenarios_app.views.layout import download
from scenarist.dialog.format.problems import RefusedDocument


def download_sheet(request: HttpRequest, write: Callable[[], bytes], name: str, kind: str, back: str) -> HttpResponse:
    """A refusal is shown on the page `back`."""
    if kind not in CONTENT_TYPES:
        raise Http404
    try:
        return download(write(), CONTENT_TYPES[kind], f"{name}.{kind}")
    except RefusedDocument as refused:
        messages.error(request, refused.problems[0].message)
        return redirect(back)


def kind_of(file: Path) -> str:
    if (kind := file.suffix.lower().removeprefix(".")) not in CONTENT_TYPES:
        raise CommandError("the file's name must end in .csv or .xlsx", returncode=2)
    return kind


def save_sheet(file: Path, write: Callable[[], bytes]) -> None:
    try:
        file.write_bytes(write())
    except RefusedDocument as refused:
        raise CommandError(f"{file} was not written. {refused.problems[0].message}") from None
    except OSError as error:
        raise CommandError(f"{file} cannot be written: {error.strerror}") from None

"""The fields of an import, which takes two requests: one uploads a file, and one confirms its preview."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.widgets import UnfoldAdminFileFieldWidget


def file_field(accept: str, help_text: StrOrPromise) -> forms.FileField:
    """An empty file is let through, so that its reader can name the cause."""
    widget = UnfoldAdminFileFieldWidget({"accept": accept})
    return forms.FileField(label=_("File"), allow_empty_file=True, widget=widget, help_text=help_text)


class SignedField(forms.CharField):
    """Carries what a preview showed to the request that confirms it. `read` rebuilds it from its JSON."""

    def __init__(self, salt: str, read: Callable[[Any], object]) -> None:
        super().__init__()
        self._signer, self._read = signing.Signer(salt=salt), read

    def sign(self, data: object) -> str:
        return self._signer.sign_object(data, compress=True)

    def clean(self, value: Any) -> object:
        try:
            return self._read(self._signer.unsign_object(super().clean(value)))
        except signing.BadSignature:
            raise forms.ValidationError(_("Choose the file again.")) from None

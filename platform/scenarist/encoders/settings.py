"""Which encoder each language gets, from the environment. Nothing is loaded until an intent has to be matched."""

import os
import sys
import threading
from functools import cached_property
from pathlib import Path

from scenarist.dialog.i18n import Language
from scenarist.dialog.nlu import encoder as engine
from scenarist.dialog.nlu.encoder import Encoder, Encoders, Unavailable

DEFAULT = "Xenova/all-MiniLM-L6-v2"
PINNED = "751bff37182d3f1213fa05d7196b954e230abad9"
DEFAULT_LANGUAGE = "en"
NONE = "none"


class Configured(Encoders):
    def __init__(self, store: Path | None = None, may_download: bool = False) -> None:
        """`store` is a file in which the examples' vectors are kept."""
        self.store, self.may_download = store, may_download
        self.setting, self.url = _setting("SCENARIST_ENCODER"), _setting("SCENARIST_EMBEDDINGS_URL")
        self.is_remote = bool(self.url) and self.setting != NONE
        self._loading = threading.Lock()
        self._by_language: dict[Language, Encoder | None] = {}

    def for_language(self, language: Language) -> Encoder | None:
        if language not in self._by_language:
            with self._loading:
                self._by_language[language] = self._by_language.get(language) or self._choose(language)
        return self._by_language[language]

    def _choose(self, language: Language) -> Encoder | None:
        if self.setting == NONE:
            return None
        if not self._is_default and self._model:
            from scenarist.encoders.calibration import Centred

            return Centred(self._model, language)
        return self._model if language == DEFAULT_LANGUAGE else super().for_language(language)

    @property
    def _is_default(self) -> bool:
        return self.setting in ("", DEFAULT) and not self.url

    def fetch(self) -> bool:
        """Downloads the model unless it is here. Returns whether it is, having said why not."""
        try:
            return self.setting == NONE or bool(self.url or self._files(may_download=True))
        except Unavailable as cause:
            _say_missing(cause)
            return False

    def _files(self, may_download: bool) -> Path:
        from scenarist.encoders.download import find_model

        return find_model(f"{DEFAULT}@{PINNED}" if self._is_default else self.setting, may_download)

    @cached_property
    def _model(self) -> Encoder | None:
        from scenarist.encoders.store import VectorStore

        store = VectorStore(self.store)
        try:
            if self.url:
                from scenarist.encoders.endpoint import EndpointEncoder

                return EndpointEncoder(self.url, self.setting, _setting("SCENARIST_EMBEDDINGS_API_KEY"), store)
            from scenarist.encoders.onnx import OnnxEncoder

            name, language = (DEFAULT, DEFAULT_LANGUAGE) if self._is_default else (self.setting, None)
            return OnnxEncoder(name, self._files(self.may_download), language, store)
        except Unavailable as cause:
            _say_missing(cause)
            return None


def install(store: Path | None = None, may_download: bool = False) -> None:
    engine.install(Configured(store, may_download))


def _say_missing(cause: Unavailable) -> None:
    print(
        f"warning: no sentence encoder: {cause}. Intents are matched by n-grams, which know fewer wordings. "
        "To get it, run `scenarist fetch_encoder` and start again.",
        file=sys.stderr,
        flush=True,
    )


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()

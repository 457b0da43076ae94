"""Most of a log entry is the scenario's own wording. Compressed against that, it is a fifth of the size."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec
import zstandard

from logs_app.models import Dictionary
from scenarios_app.catalogs import load_revision
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime import events
from scenarist.dialog.runtime.compiled import Catalog, CompiledAssistant, CompiledScenario
from scenarist.dialog.runtime.reply import describe_turn
from scenarist.dialog.runtime.state import Frame, State

MAX_NODES = 100  # whose wording is included
MAX_BYTES = 128 * 1024
# The cipher already authenticates the bytes, so the frame needs no magic number or checksum.
FORMAT = zstandard.FORMAT_ZSTD1_MAGICLESS
PARAMETERS = zstandard.ZstdCompressionParameters(format=FORMAT, write_content_size=True)


class Codec:
    """Threads can share it: each borrows a compressor, since making one takes longer than using it."""

    def __init__(self, content: bytes) -> None:
        self.fingerprint = hashlib.sha256(content).digest()
        self._dictionary = zstandard.ZstdCompressionDict(content, dict_type=zstandard.DICT_TYPE_RAWCONTENT)
        self._dictionary.precompute_compress(level=3)
        self._compressors: list[zstandard.ZstdCompressor] = []
        self._decompressors: list[zstandard.ZstdDecompressor] = []

    def compress(self, plain: bytes) -> bytes:
        try:
            compressor = self._compressors.pop()
        except IndexError:
            compressor = zstandard.ZstdCompressor(dict_data=self._dictionary, compression_params=PARAMETERS)
        packed = compressor.compress(plain)
        self._compressors.append(compressor)
        return packed

    def decompress(self, packed: bytes) -> bytes:
        try:
            decompressor = self._decompressors.pop()
        except IndexError:
            decompressor = zstandard.ZstdDecompressor(dict_data=self._dictionary, format=FORMAT)
        plain = decompressor.decompress(packed)
        self._decompressors.append(decompressor)
        return plain


@lru_cache(maxsize=256)
def dictionary_of(revision_id: int) -> Codec:
    stored = Dictionary.objects.filter(revision=revision_id).first()
    if stored is None:
        content = msgspec.json.encode(list(_samples(load_revision(revision_id).compiled)))[-MAX_BYTES:]
        stored = Dictionary.objects.get_or_create(revision_id=revision_id, defaults={"content": content})[0]
    return Codec(bytes(stored.content))


def _samples(compiled: CompiledScenario | CompiledAssistant) -> Iterator[Any]:
    """Things like those that will be stored. What comes last is cheapest to refer to."""
    slug, title, reasons, when = compiled.slug, compiled.document.title, compiled.reasons, "2030-01-01T00:00:00.000"
    yield from reasons.values()
    yield describe_turn(Catalog(compiled), State(), [])
    yield events.WorkflowCreated(slug, "1. ", reasons["workflow_message"])
    yield events.StatementUpdated(slug, {})
    for by in ("rules", "client"):
        yield events.MessageReceived(slug, "", when, "", "", Understanding(dialog_act="inform", by=by))
    if not isinstance(compiled, CompiledScenario):
        return
    scenario = compiled.scenario
    tried = [
        events.Tried(rule.index, rule.text, dict.fromkeys(rule.fields), False, True) for rule in compiled.global_rules
    ]
    for name in list(scenario.nodes)[:MAX_NODES]:
        at = compiled.node(name)
        following = at.node.default_next or name
        words = {"node": at.label, "scenario": title, "target": scenario.node_label(following), "labels": ""}
        yield events.ScenarioActivated(slug, "KEEP", reasons["continued"].format(**words), when)
        yield events.MessageSent(slug, name, at.node.message, False, reasons["entered"].format(**words))
        yield (
            [events.Tried(r.index, r.text, dict.fromkeys(sorted(r.fields)), False) for r in at.rules],
            [r.title for r in at.rules],
        )
        for state, route, why in (
            ("ACTIVE", events.Route(name, following, events.RoutingStep.DEFAULT, "default_next", tried), "default"),
            ("KEEP", events.Route(name, name, events.RoutingStep.REQUESTED, "slots_missing", tried), "missing"),
        ):
            yield events.RouteChosen(slug, name, state, reasons[why].format(**words), route)  # type: ignore[arg-type]
        for slot in at.node.collect_slots:
            why = reasons["asked"].format(label=scenario.slot_label(slot))
            yield events.MessageSent(slug, name, scenario.slots[slot].question, True, why, "question", slot)
            yield scenario.slots[slot].model_dump(include={"values"}), f"slots.{slot}"
    yield State(
        frames=[Frame(slug, "", slots=dict.fromkeys(scenario.slots, ""), asking="", asked_in_turn=1)], wake_at=1
    )

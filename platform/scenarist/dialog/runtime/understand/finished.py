"""A message that would undo or change the task that has just been done: "cancel that", "make it Saturday"."""

from msgspec.structs import replace

from scenarist.dialog.nlu.terms import read_terms
from scenarist.dialog.runtime.situation import done_task, situation
from scenarist.dialog.runtime.understand.start import StartReader


def is_too_late(start: StartReader, text: str, requested: str | None) -> bool:
    """`requested` is the scenario that the words resemble. It is meant if it is about the same thing as that task."""
    if not (frame := done_task(start.catalog, start.state)):
        return False
    compiled, done = start.catalog.scenarios[frame.scenario], start.words_of(frame.scenario)
    parse = compiled.understander.parse(text, situation(compiled, replace(frame, asking=None), start.state, start.now))
    polarity, said = parse.lexicon.polarity, parse.message.without(parse.spans)

    def things_in(words: str) -> set[str]:
        return read_terms(polarity.taking_back.sub(" ", words.lower()), compiled.language).weighty

    if not polarity.taking_back.search(said) or polarity.not_undoing.search(said):
        return requested is None and parse.asks_to_change and bool(parse.spans)
    if requested is None:
        return things_in(said) <= done
    about = things_in(start.catalog.scenarios[requested].scenario.title)
    is_named = not things_in(said).isdisjoint(start.words_of(requested))
    return things_in(said) <= done and bool(about) and about.isdisjoint(done) and not is_named

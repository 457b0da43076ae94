"""What to offer when the matcher is unsure, and which of it the next message picks."""

from datetime import datetime

from msgspec.structs import replace

from scenarist.dialog.format.scenario import STOP_INTENTS
from scenarist.dialog.nlu.offer_replies import by_label, by_position, by_verdict, by_words
from scenarist.dialog.nlu.targets import ENTRY, INTENT, MAX_OFFERED, SCENARIO, name_of
from scenarist.dialog.nlu.terms import read_terms
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.offers import label_for, menu_of, targets_in
from scenarist.dialog.runtime.situation import addressee, situation
from scenarist.dialog.runtime.state import Frame, State
from scenarist.dialog.runtime.understand.assistant import WORTH_ASKING
from scenarist.dialog.runtime.understand.start import StartReader


def with_offer(catalog: Catalog, state: State, text: str, heard: Understanding) -> Understanding:
    """Adds the running scenario's nearest intents to a message that was not understood."""
    found = addressee(catalog, state)
    if not found or not (intents := found[0].understander.intents).examples or heard.scenarios or heard.entry:
        return heard
    compiled, frame = found
    if heard.slots or heard.refused or heard.options or heard.cleared or heard.early or not frame.node_turns:
        return heard
    is_menu = frame.asking is None
    # At a menu, "stop my subscription" is more likely to be one of its topics than the wish to leave.
    is_doubtful = is_menu and heard.intent in STOP_INTENTS and len(read_terms(text, compiled.language).weights) > 1
    is_vague = is_menu and not heard.sure and "nlu.dialog_act" not in compiled.node(frame.node).fields
    is_missed = heard.intent is None and (heard.dialog_act in (None, "question") or is_vague)
    if not (is_missed or is_doubtful or (is_menu and heard.intent is None)):
        return heard
    match = intents.match(text, is_asked=not is_menu)
    least = (0 if is_menu else WORTH_ASKING / 2) if is_missed else WORTH_ASKING
    names = [name for name in match.names if compiled.takes_intent(frame.node, name)] if match.score >= least else []
    if not names or (heard.dialog_act and not is_missed and "nlu.dialog_act" in compiled.node(frame.node).fields):
        return replace(heard, matcher=heard.matcher or match.by) if is_missed else heard
    offered = [*(INTENT + name for name in names), *heard.offered][:MAX_OFFERED]
    act = heard.dialog_act if heard.dialog_act == "question" else None
    return Understanding(None, act, sure=False, matcher=match.by, offered=offered)


def read_reply_to_offer(catalog: Catalog, state: State, text: str, now: datetime) -> Understanding | None:
    """With no offer, an assistant's menu is what "the second one" counts in."""
    frame = state.active
    targets = targets_in(catalog, frame, state.offered) or [SCENARIO + slug for slug in menu_of(catalog, state, now)]
    if not targets or (frame and not state.offered):
        return None
    labels, language = [label_for(catalog, frame, each) for each in targets], catalog.root.language
    if (at := by_label(text, labels)) is not None:
        return _picking(catalog, state, targets[at], now)
    was_asked_last = not any(each.startswith(SCENARIO) for each in targets)
    if frame and frame.asking and was_asked_last and _is_an_answer(catalog, state, frame, text, now):
        return None
    kept = by_position(text, len(targets), language)
    if kept is None and state.offered:
        kept = by_verdict(text, len(targets), language)
        if kept is not None and _asks_for_another(catalog, text, targets):
            return None
    if kept is None and state.offered:
        wordings = [[label, *_examples(catalog, frame, each)] for label, each in zip(labels, targets, strict=True)]
        kept = by_words(text, wordings, language)
        if kept and len(kept) > 1 and (plain := catalog.matcher.match(text).name):
            kept = [at for at in kept if targets[at] in (plain, ENTRY + plain)] or kept
    if kept is None:
        return None
    if len(kept) == 1:
        return _picking(catalog, state, targets[kept[0]], now)
    return Understanding(dialog_act="repeat", offered=[targets[at] for at in kept][:MAX_OFFERED])


def _asks_for_another(catalog: Catalog, text: str, targets: list[str]) -> bool:
    """A request can sound like a yes or a no: "ok, book it", "no, a reservation"."""
    if not catalog.assistant or not read_terms(text, catalog.root.language).weights:
        return False
    name = catalog.matcher.match(text).name
    return name is not None and {name, ENTRY + name}.isdisjoint(targets)


def _is_an_answer(catalog: Catalog, state: State, frame: Frame, text: str, now: datetime) -> bool:
    """The scenario's question came after the offer, so a yes or a number is for that."""
    compiled = catalog.scenarios[frame.scenario]
    heard = compiled.understander.without_intents.read(text, situation(compiled, frame, state, now))
    return frame.asking in heard.slots and not compiled.scenario.slots[str(frame.asking)].type.is_free_text


def _examples(catalog: Catalog, frame: Frame | None, target: str) -> list[str]:
    if frame and target.startswith(INTENT):
        return catalog.scenarios[frame.scenario].scenario.intents[name_of(target)].examples[:50]
    return catalog.examples.get(target.removeprefix(ENTRY), [])[:50]


def _picking(catalog: Catalog, state: State, target: str, now: datetime) -> Understanding:
    name, picked = name_of(target), target if state.offered else None
    if target.startswith(INTENT):
        return Understanding(name, picked=picked)
    if target.startswith(ENTRY):
        return Understanding(dialog_act="question", entry=name, picked=picked)
    if not state.unclear:
        return Understanding(dialog_act="inform", scenarios=[name], picked=picked)
    return replace(StartReader(catalog, state, now).read(name, state.unclear), picked=picked)

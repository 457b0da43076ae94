"""Names, addresses and other text, which have no grammar: they are known by where they stand."""

from collections.abc import Iterator, Sequence

from scenarist.dialog.format.slots import FREE_TEXT_TYPES
from scenarist.dialog.format.values import Refusal, compile_pattern
from scenarist.dialog.language.catalog import Label
from scenarist.dialog.language.claims import MOST_RIVALS, Claim, Ground
from scenarist.dialog.language.grammar.mentions import Reading
from scenarist.dialog.language.lexicon import Phrase
from scenarist.dialog.language.message import WORD, Span, Stretch, fold, overlap
from scenarist.dialog.language.scene import Scene


def announced(scene: Scene) -> dict[str, Stretch]:
    """Where the message says that a slot's text comes next: after "my name is", or after "홍길동이 아니라"."""
    message, stretches = scene.message, {}
    topics = [(label, found.end) for label in scene.labels if (found := _topic_marker(label, scene))]
    for label, start in topics:
        if scene.slots[label.slot].value_type in FREE_TEXT_TYPES and not message.clause_of(label).is_question:
            stops = [other.start for other, _ in topics if other.start >= start]
            stretches[label.slot] = Stretch(start, min([*stops, _end_of_answer(label.slot, start, scene)]))
    for name, value in scene.situation.slots.items() if scene.says_change else ():
        if name in scene.slots and scene.slots[name].value_type in FREE_TEXT_TYPES and name not in stretches:
            start = message.text.find(fold(str(value)))
            if start >= 0 and message.is_negated(Stretch(start, start + len(str(value)))):
                stretches[name] = Stretch(0, len(message.text))
    return stretches


def claim_text(scene: Scene, stretches: dict[str, Stretch], taken: Sequence[Claim]) -> list[Claim]:
    """From what the values with a grammar have left."""
    used: list[Span] = [*scene.message.questions, *(_with_its_words(claim, scene) for claim in taken)]
    claims: list[Claim] = []
    for name, stretch in stretches.items():
        text = scene.message.without(used, shown=True)[stretch.start : stretch.end]
        if (reading := _read(name, text, scene)) is not None and not _only_calls_it_wrong(stretch, scene):
            claims.append(Claim(name, reading, Ground.NAMED, stretch))
        used += [stretch, *(Stretch(label.start, stretch.start) for label in scene.labels if label.slot == name)]
    for claim in _cued(scene, used, {claim.slot for claim in claims}):
        if not any(overlap(claim.span, other.span) or claim.slot == other.slot for other in claims):
            claims.append(claim)
    used += [claim.span for claim in claims]
    name = _open_to_the_rest(scene, [*taken, *claims])
    if name and (reading := _read(name, scene.message.without(used, shown=True), scene)) is not None:
        if name != scene.asking and isinstance(reading, str) and scene.slots[name].value_type != "person_name":
            reading = [reading]
        if name == scene.asking or not isinstance(reading, Refusal):
            claims.append(Claim(name, reading, Ground.ASKED, Stretch(0, len(scene.message.text))))
    return claims


def _topic_marker(label: Label, scene: Scene) -> Span | None:
    found = scene.message.after(label, scene.lexicon.sentences.topic_after)
    return found and Stretch(found.start(), found.end())


def _end_of_answer(name: str, start: int, scene: Scene) -> int:
    """An address runs on past its commas, and so does "not A, but B"."""
    runs_on = scene.slots[name].value_type == "address" or scene.says_change or scene.catalog.shape_of(name) is None
    return len(scene.message.text) if runs_on else scene.message.clause_of(Stretch(start, start + 1)).end


def _only_calls_it_wrong(stretch: Stretch, scene: Scene) -> bool:
    return scene.lexicon.talk.wrong.match(scene.message.text, stretch.start) is not None


def _with_its_words(claim: Claim, scene: Scene) -> Stretch:
    """A value, with the slot's name before it and the particles after it."""
    clause = scene.message.clause_of(claim.span)
    labels = [label.start for label in scene.labels if label.slot == claim.slot and overlap(label, clause)]
    tail = WORD.match(scene.message.text, claim.span.end)
    is_particle = tail and scene.lexicon.sentences.is_plain(tail[0])
    return Stretch(min([claim.span.start, *labels]), tail.end() if tail and is_particle else claim.span.end)


def _cued(scene: Scene, used: Sequence[Span], done: set[str]) -> Iterator[Claim]:
    """Text that the sentence gives a role: "from Boston", "한빛상사에서 일해요". The asked slot comes first."""
    shown = scene.message.without(used, shown=True)
    names = {name for names in scene.catalog.by_role.values() for name in names[:MOST_RIVALS]} - done
    for name in sorted(names, key=lambda name: (name != scene.asking, name)):
        is_open = name not in scene.situation.slots or scene.says_change
        if scene.slots[name].value_type not in FREE_TEXT_TYPES or not is_open:
            continue
        for role in scene.roles_of(name):
            if role.cue is None or (role.needs_cue and scene.asking and name not in scene.node_slots):
                continue
            for found in list(role.cue.finditer(scene.message.text))[:MOST_RIVALS]:
                start, end = found.span("value")
                if (claim := _claim_at(name, shown[start:end], start, scene)) and not scene.message.is_negated(claim.span):
                    yield claim


def _claim_at(name: str, text: str, start: int, scene: Scene) -> Claim | None:
    # The cue's own words are put back, so that the phrase is not taken for the start of a sentence.
    lead = scene.lexicon.neutral_lead
    phrases = scene.lexicon.find_phrases(lead + text, scene.catalog.shape_of(name) or "name")
    if not phrases or not phrases[0].certain or text[: max(0, phrases[0].start - len(lead))].lower() not in ("", "the "):
        return None
    phrase = phrases[0].text
    if name != scene.asking and (phrase.islower() or any(label.start == start for label in scene.labels)):
        return None
    reading = scene.setting.settle(scene.slots[name], [phrase])
    end = start + (len(text) if not lead else text.find(phrase) + len(phrase))
    return Claim(name, reading, Ground.CUED, Stretch(start, end)) if isinstance(reading, str) else None


def _open_to_the_rest(scene: Scene, claims: Sequence[Claim]) -> str | None:
    """The asked slot; or after "no, sorry", the one that was just filled."""
    name = scene.asking
    if scene.asked_type not in FREE_TEXT_TYPES:
        may_amend = scene.says_change and not claims and not scene.spans and scene.asked_type != "yes_no"
        name = scene.situation.last_filled if may_amend else None
    is_text = name in scene.slots and name and scene.slots[name].value_type in FREE_TEXT_TYPES
    return name if is_text and all(claim.slot != name for claim in claims) else None


def _read(name: str, text: str, scene: Scene) -> Reading | None:
    slot, shape = scene.slots[name], scene.catalog.shape_of(name)
    whole = " ".join(text.split("\n")).strip() if text != scene.message.shown else text
    if not WORD.search(whole):
        return None
    if slot.pattern is not None and (fitting := _fitting_pattern(slot.pattern, whole)):
        return scene.setting.settle(slot, fitting)
    phrases = [each for each in scene.lexicon.find_phrases(text, shape or "unknown") if not _is_talk(each, scene)]
    is_sentence = len(WORD.findall(whole)) > 1 and bool(scene.message.unexplained([])) and text == scene.message.shown
    if shape is None:
        return scene.setting.settle(slot, [whole]) if phrases or is_sentence or whole[-1] in "요다" else None
    if not phrases:
        return _doubtful(name, [whole], scene) if shape == "unknown" and is_sentence else None
    certain = [phrase.text for phrase in phrases if phrase.certain]
    return scene.setting.settle(slot, certain) if certain else _doubtful(name, [each.text for each in phrases], scene)


def _doubtful(name: str, texts: list[str], scene: Scene) -> Reading | None:
    """Offered for the user to confirm."""
    reading = scene.setting.settle(scene.slots[name], texts)
    return [reading] if isinstance(reading, str) else reading


def _fitting_pattern(pattern: str, text: str) -> list[str]:
    """The whole text, or else each word of it, that has the form that the author asks for."""
    fits = compile_pattern(pattern).fullmatch
    words = [word.strip(".,!?\"'") for word in text.split()]
    stems = [stem for word in words if (stem := word.rstrip("가나고는다니로에예요으은이인입"))]
    for spellings in ([text], words, stems, [stem.upper() for stem in stems]):
        if fitting := [each for each in spellings if fits(each)]:
            return fitting
    return []


def _is_talk(phrase: Phrase, scene: Scene) -> bool:
    """Such as "thanks" or "잠깐만", or the slot's own name."""
    words, talk = fold(phrase.text), scene.lexicon.talk
    if any(scene.message.text[label.start : label.end] == words for label in scene.labels):
        return True
    found = talk.small_talk.match(words) or talk.unsure.match(words)
    return (found is not None and len(words) - found.end() < 2) or talk.verdict(words, "") is not None

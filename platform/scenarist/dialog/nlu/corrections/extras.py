"""A yes or a no that is given by naming its thing: "add a loaner car", "I don't need the loaner after all"."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

from scenarist.dialog.nlu.interpretations import EVIDENT, Interpretation
from scenarist.dialog.nlu.lexicon import Verdict
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.patterns import has_any
from scenarist.dialog.nlu.slot_index import MOST_RIVALS
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.nlu.utterance import PUNCTUATION, Clause, fold, overlap

MOST_CLAUSES = 4
COST = EVIDENT + 0.25
"""More than a command, and less than a yes to whatever is being asked."""


def read_extra(parse: Parse, read_answer: Callable[[str], Understanding | None]) -> Interpretation | None:
    """For the asked slot or one that is answered. `read_answer` reads the rest of the message."""
    message, stored = parse.message, parse.situation.slots
    names = [name for name in parse.index.by_type.get("yes_no", []) if name in stored or name == parse.asking]
    if not names or len(names) > MOST_RIVALS or len(message.clauses) > MOST_CLAUSES:
        return None
    said: dict[str, Verdict] = {}
    used = []
    for clause in _parts(parse):
        if len(about := [name for name in names if _is_about(clause, name, parse)]) != 1:
            continue
        if not (verdict := _verdict(clause, about[0], parse)) or said.setdefault(about[0], verdict) != verdict:
            return None
        used.append(clause)
    changed = [name for name, verdict in said.items() if stored.get(name, verdict) != verdict]
    rest = " ".join(message.without(used, shown=True).split())
    if not changed:
        if rest or not (verdict := said.get(parse.asking or "")):
            return None
        return Interpretation(Understanding(None, "affirm" if verdict == "yes" else "deny", {**said}), COST)
    if message.says(parse.lexicon.acts.unsure) or (parse.asks_for_prose and not parse.asks_to_change):
        return None
    # A yes or a no is stored only at its own question, so that is asked again.
    heard = Understanding(dialog_act="correct", cleared=changed)
    if rest and (answer := read_answer(rest)):
        heard.slots = {name: value for name, value in answer.slots.items() if name not in names}
        heard.options, heard.refused = answer.options, answer.refused
    return Interpretation(heard, COST)


def _parts(parse: Parse) -> Iterator[Clause]:
    """The halves of "I agree but without the locker" are about different things."""
    text = parse.message.text
    for clause in parse.message.clauses:
        joints = [each.span() for each in parse.lexicon.topics.joint.finditer(text, clause.start, clause.end)]
        edges = [clause.start, *chain.from_iterable(joints), clause.end]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            yield replace(clause, start=start, end=end, words=PUNCTUATION.sub(" ", text[start:end]).strip())


def _is_about(clause: Clause, name: str, parse: Parse) -> bool:
    """It has a word of the slot's label, and hardly a word that the slot lacks."""
    slot, acts, lists = parse.slots[name], parse.lexicon.acts, parse.lexicon.lists
    if clause.is_question or clause.is_aside or not (stems := parse.stems(clause.words)) & parse.stems_of(name):
        return False
    # Consent is given only at its own question, and "cancel it" is a yes to "cancel the order?".
    wording = fold(f"{slot.label} {slot.question}")
    if has_any(wording, [*acts.asks_for_consent, *acts.asks_if_right]) or lists.remove.search(wording):
        return False
    if acts.negation.search(wording) or stems.isdisjoint(
        parse.stems(fold(slot.label)) & parse.stems(fold(slot.question))
    ):
        return False
    cues = (lists.remove, lists.more, lists.want, acts.negation, acts.change, acts.hesitation)
    words = [word for word in clause.words.split() if not parse.stems(word) <= parse.stems_of(name)]
    found = " ".join(each[0] for cue in cues for each in cue.finditer(clause.words)).split()
    others = [word for word in words if not any(word.startswith(cue) for cue in found)]
    # A request may have a verb of its own, since the most that it does to an answer is to ask for it again.
    return len(others) <= (name != parse.asking and parse.lexicon.topics.wish.search(clause.words) is not None)


def _verdict(clause: Clause, name: str, parse: Parse) -> Verdict | None:
    acts, lists, words = parse.lexicon.acts, parse.lexicon.lists, clause.words
    first, _, rest = words.partition(" ")
    is_a_no = acts.verdict(first, "") == "no" and not parse.lexicon.sentences.negated_before.search(f"{first} ")
    if is_a_no and parse.message.is_plain(rest.partition(" ")[0]):
        words = rest  # "no I do need it"
    if any(each.search(words) for each in (acts.unsure, lists.keep)) or has_any(words, acts.later):
        return None
    if any(overlap(each, clause) for each in parse.values):
        return None
    negations = len(acts.negation.findall(words))
    if negations:
        is_twice = negations > 1 or lists.remove.search(acts.negation.sub(" ", words))
        return None if is_twice or acts.wrong.search(words) else "no"
    if removal := lists.remove.search(words):
        return None if name == parse.asking and acts.is_approving(removal[0]) else "no"
    if name != parse.asking:
        return "yes"  # which only asks its question again
    is_wanted = any(each.search(words) for each in (lists.more, lists.want, parse.lexicon.topics.wish))
    return "yes" if is_wanted and not (acts.hedge.search(words) or lists.remark.search(words)) else None

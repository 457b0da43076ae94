"""The first part of a step: validate what a message proposes, and store what may be stored."""

from msgspec.structs import replace

from scenarist.dialog.format.base import SlotValue, StoredValue
from scenarist.dialog.format.scenario import BUILT_IN_INTENTS
from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlg.display import show
from scenarist.dialog.nlg.failures import explain_failure
from scenarist.dialog.nlg.personal import mark
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.runtime.choices import hold_early, offer_nearest, turn_page
from scenarist.dialog.runtime.corrections.changes import retract, was_skipped, why_final
from scenarist.dialog.runtime.corrections.retrace import doubt_verdicts
from scenarist.dialog.runtime.lists import keep_open, with_whole_lists
from scenarist.dialog.runtime.prices import say_prices, say_totals
from scenarist.dialog.runtime.step import Step
from scenarist.dialog.slot_types.money import Money

MAX_REFUSALS = 5  # said in one reply; the log has them all
MAX_SAID_BACK = 120  # characters


def take_message(step: Step, proposal: Understanding, seen_turn: int | None) -> Understanding:
    """Returns the understanding as validated, for the log."""
    step.scope.intent, step.scope.dialog_act = proposal.intent, proposal.dialog_act
    if proposal.intent in BUILT_IN_INTENTS or proposal.dialog_act == "restart":
        step.heard = replace(proposal, slots={}, refused={}, options={}, cleared=[], early={}, open=[])
        return step.heard
    step.heard = heard = _validated(step, with_whole_lists(step, proposal))
    _store(step, heard)
    hold_early(step, heard)
    if heard.more:
        turn_page(step)
    _say_back(step, heard)
    if step.frame.asking in heard.refused:
        step.frame.last_filled = step.frame.asking  # "6 instead" then mends the refused value
    _take_consents(step, heard, seen_turn)
    _retract(step, heard)
    step.hold_corrections()
    for name, refusal in list(heard.refused.items())[:MAX_REFUSALS]:
        if refusal.code == "not_a_choice" and name in step.compiled.collected:
            heard.refused[name] = replace(refusal, value=offer_nearest(step, name, refusal))
        else:
            _explain(step, name, refusal)
    if heard.total:
        say_totals(step)
    for name, values in heard.prices.items():
        say_prices(step, name, values)
    if step.cause == "message":
        step.fallback = not _is_understood(step, heard)
        _pass_optional(step, heard)
    return heard


def _validated(step: Step, proposal: Understanding) -> Understanding:
    slots: dict[str, StoredValue] = {}
    refused, collected = dict(proposal.refused), step.compiled.collected
    refused |= {name: Refusal("not_a_choice", value=readings) for name, readings in proposal.early.items()}
    for name, raw in proposal.slots.items():
        value = step.validate(name, raw) if name in collected else Refusal("not_collected")
        if raw == [] and name in collected and step.scenario.slots[name].many:
            slots[name] = raw
        elif isinstance(value, Refusal):
            refused[name] = replace(value, value=raw)
        else:
            slots[name] = value
    options: dict[str, list[SlotValue]] = {}
    for name, readings in proposal.options.items():
        is_open = name in collected and (name not in slots or step.scenario.slots[name].many)
        values = [step.validate_one(name, each) for each in readings] if is_open else []
        if valid := [value for value in values if not isinstance(value, Refusal)]:
            options[name] = valid
        elif values and isinstance(values[0], Refusal):
            refused[name] = values[0]
    return replace(proposal, slots=slots, refused=refused, options=options, early={})


def _store(step: Step, heard: Understanding) -> None:
    frame = step.frame
    may_replace = heard.by == "client" or heard.dialog_act == "correct"
    for name, value in list(heard.slots.items()):
        if step.scenario.slots[name].many and _takes_list(step, heard, name, value):
            continue
        old = frame.answers.get(name)
        if step.scenario.slots[name].type.is_consent or old == value:
            continue
        if old is not None and not (may_replace or name in heard.given or name in frame.options):
            step.remark(name, "kept")
            continue
        _fill(step, heard, name, value)


def _takes_list(step: Step, heard: Understanding, name: str, items: StoredValue) -> bool:
    """Returns False for a finished list, which is then stored like any answer."""
    frame = step.frame
    had = name in frame.answers
    step.drop_unfinished(name)
    if not items:
        _withdraw(step, heard, name)
        if had and name not in frame.slots:
            step.stored = True
            step.remark(name, "list_emptied", "corrected")
        return True
    if name in heard.options and name in frame.slots:  # it opens again, so that "which did you mean?" can be asked
        _withdraw(step, heard, name)
        if name not in frame.slots:
            keep_open(step, name, items)
        return True
    if name not in heard.open or name in frame.answers:
        return False
    keep_open(step, name, items)
    return True


def _say_back(step: Step, heard: Understanding) -> None:
    """New values that were read from the text, apart from the answer to the question."""
    frame = step.frame
    names = [name for name in step.answers if name != frame.asking and name not in heard.given]
    if heard.by == "client" or not names:
        return
    said = (step.said_back(name, frame.slots[name]) for name in names)
    step.remarks.append(step.notice("noted", step.because("noted", labels=step.labels(names)), values=", ".join(said)))


def _take_consents(step: Step, heard: Understanding, seen_turn: int | None) -> None:
    """A yes or no counts only as the answer to its own question, about values that have not just changed."""
    frame = step.frame
    was_seen = seen_turn is None or seen_turn >= frame.asked_in_turn
    correcting = (
        bool(step.corrected or heard.cleared or heard.options or heard.refused or heard.early)
        or heard.dialog_act == "correct"
    )
    for name in [name for name in heard.slots if step.scenario.slots[name].type.is_consent]:
        value = heard.slots[name]
        if name == frame.asking and was_seen and not correcting:
            _fill(step, heard, name, value)
        elif frame.slots.get(name) != value:
            del heard.slots[name]
            if name != frame.asking or not was_seen:
                heard.refused[name] = Refusal("not_asked")


def _fill(step: Step, heard: Understanding, name: str, value: StoredValue) -> None:
    frame = step.frame
    old = frame.answers.get(name, frame.retracted.get(name))
    if name in frame.slots or name in frame.retracted or was_skipped(frame, name):
        if not _correct(step, heard, name, value):
            return
    else:
        _forget_ahead(step, name)
        step.answer(name, value)
    if old is not None and old != value:
        step.remark(name, "corrected", value=step.repeated(name, value))


def _correct(step: Step, heard: Understanding, name: str, value: StoredValue | None) -> bool:
    """Returns whether the value was replaced. None skips a retracted slot."""
    frame = step.frame
    old = frame.slots.get(name, frame.retracted.pop(name, None))
    if old != value and (why := why_final(step, name, old, value)):
        heard.slots.pop(name, None)
        heard.refused[name] = Refusal(why, value=value)
        step.store("slots", name, old)
        return False
    step.store("slots", name, value)
    step.stored, frame.last_filled = True, name
    if value is None:
        step.store("passed", name, True)
    if old != value:
        step.corrected[name] = old
    return True


def _retract(step: Step, heard: Understanding) -> None:
    """A list that is called wrong opens again with what it had."""
    for name in (name for name in heard.cleared if name in step.compiled.collected and name not in heard.slots):
        _withdraw(step, heard, name)
        if isinstance(old := step.frame.retracted.get(name), list) and name not in step.frame.open_lists:
            keep_open(step, name, old)


def _withdraw(step: Step, heard: Understanding, name: str) -> None:
    if (old := step.frame.slots.get(name)) is None:
        step.stored |= _forget_ahead(step, name)
    elif why := why_final(step, name, old, old):
        heard.refused[name] = Refusal(why)
    else:
        retract(step, name)
        step.stored = True


def _forget_ahead(step: Step, name: str) -> bool:
    """Drops an answer that was waiting to be given again, and any yes that may have been given for it."""
    frame = step.frame
    if frame.retrace is None or name not in frame.answers:
        return False
    frame.retrace = frame.retrace.without({name})
    doubt_verdicts(step, name)
    return True


def _explain(step: Step, name: str, refusal: Refusal) -> None:
    slot, label, language = step.scenario.slots.get(name), step.scenario.slot_label(name)[:64], step.compiled.language
    phrase, limit = str(refusal.code), show(refusal.limit)
    if slot and refusal.code in ("too_small", "too_large"):
        limit = slot.type.show(refusal.limit, language, step.scope.context)
        if slot.type.scale in ("date", "time"):
            phrase = "too_early" if refusal.code == "too_small" else "too_late"
    elif slot and refusal.code == "other_currency":
        limit = Money(slot).currency(language)
    elif refusal.code == "other_zone":
        limit = step.scenario.zone_name
    said = {"value": mark(show(refusal.value)[:MAX_SAID_BACK])} if refusal.code == "not_taken" else {}
    reason = step.because("refused", label=label, why=explain_failure(refusal.code, language))
    step.remarks.append(step.notice(phrase, reason, label=label, limit=limit, **said))


def _is_understood(step: Step, heard: Understanding) -> bool:
    if heard.intent or heard.slots or heard.refused or heard.options or step.stored:
        return True
    # A question that nothing answers is an aside while slots are asked, but at a menu it is all there is.
    return heard.dialog_act is not None and (heard.dialog_act != "question" or bool(step.node.collect_slots))


def _pass_optional(step: Step, heard: Understanding) -> None:
    """An optional slot is asked once. Only an attempt to answer it, or an aside, gets the question again."""
    frame, asked = step.frame, step.frame.asking
    if asked is None or asked in frame.slots or asked in frame.open_lists:
        return
    if step.scenario.slots[asked].required:
        if heard.dialog_act == "skip" and asked not in heard.options:
            step.remark(asked, "cannot_skip")
        return
    again = heard.refused or heard.options or heard.intent or heard.cleared or step.corrected or asked in heard.early
    is_aside = heard.offered or heard.asks_price or heard.dialog_act in ("question", "repeat", "off_topic", "affirm")
    if not (again or is_aside):
        step.fallback = False
        skip(step, heard, asked)


def skip(step: Step, heard: Understanding, name: str) -> None:
    if name not in step.frame.retracted:
        step.answer(name, None)
    elif not _correct(step, heard, name, None):
        _explain(step, name, heard.refused[name])
    step.hold_corrections()

"""The last part of a step: speak as the node, once its route is known.

A general node says its message when it is entered and whenever it stays. A task node says it on entry, and then
asks for its missing slots one at a time.
"""

from msgspec.structs import replace

from scenarist.dialog.format.base import SlotValue
from scenarist.dialog.format.rich import has_parts
from scenarist.dialog.format.values import MAX_SHOWN
from scenarist.dialog.i18n import Text
from scenarist.dialog.nlg.conditions import meaning_of
from scenarist.dialog.nlg.personal import mark
from scenarist.dialog.runtime.events import Button, MessageSent
from scenarist.dialog.runtime.files import asking_for_file
from scenarist.dialog.runtime.offers import OFFERS, offer_in
from scenarist.dialog.runtime.rich.parts import card_replies, choice_cards, with_parts
from scenarist.dialog.runtime.rich.plain_text import whole_text
from scenarist.dialog.runtime.step import Decision, Step

SKIP = Text("skip")  # what its button types
MORE, DONE = Text("More"), Text("That's all")
# The node's message would speak of things that did not happen.
CUT_SHORT = ("on_error", "webhook_again", "restart", "correction")


def speak(step: Step, decision: Decision) -> list[MessageSent]:
    frame, stays = step.frame, decision.outcome == "stay"
    asking = next(iter(frame.options or step.missing()), None) if stays else None
    waits = stays and step.next_answer is None
    needs_prompt = waits and not frame.options and (asking is None or asking in step.at.consents)
    said = [*step.remarks, *_reactions(step, decision)]
    if (step.node.message or has_parts(step.node)) and _says_message(step, decision, asking, needs_prompt):
        said.append(_node_message(step, _message_reason(step, decision)))
        step.prompt = said[-1] if needs_prompt else None
    said += step.says
    if asking and waits:
        said += _more_choices(step, asking)
        said.append(_question(step, asking))
    elif decision.end_reason and _needs_farewell(decision, said):
        label = step.labels([name for name in step.missing() if step.scenario.slots[name].required][:1])
        phrase = "no_choices" if decision.decided_by == "no_choices" else decision.end_reason
        said.append(step.notice(phrase, decision.reason, label=label))
    elif decision.outcome == "handoff" and not said:
        said.append(step.notice("handoff_waiting", decision.reason))
    said = [message for message in said if message.message or message.has_parts]
    if waits and not asking and step.cause == "message" and not said:
        said.append(step.notice("nothing_to_ask", decision.reason))
    if offer := next((each for each in said[:-1] if each.phrase in OFFERS), None):
        # Only the last message's buttons are shown.
        offer.buttons, said[-1].buttons = (), (*offer.buttons, *said[-1].buttons)
    elif waits and said and not asking and step.node.buttons and said[-1].phrase not in OFFERS:
        said[-1].buttons = step.at.buttons
    _note_question(step, asking)
    return said


def timer_message(step: Step, decision: Decision) -> list[MessageSent]:
    """A timer's message. The question in hand stays open, with its buttons."""
    said = step.message(step.node.timer.message if step.node.timer else "", decision.reason)
    if decision.outcome == "stay":
        question = _question(step, step.frame.asking) if step.frame.asking else None
        said.buttons, said.accept = (question.buttons, question.accept) if question else (step.at.buttons, ())
        if step.node.cards and not question:
            said.buttons += card_replies(step.node)
    return [said] if said.message else []


def _node_message(step: Step, reason: str) -> MessageSent:
    return with_parts(step.message(step.node.message, reason), step.node, step.scope, step.turn)


def _reactions(step: Step, decision: Decision) -> list[MessageSent]:
    heard = step.heard
    if decision.decided_by == "webhook_again":
        was_sent = step.frame.seal is not None and step.frame.seal.why != "too_far_back"
        return [step.notice("call_again" if was_sent else "try_again", decision.reason)]
    if heard is None or step.is_retraced:
        return []
    if decision.decided_by == "restart":
        return [step.notice("restarted", decision.reason)]
    intent = step.scenario.intents.get(heard.intent or "")
    if intent and intent.answer:
        answer = step.message(intent.answer, step.because("answered", intent=heard.intent))
        answer = with_parts(answer, intent, step.scope, step.turn)
        return [replace(answer, kind="answer", verbatim=step.node.verbatim is True)]
    if decision.outcome != "stay" or step.cause != "message":
        return []
    if heard.offered:
        return [offer_in(step, heard.offered)]
    if decision.decided_by == "no_person":
        return [step.notice("no_person", decision.reason)]
    if heard.dialog_act == "question" and heard.intent is None:
        return [step.notice("cannot_answer", step.because("cannot_answer", scenario=step.scenario.title))]
    if heard.dialog_act == "correct" and not (heard.slots or heard.refused or heard.options or step.stored):
        return [step.notice("what_to_change", _aside(step, "correct"))]
    if heard.dialog_act == "off_topic" and heard.intent is None and step.node.collect_slots and not step.stored:
        return [step.notice("off_topic", _aside(step, "off_topic"))]
    if step.fallback:
        why = step.because("not_understood", count=step.frame.fallbacks, limit=step.node.params.max_fallbacks)
        return [step.notice("not_understood", why)]
    return []


def _aside(step: Step, act: str) -> str:
    return step.because("aside", kind=meaning_of(act, step.compiled.language))


def _says_message(step: Step, decision: Decision, asking: str | None, needs_prompt: bool) -> bool:
    if decision.end_reason not in (None, "ended_by_scenario") or decision.decided_by in CUT_SHORT:
        return False
    if step.cause == "enter":
        return True
    if decision.outcome != "stay" or step.next_answer:
        return False
    if step.cause == "retrace":
        return needs_prompt and not _has_said(step)
    if asking is None:
        return step.cause != "go_on" and not (step.heard and step.heard.offered)
    if step.frame.options or step.frame.retracted:
        return False
    changed = step.corrected or (step.frame.asking not in (None, *step.node.collect_slots))
    if asking in step.at.consents and (changed or step.turn.switched):
        return True
    again = step.cause == "resume" or (
        step.heard is not None and step.heard.dialog_act == "repeat" and not step.heard.more
    )
    return again and asking == step.node.collect_slots[0]


def _has_said(step: Step) -> bool:
    """Whether the node's message is in this reply already."""
    text = whole_text(_node_message(step, ""))
    return any(type(event) is MessageSent and whole_text(event) == text for event in step.turn.events)


def _more_choices(step: Step, name: str) -> list[MessageSent]:
    if name in step.frame.options or (count := len(step.on_offer(name))) <= MAX_SHOWN:
        return []
    if first := _first_shown(step, name):
        why = step.because("more_choices", shown=min(MAX_SHOWN, count - first), count=count)
        return [
            step.notice("next_choices", why, shown=f"{first + 1}–{min(first + MAX_SHOWN, count)}", count=str(count))
        ]
    if name in step.frame.open_lists:
        return []
    counts = {"shown": str(MAX_SHOWN), "count": str(count)}
    return [step.notice("more_choices", step.because("more_choices", **counts), **counts)]


def _first_shown(step: Step, name: str) -> int:
    return step.frame.page * MAX_SHOWN if name == step.frame.asking else 0


def _needs_farewell(decision: Decision, said: list[MessageSent]) -> bool:
    if decision.decided_by == "callee_ended":
        return False
    return decision.end_reason != "ended_by_scenario" or not any(each.message or each.has_parts for each in said)


def _message_reason(step: Step, decision: Decision) -> str:
    if decision.decided_by == "action" and decision.outcome == "stay":
        return decision.reason
    return step.because("entered" if step.cause == "enter" else "repeated")


def _question(step: Step, name: str) -> MessageSent:
    slot, label, compiled = step.scenario.slots[name], step.scenario.slot_label(name), step.compiled
    reason = step.because("asked", label=label)
    if readings := step.frame.options.get(name):
        buttons = _buttons(step, name, readings)
        options = " / ".join(button.label for button in buttons)
        has_no_preference = step.heard is not None and step.heard.dialog_act == "skip"
        phrase = "ask_which" if len(readings) > 1 else "ask_suggested" if has_no_preference else "ask_meant"
        text = step.phrase(
            "ask_nearest" if name in step.nearest else phrase, label=label, options=options, value=options
        )
        reason = step.because("asked_nearest" if name in step.nearest else "asked_which", label=label)
    elif items := step.frame.open_lists.get(name):
        buttons = (*_choices(step, name), Button(step.phrase("list_done"), text=DONE(compiled.language)))
        text = step.phrase("list_so_far", label=label, value=step.show(name, items))
        reason = step.because("list_open", label=label)
    else:
        buttons = _choices(step, name)
        phrase = "ask_yes_no" if slot.type.is_consent else "ask_file" if slot.type.is_file else "ask"
        text = step.render(slot.question) or step.phrase(phrase, label=label)
    if not slot.required and name not in step.frame.open_lists:
        buttons += (Button(step.phrase("skip"), text=SKIP(compiled.language)),)
    verbatim = bool(readings or name in step.frame.open_lists) or (
        slot.type.is_consent if step.node.verbatim is None else step.node.verbatim
    )
    said = MessageSent(step.frame.scenario, step.at.name, text, False, reason, "question", name, buttons, verbatim)
    if slot.type.is_file:
        return asking_for_file(step, name, said)
    return replace(said, cards=choice_cards(step, name, buttons)) if slot.card and not readings else said


def _choices(step: Step, name: str) -> tuple[Button, ...]:
    slot, language = step.scenario.slots[name], step.compiled.language
    offers, first = step.on_offer(name), _first_shown(step, name)
    page = [(o.value, o.label or slot.type.spell(o.value, language)) for o in offers[first : first + MAX_SHOWN]]
    source = [f"context.{slot.values_from}"] if slot.values_from else []
    offered = page or slot.type.buttons(language, step.scope.context)
    more = [Button(step.phrase("more"), text=MORE(language))] if len(offers) > MAX_SHOWN else []
    return (*(Button(step.scope.marked(label, *source), {name: value}) for value, label in offered), *more)


def _buttons(step: Step, name: str, readings: list[SlotValue]) -> tuple[Button, ...]:
    """The readings come from what the user typed, so they are personal."""
    slot, language, context = step.scenario.slots[name], step.compiled.language, step.scope.context
    return tuple(Button(mark(slot.type.show(each, language, context)), {name: each}) for each in readings[:MAX_SHOWN])


def _note_question(step: Step, asking: str | None) -> None:
    """A question about values that have changed, or in another language, is a new question."""
    frame = step.frame
    frame.page = frame.page if asking == frame.asking else 0
    if asking != frame.asking or step.corrected or step.cause == "resume" or step.turn.switched:
        frame.asking, frame.asked_in_turn = asking, step.turn.state.turn

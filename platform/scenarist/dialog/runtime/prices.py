"""Answers to questions about prices, from the choices' own data."""

from msgspec.structs import replace

from scenarist.dialog.format.values import as_number
from scenarist.dialog.nlg.display import show_number
from scenarist.dialog.nlg.prices import like_menu, own_price_key, price_key
from scenarist.dialog.nlg.templates import compile_template
from scenarist.dialog.runtime.step import Step


def say_totals(step: Step) -> None:
    """Of each list whose choices have prices. Templates see only finished lists, so it has a scope of its own."""
    answers, context = step.frame.answers, step.scope.context
    scope = step.compiled.scope(step.turn.now, answers, context, step.turn.meter)
    for name in answers:
        if (slot := step.scenario.slots[name]).many and (key := price_key(slot, context)):
            total = compile_template(f"{{{{ choices.{name} | total({key!r}) | number }}}}").evaluate(scope)
            step.remark(name, "list_total", value=str(total))


def say_prices(step: Step, name: str, values: list[str]) -> None:
    """One message, with a line for each choice. A replay may name a slot or a choice that is gone."""
    slot = step.scenario.slots.get(name)
    if slot is None or (key := own_price_key(slot)) is None:
        return
    reason, lines = step.because("choice_price", label=step.scenario.slot_label(name)), []
    for choice in (each for each in slot.choices({}) if each.value in values):
        price = show_number(like_menu(as_number(choice.data[key]), slot, key, {}))
        label, price = (step.scope.marked(each, f"slots.{name}") for each in (choice.label or choice.value, price))
        lines.append(step.notice("choice_price", reason, label=label, value=price))
    if lines:
        step.remarks.append(replace(lines[0], message="\n".join(each.message for each in lines)))

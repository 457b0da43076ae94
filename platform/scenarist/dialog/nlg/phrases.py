"""The bot's own phrases. A scenario's `phrases` replace them by key."""

from typing import get_args

from scenarist.dialog.format.values import RefusalCode
from scenarist.dialog.i18n import Text

PHRASES = {
    "ask": Text("Please tell me the {{ label | lower }}."),
    "ask_yes_no": Text("{{ label }}: yes or no?"),
    "ask_which": Text("{{ label }}: which did you mean? {{ options }}"),
    "ask_meant": Text("{{ label }}: did you mean {{ value }}?"),
    "ask_suggested": Text("{{ label }}: shall we say {{ value }}, then?"),
    "what_to_change": Text("To change something, tell me which and its new value."),
    "skip": Text("Skip"),
    "cannot_skip": Text("I need this one to go on."),
    "not_understood": Text("Sorry, I didn't understand that."),
    "cannot_answer": Text("Sorry, I can't answer that here."),
    "off_topic": Text("Let's carry on."),
    "nothing_to_ask": Text("What would you like to do next?"),
    "corrected": Text("{{ label }} is {{ 'now ' ~ value if value else 'updated' }}."),
    "noted": Text("Noted: {{ values }}."),
    "no_person": Text("Sorry, I can't put you through to a person here."),
    "kept": Text("{{ label }} is already noted. To change it, tell me so."),
    "no_longer_valid": Text("{{ label }}: your earlier answer is no longer possible."),
    "more_choices": Text(
        "Here are the first {{ shown }} of {{ count }} choices. You can also type the name of another."
    ),
    "no_choices_for_that": Text("{{ label }}: sorry, there is nothing to choose from for that."),
    "no_choices": Text("{{ label }}: sorry, there is nothing to choose from, so I'll stop here."),
    "no_restart_gone_through": Text("This has already gone through, so we can't start again."),
    "no_restart_maybe_gone_through": Text("This may have already gone through, so we can't start again."),
    "restarted": Text("Let's start again."),
    "redacted": Text("I don't need ID or card numbers, so I hid that one and did not keep it."),
    # One for each refusal code.
    "invalid": Text("{{ label }}: that doesn't look right."),
    "too_small": Text("{{ label }} must be at least {{ limit }}."),
    "too_large": Text("{{ label }} must be at most {{ limit }}."),
    "too_early": Text("{{ label }} can't be before {{ limit }}."),
    "too_late": Text("{{ label }} can't be after {{ limit }}."),
    "too_short": Text("{{ label }} needs at least {{ limit }} characters."),
    "too_long": Text("{{ label }} can have at most {{ limit }} characters."),
    "not_whole": Text("{{ label }} must be a whole number."),
    "no_such_date": Text("{{ label }}: there is no such date."),
    "not_a_choice": Text("{{ label }}: that is not one of the choices."),
    "pattern": Text("{{ label }}: that is not in the expected form."),
    "not_collected": Text("{{ label }} can't be given here."),
    "not_asked": Text("{{ label }} needs its own answer, once I have asked."),
    "gone_through": Text("{{ label }} can't be changed: this has already gone through."),
    "maybe_gone_through": Text("{{ label }} can't be changed: this may have already gone through."),
    "too_far_back": Text("{{ label }} can't be changed any more. You can ask to start again."),
    "other_currency": Text("{{ label }}: please give the amount in {{ limit }}."),
    "other_period": Text("{{ label }}: that figure is for a different period."),
    "other_zone": Text("{{ label }}: please give it in local time ({{ limit }})."),
    "range": Text("{{ label }}: I need one value, not a range."),
    "needs_year": Text("{{ label }}: please include the year."),
    "needs_unit": Text("{{ label }}: please include the unit."),
    # One for each end reason.
    "cancelled": Text("All right, I've stopped here."),
    "fallback_exhausted": Text("Sorry, I still didn't understand, so I'll stop here."),
    "required_slot_not_collected": Text("Sorry, I can't go on without this: {{ label }}. I'll stop here."),
    "ended_by_scenario": Text("That is the end of our conversation."),
    "webhook_failed": Text("Sorry, a service that I need isn't answering. Please try again later."),
    "step_limit": Text("Sorry, something went wrong, and I have to stop here."),
    "scenario_missing": Text("Sorry, that isn't available right now."),
    "expired": Text("This conversation was closed after a long silence."),
    "link_switched_off": Text("This chat is no longer available."),
    "user_left": Text("You have left this conversation."),
    "closed_by_operator": Text("The operator has closed this conversation."),
    "try_again": Text("That didn't go through. Send any message, and I'll try again."),
    "call_again": Text("That may have already gone through. Send any message only if I should do it again."),
    "apology": Text("Sorry, something went wrong. Please say that again."),
    "apology_after_call": Text(
        "Sorry, something went wrong. Your request may have gone through, so please check before you try again."
    ),
    # Assistants and handoffs.
    "greeting": Text("Hello! How can I help?"),
    "offer": Text("I can help with: {{ options }}."),
    "which_scenario": Text("Which did you mean? {{ options }}"),
    "anything_else": Text("Is there anything else I can help with?"),
    "resuming": Text("Back to where we were: {{ scenario }}."),
    "handoff_waiting": Text("I'm finding a person for you. Please wait a moment."),
    "handoff_taken": Text("A person has joined the conversation."),
    "handoff_timed_out": Text("Sorry, nobody is available right now."),
}

BLANKS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((*get_args(RefusalCode), "too_early", "too_late"), ("label", "limit")),
    **dict.fromkeys(("ask", "ask_yes_no", "cannot_skip", "kept", "required_slot_not_collected"), ("label",)),
    **dict.fromkeys(("no_longer_valid", "no_choices", "no_choices_for_that"), ("label",)),
    **dict.fromkeys(("ask_meant", "ask_suggested", "corrected"), ("label", "value")),
    **dict.fromkeys(("offer", "which_scenario"), ("options",)),
    "ask_which": ("label", "options"),
    "noted": ("values",),
    "more_choices": ("shown", "count"),
    "resuming": ("scenario",),
}
"""What the engine fills in for each phrase, whether or not the usual wording shows it."""

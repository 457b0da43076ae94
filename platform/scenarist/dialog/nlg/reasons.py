"""The sentences in which the log gives its reasons."""

from functools import cache

from scenarist.dialog.i18n import Language, Text

REASONS = {
    # The Session Manager.
    "opened": Text("The session was opened for ‘{scenario}’."),
    "continued": Text("‘{scenario}’ was waiting at ‘{node}’."),
    "started": Text("The message is closest to what starts ‘{scenario}’."),
    "interrupted": Text("‘{scenario}’ is paused at ‘{node}’, because the message asks for ‘{other}’."),
    "called": Text("‘{other}’ called ‘{scenario}’."),
    "resumed": Text("‘{other}’ is over, so ‘{scenario}’ goes on at ‘{node}’."),
    "no_scenario": Text("No scenario of ‘{scenario}’ is running."),
    "close_scenarios": Text("The message is about as close to each of: {options}."),
    "unsure": Text("The message is not plainly any one thing. The nearest are: {options}."),
    "entry": Text("The message asks the FAQ’s question ‘{question}’."),
    "missed": Text("The message is near no scenario or question: miss {count} in a row."),
    "fallen_back": Text("Several messages in a row were not understood, so ‘{scenario}’ takes over."),
    "unavailable": Text("The message asks for ‘{scenario}’, whose condition does not hold ({facts})."),
    "next_request": Text("‘{other}’ is over, and the same message also asked for ‘{scenario}’."),
    "corrected_waiting": Text("The message corrects ‘{scenario}’, which is waiting at ‘{node}’."),
    "called_off": Text("‘{scenario}’ is broken off, because ‘{other}’, which called it, was corrected."),
    # The Workflow Manager.
    "workflow_opening": Text("The session opened, and the routing order led through {path}."),
    "workflow_message": Text("From the message ({brought}), the routing order led through {path}."),
    "workflow_timer": Text("A timer came due, and the routing order led through {path}."),
    "workflow_operator": Text("An operator acted, and the turn went through {path}."),
    "nothing": Text("no value or intent"),
    # Files.
    "file_placed": Text("‘{label}’ is the only slot that takes this kind of file."),
    "file_wrong_kind": Text("The file’s content is not of a kind that is accepted here."),
    "file_damaged": Text("The file could not be read to its end."),
    "file_too_large": Text("The file is over the size limit."),
    "file_too_detailed": Text("The picture has too many pixels to be opened."),
    "file_too_many": Text("The session already has as many files as it may."),
    "file_not_wanted": Text("No slot here takes a file."),
    "file_not_yet": Text("Several slots could take the file, and none is being asked."),
    "file_which": Text("Several slots could take the file, so it replaced nothing."),
    # Messages.
    "entered": Text("The conversation entered ‘{node}’, which has this message."),
    "repeated": Text("The conversation stays at ‘{node}’, which says its message again."),
    "asked": Text("‘{label}’ is the next slot without a value."),
    "asked_which": Text("‘{label}’ could be read in more than one way."),
    "answered": Text("The message is the side question ‘{intent}’."),
    "refused": Text("The value for ‘{label}’ was refused: {why}."),
    "corrected": Text("The user corrected ‘{label}’."),
    "noted": Text("The message gave what was not being asked: {labels}."),
    "no_person": Text("The user asked for a person, and no rule takes that."),
    "no_longer_valid": Text("The earlier answer for ‘{label}’ no longer passes its validation."),
    "retraced": Text("The user has already answered ‘{node}’, so that answer is taken again."),
    "more_choices": Text("Only {shown} of the {count} choices get a button."),
    "asked_nearest": Text("The value for ‘{label}’ is not among its choices, and these are the nearest."),
    "list_open": Text("‘{label}’ is a list, and the user has not said that this is all."),
    "list_total": Text("The user asked what the items of ‘{label}’ cost."),
    "choice_price": Text("The user asked what choices of ‘{label}’ cost."),
    "given_early": Text("‘{label}’ was given before its choices were loaded, and is one of them."),
    "no_choices": Text("The list of choices for ‘{label}’ is empty."),
    "unreadable_limit": Text("The limit that the context gives ‘{label}’ is not a value of its type."),
    "empty_limit": Text("‘{label}’ was taken without its limit, which the context does not hold."),
    "no_restart": Text("The user asked to start again, which was refused: {why}."),
    "kept": Text("‘{label}’ has a value, and the message was not a correction."),
    "cannot_skip": Text("‘{label}’ is required."),
    "not_understood": Text("The message was not understood: fallback {count}, with {limit} retries allowed."),
    "cannot_answer": Text("No intent of ‘{scenario}’ answers this question."),
    "redacted": Text("The message held an ID or card number, which was masked."),
    "failed": Text("The turn failed {count} times, so it was passed with nothing changed."),
    "failed_after_call": Text(
        "The turn failed {count} times after a call that changes something, so the session ends."
    ),
    # Routes.
    "rule_moves": Text("Rule ‘{rule}’ holds ({facts}), so the conversation moves to ‘{target}’."),
    "rule_stay": Text("Rule ‘{rule}’ holds ({facts}), so the conversation stays."),
    "rule_end": Text("Rule ‘{rule}’ holds ({facts}), so the scenario ends."),
    "missing": Text("‘{node}’ still needs: {labels}."),
    "aside": Text("The message ({kind}) does not move ‘{node}’ on."),
    "default": Text("‘{node}’ is done, so its default leads to ‘{target}’."),
    "terminal": Text("‘{node}’ is a terminal node, so the scenario is complete."),
    "successor": Text("‘{node}’ falls back to its first successor, ‘{target}’."),
    "no_route": Text("‘{node}’ has no route to take yet, so it waits."),
    "no_rule": Text("No rule holds ({facts}). "),
    "restart": Text("The user asked to start again, so the slots are cleared and what actions stored is undone."),
    "went_back": Text(
        "‘{target}’ depended on what was corrected ({labels}), so what was stored since is undone, and the answers since are taken again from there."
    ),
    "timer_fired": Text("The timer of ‘{node}’ came due."),
    "cancelled": Text("The user asked to stop ({intent}), and no rule takes that."),
    "fallback_exhausted": Text("{count} messages in a row were not understood at ‘{node}’, and no rule takes that."),
    "max_turns": Text("All {count} tries at ‘{node}’ are used, and ‘{label}’ is still missing."),
    "step_limit": Text("The turn took {count} steps without waiting for the user."),
    "limit_work": Text(
        "The turn passed its limit of {count:,} operations in templates, expressions and conditions, at ‘{node}’."
    ),
    "limit_reply": Text("The reply passed its limit of {count:,} characters, at ‘{node}’."),
    "limit_log": Text("The turn passed its limit of {count:,} characters of text and values, at ‘{node}’."),
    "limit_state": Text("The session’s slots and context passed their limit of {count:,} bytes, at ‘{node}’."),
    "callee_ended": Text("‘{other}’, which this scenario called, ended early ({code})."),
    "expired": Text("The user has gone silent: the limit is {count} minutes, or 50 timers in a row."),
    # Actions.
    "action_skipped": Text("Its condition does not hold ({facts})."),
    "not_stored": Text("{label} was not set: {why}."),
    "webhook_again": Text("‘{endpoint}’ was already called in this turn, so ‘{node}’ waits for the user first."),
    "user_left": Text("The user left this conversation for a new one."),
    "link_switched_off": Text("{operator} switched off the link that the session came by."),
    # Handoffs.
    "handoff_waiting": Text("The session is waiting for an operator."),
    "handoff_with": Text("{operator} has the session."),
    "handoff_take": Text("{operator} took the session."),
    "handoff_take_over": Text("{operator} took the session over."),
    "handoff_reply": Text("{operator} wrote this reply."),
    "handoff_hand_back": Text("{operator} handed the session back to the scenario."),
    "handoff_close": Text("{operator} closed the session."),
    "handoff_timed_out": Text("No operator came in time, so ‘{node}’ goes on."),
}


@cache
def reasons_in(language: Language) -> dict[str, str]:
    return {key: text.translated(language) for key, text in REASONS.items()}

"""Why a turn is not accepted, or changed nothing."""

from scenarios_app.api.errors import Refused

REFUSALS = {
    "not_found": (404, "There is no such session."),
    "erased": (410, "This session's personal data was erased."),
    "idempotency_key_reused": (422, "This Idempotency-Key was already used with another body."),
    "session_over": (409, "The session is over."),
    "stale": (409, "The session has moved past the turn in reply_to."),
    "not_due": (409, "The conversation moved on before this timer fired."),
    "not_handed_off": (409, "The session is not with an operator."),
    "taken": (409, "Another operator has this session."),
    "failed": (409, "This turn could not be run, and changed nothing."),
}


def refusal(code: str) -> Refused:
    status, detail = REFUSALS[code]
    return Refused(status, code, detail)

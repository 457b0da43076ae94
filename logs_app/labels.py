"""What pages call the log's codes."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop, pgettext_lazy

from logs_app.models import Kind
from scenarist.dialog.runtime.compiled import CompiledAssistant, CompiledScenario

# Each category's badge and name.
CATEGORIES = {
    "INPUT": ("IN", "Input"),
    "SM": ("S", "Session Manager"),
    "WM": ("W", "Workflow Manager"),
    "ACT": ("A", "Action Output"),
    "STATEMENT": ("ST", "Statement"),
}
TITLES = {
    Kind.user_message.value: _("User message"),
    Kind.timer_fired.value: _("Timer came due"),
    Kind.operator_action.value: _("Operator acted"),
    Kind.active_session.value: _("Session activated"),
    Kind.create_workflow.value: _("Workflow graph created and started"),
    Kind.send_teacher_message.value: _("Message created and sent"),
    Kind.send_system_message.value: _("System message raised"),
    Kind.call_webhook.value: _("Webhook called"),
    Kind.update_statement.value: _("Statement updated"),
}
STATUSES = {
    "active": pgettext_lazy("session", "In progress"),
    "handed_off": pgettext_lazy("session", "With an operator"),
    "completed": pgettext_lazy("session", "Completed"),
    "ended": pgettext_lazy("session", "Ended early"),
}
TONES = {"active": "sc-info", "handed_off": "sc-info", "completed": "sc-good", "ended": "sc-warn"}
END_REASONS = {
    "cancelled": _("Cancelled by the user"),
    "fallback_exhausted": _("Not understood too often"),
    "required_slot_not_collected": _("A required value was not given"),
    "ended_by_scenario": _("Ended by the scenario"),
    "webhook_failed": _("A webhook failed"),
    "step_limit": _("Too many steps in one turn"),
    "scenario_missing": _("A called scenario was missing"),
    "expired": _("Expired in silence"),
    "closed_by_operator": _("Closed by an operator"),
    "link_switched_off": _("Its link was switched off"),
    "erased": _("Erased while in progress"),
}
# The nine steps of the routing order.
ROUTING_STEPS = {
    1: _("a request to end"),
    2: _("a global rule"),
    3: _("a request to stay or go"),
    4: _("an aside"),
    5: _("a rule of the node"),
    6: _("the default route"),
    7: _("a terminal node"),
    8: _("the first successor"),
    9: _("no route, so it stays"),
}
# What starts a session, by the first part of its client's name.
CLIENTS = {"key": _("An API key"), "link": _("Web chat"), "demo": _("A demonstration")}
# The Roles page translates the names of permissions.
PERMISSIONS = [
    gettext_noop("Can view sessions and analytics, with personal data masked"),
    gettext_noop("Can reveal personal data"),
    gettext_noop("Can export sessions"),
    gettext_noop("Can erase personal data"),
    gettext_noop("Can hold a demonstration session"),
]
# Where data was seen, taken or erased.
PLACES = {
    "session": _("Session page"),
    "list": _("Session list"),
    "user": _("By user id"),
    "api": "API",
    "retention": _("Retention period"),
    "analytics": _("Messages not understood"),
    "impact": _("Impact report"),
    "handoff": _("Operator's desk"),
    "jsonl": "JSON Lines",
    "csv": "CSV",
    "slots": _("CSV of slots"),
}


def node_label(compiled: CompiledScenario | CompiledAssistant, node: str) -> str:
    return compiled.scenario.node_label(node) if isinstance(compiled, CompiledScenario) else node


def end_reason(code: str) -> str:
    return str(END_REASONS.get(code, code))

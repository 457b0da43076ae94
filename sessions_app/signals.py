"""How a channel, such as the web chat, applies its own limits without the worker or the scheduler importing it."""

from django.dispatch import Signal

timers_fired = Signal()
"""Sent with `clients`: the client of each session whose timer became a turn."""

check_over_budget = Signal()
"""Sent with `client` before a model words a timer's turn. If a receiver returns True, no model is called."""

"""Set when the process is shutting down: workers claim no more, and no request keeps it waiting for long."""

import threading

stopping = threading.Event()

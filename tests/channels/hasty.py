"""`scenarist`, with the short leases that a test of a killed worker can wait out."""

import os
from datetime import timedelta

import django

from scenarist.site.cli import main

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "scenarist.site.settings"
    django.setup()
    from sessions_app.channels import listeners
    from sessions_app.outbox import attempts

    attempts.LEASE, listeners.LEASE, listeners.RENEW_EVERY = timedelta(seconds=4), 4, 0.25
    main()

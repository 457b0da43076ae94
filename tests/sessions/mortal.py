"""`scenarist`, with short leases and a worker that is killed outright by any turn that says "poison"."""

import os
import signal
from pathlib import Path

import django

from scenarist.site.cli import main


def die():
    with Path("deaths").open("a") as deaths:
        deaths.write("x")
    os.kill(os.getpid(), signal.SIGKILL)


def deadly(function, words):
    def run(catalog, state, given, *rest):
        outcome = function(catalog, state, given, *rest)  # so a slow turn dies after its call
        if getattr(given, "text", "") in words:
            die()
        return outcome

    return run


if __name__ in ("__main__", "__mp_main__"):  # the second is the web server's child
    os.environ["DJANGO_SETTINGS_MODULE"] = "scenarist.site.settings"
    django.setup()
    from sessions_app import worker
    from sessions_app.inbox import claim

    claim.LEASE, claim.RENEW_EVERY = 2, 0.25
    worker.run_turn = deadly(worker.run_turn, ["poison", "strong poison"])
    worker.pass_turn = deadly(worker.pass_turn, ["strong poison"])
if __name__ == "__main__":
    main()

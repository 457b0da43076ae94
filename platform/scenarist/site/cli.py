"""The `scenarist` command. It loads Django only for the commands that need it."""

import atexit
import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper

GC_THRESHOLDS = 20_000, 20, 20  # loading and turns both make many objects and few cycles
WITHOUT_DJANGO = {
    "chatbot": "scenarist.terminal.chatbot",
    "test_scenario": "scenarist.terminal.test_scenario",
    "check_scenario": "scenarist.terminal.check_scenario",
    "fetch_encoder": "scenarist.terminal.fetch_encoder",
    "serve": "scenarist.site.serve",
}
USAGE = """usage: scenarist COMMAND [--help]

  serve             run the web server, the Celery worker and the scheduler
  create_api_key    print a new API key
  rotate_api_key    give a key a new secret, and print it
  create_endpoint   register an API that scenarios may call
  create_channel    connect a scenario to a messenger
  import_scenario   replace a draft with a file, and optionally publish it
  export_scenario   write a draft to standard output
  export_translations, import_translations
                    write a translator's sheet, and read it back
  import_faq        replace an assistant's questions and answers with a sheet
  export_faq        write them to a sheet
  chatbot           chat with a scenario file in the terminal
  test_scenario     run the tests in scenario files
  check_scenario    prove a scenario file
  fetch_encoder     download the sentence encoder
  verify_log        check every session's log
  backup            write a consistent copy of the database

`scenarist help` lists the rest, and Django's own."""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scenarist.site.settings")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matcher's matrices are too small to share out
    gc.set_threshold(*GC_THRESHOLDS)
    atexit.register(gc.freeze)  # or Python searches all that was loaded for garbage before it exits
    os.umask(0o077)  # the database holds logins, and the home may be a folder that others can read
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # the same bytes in any locale
    command, *arguments = sys.argv[1:] or ["--help"]
    if command in ("-h", "--help"):
        print(USAGE)
    elif command in WITHOUT_DJANGO:
        if command != "serve":
            import_module("scenarist.encoders").install(may_download=True)
        sys.exit(import_module(WITHOUT_DJANGO[command]).main(arguments))
    else:
        from scenarist.site.commands import run_command

        run_command(sys.argv)

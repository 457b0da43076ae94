"""A webhook endpoint on loopback that records its calls and answers as it is told."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = "whsec_c2NlbmFyaXN0LXRlc3RzLW9ubHktc2VjcmV0"
REGISTER = """
from scenarios_app.installation import seal_secret
values = dict(url={url!r}, sealed_secret=seal_secret({secret!r}), timeout_seconds={seconds}, ignores_repeats=True)
Endpoint.objects.update_or_create(name={name!r}, defaults=values)
"""


class Receiver(ThreadingHTTPServer):
    """Each of `answers` serves one call: a status, a JSON body, or a function that takes the request's handler."""

    daemon_threads, request_queue_size = True, 1024

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.calls, self.answers = f"http://127.0.0.1:{self.server_port}/", [], []
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def registration(self, name, seconds=5):
        return REGISTER.format(name=name, url=self.url, secret=SECRET, seconds=seconds)

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        headers = dict(self.headers) | {"path": self.path}
        self.server.calls.append((headers, self.rfile.read(int(self.headers["Content-Length"]))))
        answer = self.server.answers.pop(0) if self.server.answers else {}
        with suppress(OSError):
            answer(self) if callable(answer) else self.answer(answer)

    def answer(self, answer, **headers):
        body = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(answer if isinstance(answer, int) else 200)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass

"""Real processes on free loopback ports: PostgreSQL, Redis and Scenarist itself. Benchmarks use them too."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path

import httpx

ROOT = Path(__file__).parent.parent
CELERY = [sys.executable, "-m", "celery", "-A", "scenarist.site.celery"]
OURS = ("OPENAI_", "SCENARIST_", "DATABASE_URL", "BROKER_URL", "DJANGO_SETTINGS_MODULE")


class NotInstalled(Exception):
    pass


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, seconds=30):
    """The first true result of `check`."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.05)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Postgres:
    def __init__(self):
        found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
        if not found[-1]:
            raise NotInstalled("install PostgreSQL (Debian: apt install postgresql)")
        self.bin, self.port = Path(found[-1]).resolve().parent, free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="scenarist-pg-"))
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "-D", "data", "-o", options, "-l", "log", "-w", "start")

    def stop(self, mode="immediate"):
        self._run("pg_ctl", "-D", "data", "-m", mode, "-w", "stop")

    @property
    def pid(self):
        return int((self.folder / "data/postmaster.pid").read_text().split()[0])

    def new_database(self):
        name = f"db_{uuid.uuid4().hex}"
        self._run("createdb", "-h", "127.0.0.1", "-p", self.port, "-U", "postgres", name)
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"

    def close(self):
        with suppress(subprocess.CalledProcessError):
            self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [self.bin / program, *map(str, arguments)]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)


class Redis:
    def __init__(self, certificate=None, key=None):
        """With a certificate and its key, it speaks only TLS."""
        if not shutil.which("redis-server"):
            raise NotInstalled("install Redis (Debian: apt install redis-server)")
        self.port = free_port()
        self.url = f"{'rediss' if certificate else 'redis'}://127.0.0.1:{self.port}/0"
        self.options = ["--port", str(self.port)]
        if certificate:
            self.options = ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
            self.options += ["--tls-cert-file", certificate, "--tls-key-file", key]
        self.start()

    def start(self):
        command = ["redis-server", *self.options, "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        eventually(lambda: is_listening(self.port))

    def close(self):
        self.process.kill()
        self.process.wait()


class Server:
    """`scenarist serve` with its own home, and a client that has an API key."""

    def __init__(self, home, program=(sys.executable, ROOT / "manage.py"), **variables):
        self.home, self.program, self.port = Path(home), list(program), free_port()
        self.home.mkdir(parents=True, exist_ok=True)
        self.env = (
            {k: v for k, v in os.environ.items() if not k.startswith(OURS)} | {"SCENARIST_HOME": str(home)} | variables
        )
        self.url, self.output = f"http://127.0.0.1:{self.port}", self.home / "serve.out"
        self.api = httpx.Client(base_url=f"{self.url}/api/v1/", timeout=40, trust_env=False)
        self.process = self.key = None

    def run(self, *command):
        """Start a process in this installation, with a process group of its own."""
        with self.output.open("ab") as output:
            return subprocess.Popen(
                list(map(str, command)),
                env=self.env,
                cwd=self.home,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def spawn(self, *arguments):
        return self.run(*self.program, "serve", *arguments)

    def start(self, *arguments):
        self.process = self.spawn("--port", self.port, *arguments)
        try:
            eventually(lambda: self.process.poll() is not None or self.is_healthy(), 120)
            assert self.process.poll() is None, self.output.read_text()
        except BaseException:
            self.kill()
            raise
        self.key = self.key or self.new_key()
        self.api.headers["Authorization"] = f"Bearer {self.key}"
        return self

    def is_healthy(self):
        with suppress(httpx.TransportError):
            return self.api.get(f"{self.url}/healthz").status_code == 200

    def kill(self):
        kill(self.process)

    def manage(self, *arguments, check=True):
        done = subprocess.run(
            [*self.program, *map(str, arguments)], env=self.env, cwd=self.home, capture_output=True, text=True
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def python(self, code):
        """Run code inside the installation, with its models imported."""
        return self.manage("shell", "-v", "0", "-c", code).stdout.strip()

    def new_key(self, *options):
        return self.manage("create_api_key", "tests", *options).stdout.strip()

    def publish(self, *documents):
        for document in documents:
            (file := self.home / "import.json").write_text(json.dumps(document))
            self.manage("import_scenario", file, "--publish")

    def open(self, **body):
        response = self.api.post("sessions/", json=body)
        assert response.status_code == 201, response.text
        return response.json()

    def post(self, turn, headers=None, **body):
        return self.api.post(f"sessions/{turn['session_id']}/messages/", json=body, headers=headers)

    def send(self, turn, **body):
        response = self.post(turn, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def get(self, turn, path="", **query):
        return self.api.get(f"sessions/{turn['session_id']}/{path}", params=query)

    def log(self, turn):
        return self.get(turn, "log/", limit=1000).json()["results"]


def kill(process):
    """A process that was started with its own group, and its children."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()

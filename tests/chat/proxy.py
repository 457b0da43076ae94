"""A real nginx that ends TLS on loopback, set up as docs/deployment.md says."""

import re
import shutil
import subprocess

from tests.servers import ROOT, NotInstalled, eventually, free_port, is_listening

HOST = "scenarist.localhost"  # browsers take any such name for loopback


class Nginx:
    def __init__(self, folder):
        self.program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
        if not self.program:
            raise NotInstalled("install nginx (Debian: apt install nginx-light)")
        self.folder, self.port = folder, free_port()
        self.url, self.certificate = f"https://{HOST}:{self.port}", folder / "proxy.pem"

    def start(self, upstream):
        request = f"openssl req -x509 -newkey rsa:2048 -nodes -days 1 -keyout proxy.key -out proxy.pem -subj /CN={HOST}"
        names = f"subjectAltName=DNS:{HOST},IP:127.0.0.1"
        subprocess.run([*request.split(), "-addext", names], cwd=self.folder, check=True, capture_output=True)
        location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.DOTALL)[1]
        temporary = " ".join(
            f"{each}_temp_path {each};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (self.folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid nginx.pid; events {{}}
            http {{
                access_log off; {temporary}
                server {{
                    listen 127.0.0.1:{self.port} ssl http2;
                    ssl_certificate proxy.pem; ssl_certificate_key proxy.key;
                    {location.replace("http://127.0.0.1:8000", upstream)}
                }}
            }}""")
        self.process = subprocess.Popen([self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"])
        eventually(lambda: self.process.poll() is not None or is_listening(self.port))
        assert self.process.poll() is None

    def close(self):
        self.process.kill()
        self.process.wait()

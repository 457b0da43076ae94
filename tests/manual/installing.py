"""Install the last commit into empty environments. It downloads packages, so only `.ci/run` names this file."""

import subprocess
import sys

import pytest

from tests.servers import ROOT, Server


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_scenarist_serves_from_another_folder(tmp_path, source):
    pip, pins = [sys.executable, "-m", "pip", "--quiet"], tmp_path / "pins.txt"
    pins.write_text((ROOT / "requirements.txt").read_text().replace("-e .", ""))
    package = f"git+file://{ROOT}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
        (package,) = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    subprocess.run(
        [*pip, "--python", tmp_path / "venv/bin/python", "install", "--no-compile", "-c", pins, package], check=True
    )

    server = Server(tmp_path / "home", program=[tmp_path / "venv/bin/scenarist"]).start()
    try:
        turn = server.send(server.open(scenario="card_issuance"), text="신청할게요")
        assert server.send(turn, text="홍길동입니다")["slots"] == {"name": "홍길동"}
        assert "비밀번호" in server.api.get(f"{server.url}/admin/login/", headers={"Accept-Language": "ko"}).text
        assert server.api.get(f"{server.url}/static/studio/chat/chat.js").status_code == 200
        translated = "from django.utils import translation as t; t.activate('ko'); print(t.gettext('Scenarios'))"
        assert server.python(translated) == "시나리오"
    finally:
        server.kill()

import subprocess
import sys
from pathlib import Path

from tests.servers import Server


def test_schemathesis_finds_no_server_error_and_no_undocumented_response(tmp_path):
    server = Server(tmp_path).start()
    server.python("ApiKey.objects.update(can_author=True)")
    try:
        turn = server.open(scenario="card_issuance")
        (tmp_path / "schemathesis.toml").write_text(
            f'[parameters]\n"path.session" = "{turn["session_id"]}"\n"query.wait" = 0\n'
        )
        checks = "not_a_server_error,response_schema_conformance,content_type_conformance,status_code_conformance"
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{server.url}/api/v1/schema/",
            "--checks",
            checks,
        ]
        command += [
            "--header",
            f"Authorization: Bearer {server.key}",
            "--seed",
            "1",
            "--exclude-method",
            "DELETE",
            "--max-examples",
            "25",
        ]
        done = subprocess.run([*command, "--phases", "coverage,fuzzing"], cwd=tmp_path, capture_output=True, text=True)
    finally:
        server.kill()
    assert done.returncode == 0, done.stdout

"""A real Redis with TLS, whose certificate is from a private authority and names only 127.0.0.1."""

from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.core.exceptions import ImproperlyConfigured

from scenarist.site.broker_url import checked_broker_url
from tests.servers import Redis, Server, eventually, kill

CONNECT = """
from scenarist.site.celery_app import app
from sessions_app.inbox import broker
for connect in (app.connection_for_read().connect, app.connection_for_write().connect, broker.client):
    try:
        connect()
        print("connected")
    except Exception as error:
        print(error)
"""


def issue(folder, name, extension, issuer=None):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name.from_rfc4514_string(f"CN={name}")
    issuer_name, issuer_key = issuer or (subject, key)
    certificate = (
        x509.CertificateBuilder(issuer_name, subject, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(extension, critical=not issuer)
        .add_extension(x509.KeyUsage(True, *[False] * 4, not issuer, *[False] * 3), critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(issuer_key.public_key()), critical=False)
        .sign(issuer_key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    (folder / f"{name}.pem").write_bytes(certificate.public_bytes(pem))
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (folder / f"{name}.key").write_bytes(private)
    return subject, key


@pytest.fixture(scope="module")
def tls(tmp_path_factory, redis):  # `redis` skips where there is none
    folder = tmp_path_factory.mktemp("private authority")
    authority = issue(folder, "ca", x509.BasicConstraints(ca=True, path_length=None))
    issue(folder, "redis", x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), authority)
    started = Redis(folder / "redis.pem", folder / "redis.key")
    yield {"port": started.port, "ca": folder / "ca.pem"}
    started.close()


@pytest.mark.parametrize(
    ("url", "outcome"),
    [
        ("127.0.0.1:{port}/0", "certificate verify failed"),
        ("127.0.0.1:{port}/0?ssl_check_hostname=false", "certificate verify failed"),
        ("localhost:{port}/0?ssl_ca_certs={ca}", "Hostname mismatch"),
        ("127.0.0.1:{port}/0?ssl_ca_certs={ca}&ssl_cert_reqs=CERT_REQUIRED", "connected"),
        ("localhost:{port}/0?ssl_ca_certs={ca}&ssl_check_hostname=False", "connected"),
        ("127.0.0.1:{port}/0?ssl_cert_reqs=none", "connected"),
    ],
)
def test_celery_and_our_client_verify_alike(tmp_path, tls, redis, url, outcome):
    server = Server(tmp_path, BROKER_URL=f"rediss://{url.format(**tls)}", CELERY_BROKER_URL=redis.url)
    lines = server.python(CONNECT).splitlines()
    assert [outcome in line for line in lines] == [True] * 3, lines


def test_a_worker_names_an_untrusted_certificate_and_turns_run_once_its_authority_is_given(tmp_path, tls):
    server = Server(tmp_path, BROKER_URL=f"rediss://127.0.0.1:{tls['port']}/0")
    worker = server.spawn("--only", "worker")
    try:
        eventually(lambda: "certificate verify failed" in server.output.read_text(), 60)
    finally:
        kill(worker)
    server.env["BROKER_URL"] += f"?ssl_ca_certs={tls['ca']}"
    server.start()
    try:
        assert server.open(scenario="card_issuance")["node"] == "welcome"
    finally:
        server.kill()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("amqp://host", "must start with"),
        ("redis://host?socket_timeout=5", "with rediss://"),
        ("rediss://host?socket_timeout=5", "only these options"),
        ("redis://host/cache", "must be like"),
        ("redis://:pass/word@host", "must be like"),
        ("redis://host?ssl_cert_reqs=required", "with rediss://"),
        ("rediss://host?ssl_ca_cert=ca.pem", "only these options"),
        ("rediss://host?ssl_ca_certs=missing.pem", "missing.pem, which does not exist"),
        ("rediss://host?ssl_check_hostname=0", "true, false"),
    ],
)
def test_a_url_that_the_two_clients_would_not_read_alike_is_refused(url, cause):
    with pytest.raises(ImproperlyConfigured, match=cause):
        checked_broker_url(url)

"""An API on loopback that knows nothing of Scenarist: HTTPS with a private certificate, and tokens that expire."""

import base64
import json
import secrets
import ssl
import threading
import time
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from urllib.parse import parse_qs, unquote_plus

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

CLIENT, CLIENT_SECRET, API_KEY = "shop:client", "s3cret +/&= 비밀", "key-0123456789abcdef"
DOCUMENT = """
openapi: 3.0.3
servers: [{url: "https://internal.example/v1"}]
paths:
  /orders/{orderNumber}:
    parameters: [{name: orderNumber, in: path, required: true}, {name: X-Tenant, in: header}]
    get:
      summary: Look up an order
      parameters: [{name: view, in: query}]
      responses:
        200: {content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}}
        404: {content: {application/problem+json: {example: {reason: No such order.}}}}
    put:
      summary: Change an order
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}}
    delete: {summary: Cancel an order}
components:
  schemas:
    Order:
      allOf: [{properties: {order.status: {enum: [packed, shipped]}}}]
      properties:
        day: {type: string, example: 2030-01-02}
        buyer: {properties: {name: {type: [string, "null"]}}}
        parent: {$ref: "#/components/schemas/Order"}
"""


def write_certificate(folder):
    """One that signs itself. Returns its file and its key's."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "shop")])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem, files = serialization.Encoding.PEM, (folder / "shop.pem", folder / "shop.key")
    files[0].write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem))
    files[1].write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
    return files


class Shop(ThreadingHTTPServer):
    daemon_threads, request_queue_size = True, 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.certificate, key = write_certificate(folder)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate, key)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.url, self.calls, self.lifetime = f"https://127.0.0.1:{self.server_port}", [], 3600
        self.tokens = {}  # each with when it expires
        self.orders = {"A-1": "packed", "A-2": "shipped"}
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        basic = base64.b64decode(self.headers.get("Authorization", "").removeprefix("Basic ")).decode()
        given = [*form.get("client_id", []), *form.get("client_secret", [])] or [*map(unquote_plus, basic.split(":"))]
        if (self.path, form["grant_type"], given) != ("/token", ["client_credentials"], [CLIENT, CLIENT_SECRET]):
            return self.answer(401, {"error": "invalid_client"})
        self.server.tokens[token := secrets.token_hex()] = time.monotonic() + self.server.lifetime
        return self.answer(
            200, {"access_token": token, "token_type": "bearer", "expires_in": str(self.server.lifetime)}
        )

    def do_GET(self):
        token, orders = self.headers.get("Authorization", "").removeprefix("Bearer "), self.server.orders
        number = self.path.partition("?")[0].removeprefix("/v1/orders/")
        if self.server.tokens.get(token, 0) < time.monotonic() or self.headers["X-Api-Key"] != API_KEY:
            self.answer(401, {"reason": f"{token} and {self.headers['X-Api-Key']} are not valid."})
        elif number not in orders:
            self.answer(404, {"reason": "No such order.", "key": self.headers["X-Api-Key"], "token": token})
        elif self.command == "GET":
            self.answer(200, {"order.status": orders[number]})
        elif orders[number] == "shipped":
            self.answer(409, {"reason": "It has left the warehouse."})
        else:
            self.answer(200, {"was": orders.pop(number)})

    def do_DELETE(self):
        self.do_GET()

    def answer(self, status, body):
        self.server.calls.append((self.command, self.path, status))
        self.send_response(status)
        self.send_header("Content-Length", len(content := json.dumps(body).encode()))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass

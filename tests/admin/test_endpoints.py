import json
import re

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from scenarios_app.credentials import Credentials, credentials_of
from scenarios_app.models import Endpoint
from scenarios_app.openapi_documents import read_operations
from tests.admin.test_access import logged_in
from tests.shop import DOCUMENT

FORM = {"name": "crm", "url": "http://crm/", "timeout_seconds": 5, "methods": ["GET", "PUT"], "authentication": "basic"}
SECRETS = {"headers": "X-Key: hush-1\r\nX-Other: hush:2", "user": "hush-3", "password": "hush-4"}


def test_secrets_are_kept_changed_and_removed_and_never_shown(member):
    client, document = logged_in(member("Administrator")), SimpleUploadedFile("api.yaml", DOCUMENT.encode())
    client.post(reverse("admin:scenarios_app_endpoint_add"), FORM | SECRETS | {"document": document})
    page = reverse("admin:scenarios_app_endpoint_change", args=[Endpoint.objects.get().pk])
    pages = [
        client.get(page),
        client.post(page, FORM | SECRETS | {"url": "x"}),
        client.post(page, FORM | {"headers": "hush"}),
    ]
    assert [(each.status_code, "hush" in each.text) for each in pages] == [(200, False)] * 3
    assert "X-Key: •••" in pages[0].text
    assert re.findall(r'value="([A-Z]+)"[^>]*\schecked[\s>]', pages[0].text) == ["GET", "PUT"]
    assert "hush" not in str(Endpoint.objects.values().get())

    client.post(page, FORM | {"headers": "X-Other: •••\nX-New: 5", "password": "6"})
    assert credentials_of(Endpoint.objects.get()) == Credentials({"X-Other": "hush:2", "X-New": "5"}, "hush-3", "6")
    client.post(page, FORM | {"authentication": ""})
    endpoint = Endpoint.objects.get()
    assert (endpoint.sealed_credentials, endpoint.methods, len(endpoint.operations)) == (None, ["GET", "PUT"], 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_openapi_document_gives_operations_with_examples(encoding):
    look_up, change, _ = read_operations(DOCUMENT.replace("\n", "\r\n").encode(encoding))
    order = {"order.status": "packed", "day": "2030-01-02", "buyer": {"name": "text"}, "parent": None}
    assert look_up == {
        "method": "GET",
        "path": "/orders/{orderNumber}",
        "summary": "Look up an order",
        "query": {"view": False},
        "body": None,
        "response": order,
        "error": {"reason": "No such order."},
    }
    assert change["body"] == order


def test_so_does_swagger_2():
    schema = {"schema": {"type": "array", "items": {"properties": {"id": {"type": "integer"}}}}}
    post = {"parameters": [{"in": "body", "name": "b"} | schema], "responses": {"201": schema}}
    (found,) = read_operations(json.dumps({"paths": {"/a": {"post": post}}}, indent="\t").encode("utf-8-sig"))
    assert found["body"] == found["response"] == [{"id": 1}]


def test_an_example_that_repeats_itself_stays_small():
    levels = "\n".join(f"l{n}: &l{n} {{{', '.join(f'k{k}: *l{n - 1}' for k in range(9))}}}" for n in range(1, 12))
    text = f"l0: &l0 x\n{levels}\npaths: {{/a: {{get: {{responses: {{200: {{example: *l11}}}}}}}}}}"
    assert len(json.dumps(read_operations(text.encode()))) < 5000


@pytest.mark.parametrize(
    "content", [b"", b"[1]", b"{", b"paths: 1", b"paths: {/a: {get: 1}}", b"\xff\x00", b"[" * 9999]
)
def test_anything_else_is_refused(content):
    with pytest.raises(ValidationError, match="No operations"):
        read_operations(content)

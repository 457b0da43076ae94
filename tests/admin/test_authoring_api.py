import pytest
from django.test import Client

from scenarios_app.models import ApiKey, Revision, Scenario
from scenarist.dialog.format.files import to_json, write_document
from tests.admin.documents import helper, loans

URL = "/api/v1/scenarios/"
JSON = "application/json"


def client_with_key(**fields):
    key = ApiKey(name="ci", **fields)
    secret = key.generate()
    key.save()
    return Client(headers={"Authorization": f"Bearer {secret}"})


@pytest.fixture
def api(db):
    return client_with_key(can_author=True)


def errors(response):
    return response.status_code, [(each["code"], each["attr"]) for each in response.json()["errors"]]


@pytest.mark.parametrize(
    ("method", "path"),
    [("GET", ""), ("POST", ""), ("GET", "loans/"), ("GET", "loans/export/"), ("POST", "loans/publish/")],
)
def test_only_a_key_that_may_author_gets_in(published, method, path):
    clients = (Client(), client_with_key(can_author=True, is_active=False), client_with_key())
    assert [client.generic(method, URL + path).status_code for client in clients] == [401, 401, 403]


def test_import_publish_list_and_export(api):
    created = api.post(URL, write_document(loans()), JSON)
    assert (created.status_code, created.json()["revision"]) == (201, None)
    assert api.post(f"{URL}loans/publish/", {"note": "First", "draft_version": 1}, JSON).json()["revision"] == 1
    assert api.post(URL, write_document(loans(4000)), JSON).status_code == 200
    assert api.post(f"{URL}?publish=true", write_document(helper("loans")), JSON).json()["revision"] == 1

    listed = api.get(URL).json()["results"]
    assert [(each["slug"], each["kind"], each["has_unpublished_changes"]) for each in listed] == [
        ("loans", "scenario", True),
        ("helper", "assistant", False),
    ]
    assert api.get(f"{URL}loans/").json() == listed[0]
    for query, expected in (("", loans(4000)), ("?revision=live", loans()), ("?revision=1", loans())):
        assert api.get(f"{URL}loans/export/{query}").text == write_document(expected)
    assert Revision.objects.values_list("note", "published_by").first() == ("First", "key:ci")


@pytest.mark.parametrize(
    ("query", "body", "expected"),
    [
        ("", b"", (400, [("not_json", "$")])),
        ("", b"[" * 100_000, (400, [("too_deep", "$")])),
        ("", b" " * (5 * 2**20 + 1), (413, [("too_large", None)])),
        ("", to_json(loans()) | {"nmae": "x"}, (400, [("unknown_key", "$.nmae")])),
        ("", to_json(loans()) | {"name": "\x00"}, (400, [("bad_character", "$.name")])),
        ("", to_json(loans(entry_node="x")), (400, [("unknown_node", "$.entry_node")])),
        ("?publish=true", to_json(loans(5000)), (400, [("test_failed", "$.tests[0].steps[0]")])),
        ("?publish=true&allow_errors=true", to_json(loans(5000)), (400, [("test_failed", "$.tests[0].steps[0]")])),
        ("?pubilsh=true", to_json(loans(1)), (400, [("extra_forbidden", "pubilsh")])),
        ("?note=%00", to_json(loans(1)), (400, [("string_pattern_mismatch", "note")])),
        ("?draft_version=0", to_json(loans(1)), (409, [("stale", None)])),
        ("?draft_version=1", to_json(loans(slug="mistyped")), (409, [("stale", None)])),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_refused_import_says_where_and_changes_nothing(api, published, query, body, expected):
    assert errors(api.post(URL + query, body, JSON)) == expected
    assert Scenario.objects.get().draft_version == 1


def test_what_is_not_there_is_a_404(api, published):
    for path in ("nothing/", "a%00b/export/", "loans/export/?revision=2"):
        assert errors(api.get(URL + path)) == (404, [("not_found", None)])


def test_problems_come_in_the_callers_language(api):
    response = api.post(URL, b"", JSON, headers={"Accept-Language": "ko"})
    assert response.json()["errors"][0]["detail"] == "파일이 비어 있습니다."


def test_the_schema_describes_it(client):
    schema = client.get("/api/v1/schema/").json()
    assert {"publish", "note"} <= {each["name"] for each in schema["paths"][URL]["post"]["parameters"]}
    assert "draft_version" in schema["components"]["schemas"]["Outcome"]["properties"]

"""The side-by-side page, and the translator's sheet."""

import csv
import html
import io
import os
import re

import pytest
from django.contrib.auth.models import Group, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from scenarios_app.drafts import create_draft, load_draft, save_draft
from scenarios_app.sheets import write_sheet
from scenarios_app.translations.sheet import export_sheet, read_sheet
from scenarist.dialog.editing import delete, rename
from scenarist.dialog.editing.side_by_side import lines_of, with_translations
from scenarist.dialog.format.files import from_json
from scenarist.dialog.format.problems import RefusedDocument
from tests.languages.shop import SHOP, shop
from tests.languages.test_editing import BASE, changed, english

BARE = from_json(SHOP | {"translations": {}})


def log_in(client, role):
    user = User.objects.create_user(role.lower(), is_staff=True)
    user.groups.add(Group.objects.get(name=role))
    client.force_login(user)


@pytest.fixture
def row(db, client):
    log_in(client, "Author")
    return create_draft(BASE, None).row


def draft(row):
    row.refresh_from_db()
    return load_draft(row).document


def edit(row, document):
    row.refresh_from_db()
    save_draft(row, document, row.draft_version, None)


def states(document):
    return {each.key: each.state for each in lines_of(document, "en") if each.state in ("missing", "outdated")}


def sent_back(page, **texts):
    """The form as a browser would send it, with these texts typed over."""
    hidden = re.findall(r'type="hidden" name="(version|page|overwrites|changed)" value="([^"]*)"', page.text)
    areas = re.findall(r'<textarea [^>]*name="([^"]+)"[^>]*>(.*?)</textarea>', page.text, re.DOTALL)
    data = {name: html.unescape(value).replace("\n", "\r\n") for name, value in hidden + areas}
    return data | {f"text.{key}": text for key, text in texts.items()}


def rows_of(document):
    return list(csv.reader(io.StringIO(export_sheet(document, "en", "csv", "en").decode("utf-8-sig"))))


def imported(rows, document):
    found, notes = read_sheet(write_sheet(rows, "csv"), document, "en", "en")
    return with_translations(document, "en", found), notes


def test_saving_changes_only_what_was_typed(client, row):
    address = row.page("translations")
    typed = {"intents.join.examples": "sign me up\r\n\r\n join ", "nodes.club.message": "", "name": "<b>Cakes</b>"}
    assert client.post(address, sent_back(client.get(address), **typed)).status_code == 302
    expected = english(BASE) | {"intents.join.examples": ["sign me up", "join"], "name": "<b>Cakes</b>"}
    assert english(draft(row)) == {key: text for key, text in expected.items() if key != "nodes.club.message"}
    assert "<b>Cakes" not in client.get(address).text
    assert states(draft(row)) == {"nodes.club.message": "missing"}


def test_an_outdated_text_stays_so_until_it_is_confirmed(client, row):
    edit(row, changed(BASE, "nodes.done", message="또 오세요."))
    address = row.page("translations", show="to-do")
    page = client.get(address)
    assert re.findall(r'data-state="(\w+)"', page.text) == ["missing", "outdated"]
    client.post(address, sent_back(page))
    assert states(draft(row))["nodes.done.message"] == "outdated"
    client.post(address, sent_back(page) | {"confirmed": "nodes.done.message"})
    assert "nodes.done.message" not in states(draft(row))


def test_a_page_that_was_left_open_is_merged_and_loses_no_typing(client, row):
    address = row.page("translations")
    page = client.get(address)
    theirs = changed(from_json(shop({"name": "Bakery"})), "nodes.hello", buttons=["회원 가입", "주문하기"])
    edit(row, rename.rename_node(theirs, "hello", "hi"))
    page = client.post(address, sent_back(page, **{"name": "Cakes", "nodes.hello.buttons.0": "Buy"}))
    assert "Someone else changed the same translations" in page.text
    assert english(draft(row))["name"] == "Bakery"
    assert client.post(address, sent_back(page)).status_code == 302
    assert [english(draft(row))[key] for key in ("name", "nodes.hi.buttons.1")] == ["Cakes", "Buy"]
    refused = client.post(address, sent_back(client.get(address), name="Nul \0", **{"nodes.done.message": "Bye."}))
    assert "Nothing was changed" in refused.text
    assert ">Bye.</textarea>" in refused.text


def test_an_auditor_cannot_change_a_translation(client, row):
    page = client.get(row.page("translations"))
    log_in(client, "Auditor")
    for name in ("translations", "translations_import"):
        assert client.post(row.page(name), sent_back(page, name="Mine")).status_code == 403


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_a_sheet_goes_out_and_comes_back_through_a_preview(client, row, kind):
    content = client.get(row.page("translations_export", **{"as": kind})).content
    client.post(row.page("translations"), {"version": 1, "remove": "1"})
    assert draft(row) == BARE
    preview = client.post(row.page("translations_import"), {"file": SimpleUploadedFile("any", content)})
    assert "Do you agree to the terms?" in preview.text
    assert draft(row) == BARE
    client.post(row.page("translations_import"), sent_back(preview))
    assert english(draft(row)) == english(BASE)


def test_a_sheet_finds_its_texts_in_a_draft_that_has_changed():
    later = changed(changed(BARE, "nodes.hello", buttons=["회원 가입", "새 버튼"]), "nodes.done", message="끝.")
    later = delete.delete_intent(rename.rename_node(later, "club", "members"), "parking", "en")
    document, notes = imported(rows_of(BASE), later)
    assert english(document)["nodes.members.message"] == "Joined."
    assert {key: text for key, text in english(document).items() if "buttons" in key} == {
        "nodes.hello.buttons.0": "Cake club"
    }
    assert states(document)["nodes.done.message"] == "outdated"
    assert sum("left out" in each for each in notes) == 3


def test_a_translator_confirms_an_outdated_row_with_ok():
    document = changed(BASE, "nodes.done", message="끝.")
    rows = rows_of(document)
    assert imported(rows, document)[0] == document
    next(each for each in rows if each[0] == "nodes.done.message")[-1] = "ok"
    assert "nodes.done.message" not in states(imported(rows, document)[0])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["key", "en"], ["name", "One"], ["name", "Two"]], "Row 2 and Row 3 translate “name” differently"),
        ([["key", "en"], ["nodes.other.message", "One"]], "No translated row of this sheet"),
        ([["key", "English", "en"], ["name", "One", "Two"]], "Two columns"),
        ([["key", "French"], ["name", "Un"]], r"“Key” and “English \(en\)”"),
    ],
)
def test_a_sheet_that_is_refused(rows, message):
    with pytest.raises(RefusedDocument, match=message):
        imported(rows, BASE)


def test_the_commands_refuse_a_dropped_blank(row, tmp_path, capsys):
    file = tmp_path / os.fsdecode("번역.csv".encode("cp949"))  # as a zip made on Korean Windows unpacks
    call_command("export_translations", "shop", file)
    file.write_text(file.read_text().replace("Joined.", "Welcome aboard."))
    call_command("import_translations", "shop", file)
    file.write_text(file.read_text().replace("aboard", "back").replace(" on {{ labels.day }}", ""))
    with pytest.raises(CommandError, match="nothing was changed"):
        call_command("import_translations", "shop", file)
    assert "leaves out {{ labels.day }}" in capsys.readouterr().err
    assert english(draft(row))["nodes.club.message"] == "Welcome aboard."


def test_a_text_that_no_cell_holds_is_refused_and_never_cut(client, row, tmp_path):
    examples = [f"질문 {number} " + "가" * 150 for number in range(250)]
    intents = {"parking": {"answer": "됩니다.", "examples": examples}}
    long = create_draft(from_json({"slug": "desk", "language": "ko", "scenarios": [], "intents": intents}), None).row
    cause = r"intents.parking.examples” has a text of 39,\d+ characters, and a cell of XLSX holds 32,767"
    assert re.search(cause, client.get(long.page("translations_export"), follow=True).text)
    with pytest.raises(CommandError, match=cause):
        call_command("export_translations", "desk", tmp_path / "desk.xlsx")
    assert not list(tmp_path.iterdir())
    assert "\n".join(examples) in client.get(long.page("translations_export", **{"as": "csv"})).text

"""The figures sum, and the list agrees with them."""

import random
from datetime import UTC, datetime

import pytest
from django.urls import reverse

from logs_app.models import Kind, Log
from scenarios_app.examples import publish_examples
from scenarist.dialog.nlu.understanding import ModelUse, Understanding
from scenarist.dialog.runtime.inputs import Message
from sessions_app.erasure import erase
from tests.logs import documents
from tests.logs.documents import APPLICANT, NAME, desk, note, publish, when
from tests.logs.reading import at, text_of
from tests.logs.test_analytics import figures_of, outcomes
from tests.logs.writing import logged

APPLY = "I want to apply for a loan"
REST = ["한빛상사입니다", "2개월", "06236", "서울시 강남구 테헤란로 1", "101동 202호", "무료배송"]


def card(*last):
    return logged("card_issuance", "신청할게요", "홍길동", "1990년 1월 15일", "일반카드", "1500만원", *REST, *last)


def counts(breakdown):
    return {str(name): number for name, _, number in breakdown.rows if number}


def listed(client, **query):
    return {log for log, *_ in client.get(reverse("sessions"), query).context["rows"]}


def test_the_cards_refusals_and_cancellations_are_no_successes_and_can_be_found(db, as_role):
    publish_examples()
    card("네", "네"), card("아니요")
    cancelled, confused = card("취소할게요"), logged("card_issuance", "신청할게요", *["?!"] * 6)
    erase(Log.objects.filter(pk__in=[card().pk, cancelled.pk]))
    card()
    client = as_role("Author")
    context = figures_of(client, "card_issuance")
    assert counts(context["runs"]) == {
        "Succeeded": 1,
        "Another ending": 1,
        "Ended early": 2,
        "Erased while in progress": 1,
        "In progress": 1,
    }
    assert outcomes(context)["Cancelled by the user"] == outcomes(context)["신청 취소"] == 1
    assert counts(context["sessions"])["Ended early"] == 2
    assert listed(client, status="ended") > {cancelled, confused}
    assert "Ended early · Cancelled by the user" in text_of(client.get(at("session", cancelled)))
    for query in ({}, {"document": "card_issuance"}):
        assert listed(client, outcome="end:cancelled", **query) == {cancelled}
        assert listed(client, outcome="end:fallback_exhausted", **query) == {confused}


def test_why_gives_every_ground(db, revealed):
    publish_examples()
    sentence = text_of(revealed(card("네", "네")), "why").partition("Entry")[0]
    assert "< 6" in sentence
    assert "< 2,000" in sentence


def test_every_failed_part_of_a_rule_is_a_ground(db, revealed):
    document = documents.loan()
    both = {"all": [when("slots.income", "greater_than", 5000), when("slots.plan", "equals", "basic")]}
    document["nodes"]["terms"] |= {"next_nodes": [{"condition": both, "target": "yes"}], "default_next": "no"}
    publish(document)
    assert "(Income 3,417 ≤ 5,000, Plan gold ≠ basic)" in text_of(revealed(logged("loan", *APPLICANT)), "why")


def test_marking_an_ending_corrects_past_figures(rejected, as_role):
    client, marked = as_role("Author"), documents.loan()
    assert counts(figures_of(client, "loan")["runs"]) == {"Succeeded": 1}
    marked["nodes"]["no"]["success"], marked["nodes"]["left"]["success"] = False, True
    publish(marked)
    logged("loan", NAME, "cancel")
    context = figures_of(client, "loan")
    assert counts(context["runs"]) == {"Succeeded": 1, "Another ending": 1}
    assert context["drop_off"] == [("Consent", 1, 1)]


@pytest.mark.parametrize("leaving", ["goodbye", 100 * 86_400])
def test_someone_who_finishes_and_then_leaves_has_completed(loan, as_role, leaving):
    publish(note(), desk())
    done = logged("desk", APPLY, *APPLICANT, leaving)
    early = {logged("desk", leaving), logged("desk", APPLY, *APPLICANT, APPLY, leaving)}
    client = as_role("Author")
    assert (listed(client, status="completed"), listed(client, status="ended")) == ({done}, early)
    assert done not in listed(client, outcome=f"end:{done.end_reason}")
    assert "Ended early" not in text_of(client.get(at("session", done)))
    context = figures_of(client, "desk")
    assert counts(context["sessions"]) == {"Completed": 1, "Ended early": 2}
    assert counts(context["runs"]) == {"Succeeded": 2, "Ended early": 1}


def test_the_figures_sum_whatever_people_do(loan, as_role):
    publish(note(), desk())
    chance, texts = random.Random(1), [APPLY, "leave a note", "enough", "cancel", "goodbye", "?!", "no", *APPLICANT]
    for _ in range(60):
        slug, start = chance.choice([("loan", []), ("loan", APPLICANT[:3]), ("desk", [APPLY]), ("desk", [])])
        log = logged(slug, *start, *chance.choices(texts, k=chance.randrange(7)))
        if chance.random() < 0.3:
            erase(Log.objects.filter(pk=log.pk))
    client = as_role("Author")
    for slug in ("loan", "note", "desk"):
        context = figures_of(client, slug)
        assert context["sessions"].total == client.get(context["sessions_address"]).context["count"]
        assert sum(counts(context["runs"]).values()) == context["runs"].total == runs_started(slug) > 0
        assert sum(outcomes(context).values()) == context["runs"].over


def runs_started(slug):
    started = 0
    for log in Log.objects.filter(**({"revision__assistant__slug": slug} if slug == "desk" else {})):
        running = set()
        routes = log.entries.filter(kind=Kind.send_system_message).order_by("number")
        for scenario, target in routes.values_list("revision__scenario__slug", "detail"):
            started += scenario not in running and slug in (scenario, "desk")
            running = running | {scenario} if target else running - {scenario}
    return started


def test_the_link_to_the_sessions_keeps_the_period(loan, as_role):
    recent, _ = logged("loan", days_ago=10), logged("loan", days_ago=1)
    client = as_role("Author")
    assert recent not in [
        log for log, *_ in client.get(figures_of(client, "loan", days=7)["sessions_address"]).context["rows"]
    ]


def test_a_session_has_one_date_everywhere(db, as_role):
    publish(documents.loan(timezone="Asia/Seoul"))
    log, client = logged("loan"), as_role("Author")
    Log.objects.update(started_at=datetime(2026, 3, 1, 20, 0, tzinfo=UTC))
    for address in (reverse("sessions") + "?since=2026-03-01&until=2026-03-01", at("session", log)):
        assert "1 Mar 2026, 20:00 UTC" in text_of(client.get(address))


def test_a_refusal_is_given_in_words(loan, revealed):
    log = logged("loan", NAME, {"income": 999_999})
    assert "(it is above the maximum)" in text_of(revealed(log), "log")
    assert "too_large" not in text_of(revealed(log, accept_language="ko"))


@pytest.mark.parametrize(("code", "words"), [("bad_json", "could not be read"), ("http_500", "HTTP 500")])
def test_a_models_failure_is_given_in_words(loan, revealed, code, words):
    heard = Understanding(model=ModelUse("small", 90, 200, 12, failure=code))
    page = text_of(revealed(logged("loan", Message("hm", understanding=heard))), "log")
    assert (words in page, code in page) == (True, False)

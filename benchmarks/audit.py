"""The audit pages, exports and the impact report on 1,000,000 log entries in PostgreSQL.

Run with `python -m benchmarks.audit [ENTRIES]`. The sessions are card applications, played by the real engine and
sealed and chained as a worker does it, but written in bulk. Pages are timed over HTTP against `serve`.
"""

import os
import random
import re
import statistics
import sys
import tempfile
import threading
import time
from datetime import timedelta

import httpx
import psutil

from tests.logs.installation import Installation
from tests.servers import Postgres, Redis

ENTRIES, DAYS, DIFFERENT, LONG_TURNS = 1_000_000, 28, 400, 2000
REPEATS = 11


def application(chance: random.Random) -> list[str]:
    income, card = f"{chance.randrange(15, 95)}00만원", chance.choice(["일반카드", "골드카드", "플래티넘카드"])
    texts = [
        "신청할게요",
        "홍길동",
        "1990년 1월 15일",
        card,
        income,
        "한빛상사입니다",
        f"{chance.randrange(2, 60)}개월",
    ]
    texts += ["06236", "서울시 강남구 테헤란로 1", "101동 202호", "무료배송", "약관에 동의해요", "네"]
    if chance.random() < 0.2:
        texts.insert(chance.choice([2, 4, 6]), "ㅋㅋㅋ")
    return texts[: chance.randrange(1, 12)] + chance.choice([[], ["취소할게요"]]) if chance.random() < 0.3 else texts


def fill(entries: int) -> None:
    """Runs inside the installation. Prints the ids of a usual session and of a very long one."""
    from django.db import connection
    from django.utils import timezone

    from tests.logs.documents import note, publish
    from tests.logs.writing import columns, logged, play, seal

    os.nice(10)
    chance, now, written = random.Random(7), timezone.now(), 0
    played = [play("card_issuance", application(chance)) for _ in range(DIFFERENT)]
    while written < entries:
        started = now - timedelta(days=DAYS * (1 - written / entries))
        batch = [
            seal(chance.choice(played), started, f"user{chance.randrange(5000)}", lambda: int(chance.expovariate(0.1)))
            for _ in range(100)
        ]
        type(batch[0][0]).objects.bulk_create(log for log, _ in batch)
        rows = [columns(log, *row) for log, own in batch for row in own]
        with (
            connection.cursor() as cursor,
            cursor.copy(f"COPY logs_app_entry ({','.join(rows[0])}) FROM STDIN") as copy,
        ):
            for row in rows:
                copy.write_row(list(row.values()))
        written += len(rows)
    publish(note())
    usual = logged("card_issuance", *application(random.Random(0)))
    long = logged("note", *({"note": f"note {n}"} for n in range(LONG_TURNS)))
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    print(usual.uuid, usual.entry_count, long.uuid, long.entry_count, usual.pk)


RAISE_THRESHOLD = """
from scenarios_app.drafts import load_draft, save_draft
from scenarist.dialog.format.files import read_document, write_document
row = Scenario.objects.get(slug="card_issuance")
text = write_document(load_draft(row).document).replace(": 3499", ": 3999").replace(": 3500", ": 4000")
save_draft(row, read_document(text.encode()), row.draft_version, None)
print(row.pk)
"""


def time_page(pages: httpx.Client, name: str, address: str) -> None:
    seconds = []
    for _ in range(REPEATS + 1):
        start = time.perf_counter()
        pages.get(address).raise_for_status()
        seconds.append((time.perf_counter() - start) * 1000)
    first, *rest = seconds
    print(f"{name:44} median {statistics.median(rest):5.0f} ms, worst {max(rest):5.0f}, first {first:5.0f}", flush=True)


def processes(server: Installation) -> list[psutil.Process]:
    return psutil.Process(server.process.pid).children(recursive=True)


def memory(server: Installation) -> float:
    return sum(each.memory_info().rss for each in processes(server)) / 2**20


def processor_seconds(server: Installation) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in processes(server))


def time_export(server: Installation, pages: httpx.Client, kind: str, stall: float = 0) -> None:
    """With `stall`, the reader stops for that many seconds after the first piece, and then hangs up."""
    before, start, size, lines, peak = memory(server), time.perf_counter(), 0, 0, 0.0
    with pages.stream("POST", "logs/sessions/export/", data={"format": kind}) as response:
        for piece in response.raise_for_status().iter_raw(2**20):
            time.sleep(stall)
            size, lines, peak = size + len(piece), lines + piece.count(b"\n"), max(peak, memory(server))
            if stall:
                break
    name = f"export, {kind}" + (f", reader stalled {stall} s" if stall else "")
    took = time.perf_counter() - start
    print(f"{name:44} {size / 2**20:.0f} MB, {lines:,} lines, {took:.0f} s; memory {peak - before:+.0f} MB", flush=True)


def time_turns(server: Installation, until: threading.Event, milliseconds: list[float]) -> None:
    turn = server.open(scenario="note")
    while not until.wait(0.1):
        start = time.perf_counter()
        server.send(turn, slots={"note": "again"})
        milliseconds.append((time.perf_counter() - start) * 1000)


def time_impact(server: Installation, pages: httpx.Client) -> None:
    address, done, turns = f"logs/impact/{server.python(RAISE_THRESHOLD)}/", threading.Event(), []
    idle, usual = threading.Event(), []
    threading.Timer(3, idle.set).start()
    time_turns(server, idle, usual)
    start, processor = time.perf_counter(), processor_seconds(server)
    page = pages.post(address).text
    chatting = threading.Thread(target=time_turns, args=(server, done, turns))
    chatting.start()
    while "<progress" in page:
        time.sleep(0.5)
        page = pages.get(address).text
    took, processor = time.perf_counter() - start, processor_seconds(server) - processor
    done.set()
    chatting.join()
    finding = re.findall(r"[\d,]+ of [\d,]+ would [^<]*", page)[0]
    print(f"{'impact report':44} {took:.1f} s, {processor:.1f} s of CPU: {finding}")
    for name, times in (("  turns before it", usual), ("  turns while it ran", turns)):
        print(f"{name:44} median {statistics.median(times):5.0f} ms, worst {max(times):5.0f}", flush=True)


def measure(server: Installation, entries: int) -> None:
    usual, size, long, long_size, count = server.python(f"from benchmarks.audit import fill; fill({entries})").split()
    print(f"{entries:,} entries in {int(count):,} sessions; load average {os.getloadavg()[0]:.1f}", flush=True)
    pages = server.log_in()
    for name, address in {
        "list": "logs/sessions/",
        "list, far back": "logs/sessions/?before=200",
        "list, by three filters": "logs/sessions/?document=card_issuance&outcome=node:completion_rejected&fallback=on",
        "list, a filter that finds nothing": "logs/sessions/?document=attendance_check&outcome=end:step_limit",
        "list, by user id": pages.post("logs/sessions/look-up/", data={"id": "user7"})
        .headers["location"]
        .removeprefix("/admin/"),
        f"session of {size} entries": f"logs/sessions/{usual}/",
        f"session of {int(long_size):,} entries": f"logs/sessions/{long}/",
        "  its verification, loaded apart": f"logs/sessions/{long}/verification/",
        "analytics, the index": "logs/analytics/",
        "analytics, all entries": "logs/analytics/card_issuance/",
        "analytics, last 7 days": "logs/analytics/card_issuance/?days=7",
        "  messages not understood, loaded apart": "logs/analytics/card_issuance/misunderstood/",
        "analytics of an assistant": "logs/analytics/tutor/",
    }.items():
        time_page(pages, name, address)
    time_impact(server, pages)
    for kind in ("slots", "jsonl", "csv"):
        time_export(server, pages, kind)
    time_export(server, pages, "jsonl", stall=15)
    time_page(pages, "access record", "logs/access/")
    time_page(pages, "  its verification, loaded apart", "logs/access/verification/")
    server.kill()
    for command in ("verify_log", "rotate_key"):
        start = time.perf_counter()
        said = server.manage(command).stdout.splitlines()[0]
        print(f"{command:44} {time.perf_counter() - start:.0f} s: {said}", flush=True)


def main() -> None:
    postgres, redis = Postgres(), Redis()
    with tempfile.TemporaryDirectory() as home:
        server = Installation(home, postgres, DATABASE_URL=postgres.new_database(), BROKER_URL=redis.url)
        try:
            measure(server.start(), int(sys.argv[1]) if sys.argv[1:] else ENTRIES)
        finally:
            server.kill()
            redis.close()
            postgres.close()


if __name__ == "__main__":
    main()

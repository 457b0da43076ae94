"""How long the built-in understander takes: python -m benchmarks.understanding

Times are CPU times, so other work on the machine disturbs them little.
"""

import json
import statistics
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import psutil

from scenarist.dialog.format.files import from_json
from scenarist.dialog.format.scenario import Scenario
from scenarist.dialog.nlu.understander import LONGEST_READ, Understander
from scenarist.dialog.nlu.understanding import Situation

CARD = Path(__file__).parent.parent / "fixtures" / "card_issuance.json"
NOW = datetime(2026, 3, 4, tzinfo=UTC)
ORDINARY = {
    "name": ["홍길동", "홍길동이고 1990년 1월 15일생이에요", "그건 왜 물어보세요?", "My name is John Smith"],
    "birth_date": ["900115", "90년 1월 15일이요", "January 15, 1990"],
    "card_type": ["2번", "골드 말고 일반이요", "플레티넘", "골드카드 연회비가 얼마예요?", "I'll take the gold card"],
    "annual_income": ["5천만원", "한빛상사에서 3년 일했고 연봉은 6천만원이에요", "about 50 million won a year"],
    "workplace": ["삼성전자 다녀요", "신청 취소할게요", "I work at Acme"],
    "address": ["서울시 강남구 테헤란로 1", "아 카드는 플래티넘으로 바꿀게요"],
    "terms_agreed": ["네", "동의하지 않습니다", "아니요, 연소득은 3천만원이에요", "Yes, that sounds right"],
}
# Each is repeated until it fills a message.
HOSTILE = [
    "1", "1 ", "1,", "1.", "1-", "1:", "0 ", "일", "천", "구십", "이 ", "오천 ", "1억 ", "1년 ", "1월 1일 ",
    "5천만원 ", "3시 ", " ", "one ", "one hundred and ", "twenty ", "a ", "$1 ", "may 1 ", "Ab ", "a@", "a.", "no ",
    "yes, ", "?", "네 ", "네, ", "아", "요 ", "가", "ㅋ", "골드 ", "골드 말고 ", "이름은 ", "이름은 김철수 ", "취소 ",
    "그냥 ", "회사에서 일해요 ", "서울시 강남구 ", "from A to ", "please ", "not ", "\n", "가\n", "😀",
    "my son is 2 ", "애가 5천 ", "me and ", "저랑 아이 2명 ", "a day before ", "3 not 4 ",
    "talk to a person x ", "우산 골드 ", "있나요 ", "is gold available ",
]  # fmt: skip


def milliseconds(work: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def asking(name: str | None) -> Situation:
    return Situation("income_verification", name, {"card_type": "gold"} if name != "card_type" else {}, {}, NOW)


def large_scenario(size: int) -> Scenario:
    kinds = ["text", "integer", "money", "date", "enum"]
    slots = {
        f"field_{n}": {
            "label": f"Field {n}",
            "value_type": kinds[n % 5],
            "values": ["red", f"shade {n}"] * (n % 5 == 4),
        }
        for n in range(size)
    }
    nodes = {"form": {"collect_slots": list(slots)}}
    return Scenario.model_validate({"slug": "large", "entry_node": "form", "slots": slots, "nodes": nodes})


def main() -> None:
    card = from_json(json.loads(CARD.read_text("utf-8")))
    assert isinstance(card, Scenario)
    read = Understander(card).read
    read("John Smith", asking("name"))
    read("홍길동", asking("name"))
    for library, text in (("Kiwi", "제니퍼"), ("pyspellchecker", "Odile")):
        before = psutil.Process().memory_info().rss
        seconds = milliseconds(partial(read, text, asking("name")), 1) / 1000
        print(f"{library}: loaded in {seconds:.1f} s, {(psutil.Process().memory_info().rss - before) >> 20} MB")
    times = [milliseconds(partial(read, text, asking(name)), 21) for name, texts in ORDINARY.items() for text in texts]
    print(f"ordinary messages: median {statistics.median(times):.2f} ms, slowest {max(times):.2f} ms")
    for length in (60, LONGEST_READ, 4000):
        worst = max(
            (milliseconds(partial(read, (unit * length)[: length - 1] + last, asking(name))), unit, name or "nothing")
            for unit in HOSTILE
            for last in ("x", "뷁")  # the script decides which language reads it
            for name in (None, "name", "card_type", "annual_income", "workplace", "terms_agreed")
        )
        print(f"hostile messages of {length} characters: slowest {worst[0]:.1f} ms ({worst[1]!r}, asking {worst[2]})")
    large = large_scenario(1000)
    print(f"1,000 slots: built in {milliseconds(partial(Understander, large)):.0f} ms", end=", ")
    read = Understander(large).read
    reading = milliseconds(
        partial(read, "field 2 is $40, and red on March 5", Situation("form", "field_4", {}, {}, NOW))
    )
    print(f"a message read in {reading:.2f} ms")


if __name__ == "__main__":
    main()

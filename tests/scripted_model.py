"""A small OpenAI-compatible server whose answers are scripted.

In a test:

    with ScriptedModel() as model:          # point the product at `model.environment`
        model.script(reading(values=[("guests", "two", "2")]), Answer(status=429))

For a benchmark: `python -m tests.scripted_model --port 18090 --delay 1`.
With nothing scripted, it reads nothing in a message and words a reply as it was authored.
"""

import argparse
import asyncio
import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field


@dataclass
class Answer:
    content: object = None
    """Sent as it is if a string, and otherwise as JSON."""
    status: int = 200
    finish_reason: str = "stop"
    refusal: str | None = None
    delay: float = 0
    trickle: float = 0
    """Seconds between the bytes of the body."""
    body: bytes | None = None
    """Replaces the whole completion."""
    hang_up: bool = False
    headers: dict[str, str] = field(default_factory=dict)


def reading(values=(), intent="-", dialog_act="-", quote="", reasoning=""):
    """`values` are (slot, quote, value)."""
    listed = [dict(zip(("slot", "quote", "value"), each, strict=True)) for each in values]
    return Answer(
        {"values": listed, "intent": intent, "dialog_act": dialog_act, "quote": quote, "reasoning": reasoning}
    )


def wording(*messages):
    return Answer({f"draft_{number}": message for number, message in enumerate(messages, 1)})


def unscripted(request):
    if request["response_format"]["json_schema"]["name"] == "reading":
        return reading()
    drafts = json.loads(request["messages"][-1]["content"])["drafts"]
    return wording(*(draft.get("text", "") for draft in drafts.values()))


def completion(request, answer):
    if answer.status != 200:
        return {"error": {"message": "Scripted failure", "type": "scripted", "param": None, "code": None}}
    content = answer.content if isinstance(answer.content, str | None) else json.dumps(answer.content)
    message = {"role": "assistant", "content": content, "refusal": answer.refusal}
    return {
        "id": "scripted",
        "object": "chat.completion",
        "created": 0,
        "model": request["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": answer.finish_reason}],
        "usage": {"prompt_tokens": 120, "completion_tokens": 30, "total_tokens": 150},
    }


class ScriptedModel:
    def __init__(self, delay=0.0, port=0, remembered=None):
        self.delay, self.port = delay, port
        self.requests, self.heads = deque(maxlen=remembered), deque(maxlen=remembered)
        self._answers = deque()

    def script(self, *answers):
        """Each answers one request, in order."""
        self._answers.extend(answers)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/v1"

    @property
    def environment(self):
        """Names no model: add SCENARIST_NLU_MODEL or SCENARIST_NLG_MODEL."""
        return {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": "scripted"}

    def __enter__(self):
        listening = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self.serve(listening.set)), daemon=True)
        self._thread.start()
        assert listening.wait(10), "the scripted model did not start"
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stopped.set)
        self._thread.join()

    async def serve(self, on_listening):
        self._loop, self._stopped = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._converse, "127.0.0.1", self.port, backlog=4096)
        self.port = server.sockets[0].getsockname()[1]
        on_listening()
        await self._stopped.wait()
        server.close()

    async def _converse(self, reader, writer):
        with suppress(asyncio.IncompleteReadError, asyncio.CancelledError, ConnectionError):
            while True:
                head = (await reader.readuntil(b"\r\n\r\n")).lower()
                length = int(head.partition(b"content-length:")[2].split()[0])
                request = json.loads(await reader.readexactly(length))
                self.requests.append(request)
                self.heads.append(head.decode())
                answer = self._answers.popleft() if self._answers else unscripted(request)
                await asyncio.sleep(self.delay + answer.delay)
                if answer.hang_up:
                    break
                await self._send(writer, answer, answer.body or json.dumps(completion(request, answer)).encode())
        writer.close()

    async def _send(self, writer, answer, body):
        headers = {"Content-Type": "application/json", "Content-Length": len(body)} | answer.headers
        lines = [f"HTTP/1.1 {answer.status} -", *(f"{name}: {value}" for name, value in headers.items())]
        head = "\r\n".join(lines) + "\r\n\r\n"
        whole, size = head.encode() + body, 1 if answer.trickle else len(body)
        writer.write(whole[: len(head) + size])
        for at in range(len(head) + size, len(whole)):
            await asyncio.sleep(answer.trickle)
            writer.write(whole[at : at + 1])
            await writer.drain()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Serve a scripted language model on loopback, and print its URL.")
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--delay", type=float, default=0, help="seconds before each answer")
    options = parser.parse_args()
    model = ScriptedModel(options.delay, options.port, remembered=0)
    with suppress(KeyboardInterrupt):
        asyncio.run(model.serve(lambda: print(model.url, flush=True)))

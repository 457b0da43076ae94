"""One structured call to a model: the request, and the reading of its answer."""

import time
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from scenarist.dialog.nlu.understanding import ModelUse

if TYPE_CHECKING:
    from scenarist.llm.connection import Connection

OPENAI_URL = "https://api.openai.com/v1"
MAX_OUTPUT_TOKENS = 2000  # an answer takes about 100, but a reasoning model's thoughts count too
MAX_COUNT = 10_000_000
LEAST_SECONDS = 0.05

Answer = TypeVar("Answer")


class Failed(Exception):
    """Why a call gave no answer. Its argument is a `ModelUse.failure`."""


class WantsOtherLimit(Failed):
    """The endpoint refused `max_tokens`, as a gateway to OpenAI's newer models does."""


class Prompt(NamedTuple):
    name: str
    """Of the schema: ASCII letters only."""
    instructions: str
    """From us and the author."""
    data: dict[str, Any]
    """Holds all that a user typed, and travels as JSON so that none of it can pass for an instruction's framing."""
    schema: dict[str, Any]


def strict_object(**properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


class _Part(Struct):
    type: str = ""
    text: Any = None


class _Message(Struct):
    content: str | list[_Part] | None = None
    """Mistral's reasoning models give a list, with their thoughts in parts of another type."""
    refusal: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


class Client:
    def __init__(self, base_url: str | None, api_key: str | None, reasoning_effort: str | None = None) -> None:
        self._base_url, self._api_key = base_url, api_key
        self._parameters = parameters_for(base_url or OPENAI_URL, reasoning_effort)

    async def ask(
        self, model: str, prompt: Prompt, shape: type[Answer], deadline: float
    ) -> tuple[Answer | None, ModelUse]:
        """Waits until `deadline` at most. With no answer, the use says why."""
        started, use, answer = time.monotonic(), ModelUse(model, 0), None
        try:
            completion = await self._complete(_request(model, prompt), deadline)
            if usage := completion.usage:
                use.input_tokens, use.output_tokens = _count(usage.prompt_tokens), _count(usage.completion_tokens)
            answer = msgspec.json.decode(_content(completion), type=shape)
        except Failed as failure:
            use.failure = str(failure)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            use.failure = "bad_json"
        use.latency_ms = round((time.monotonic() - started) * 1000)
        return answer, use

    async def _complete(self, request: dict[str, Any], deadline: float) -> _Completion:
        if not (self._base_url or self._api_key):
            raise Failed("no_key")
        if deadline - time.monotonic() < LEAST_SECONDS:
            raise Failed("no_time_left")
        try:
            body = await self._connection.post(request | self._parameters, deadline)
        except WantsOtherLimit:
            self._parameters.pop("max_tokens", None)
            self._parameters["max_completion_tokens"] = MAX_OUTPUT_TOKENS
            body = await self._connection.post(request | self._parameters, deadline)
        return msgspec.json.decode(body, type=_Completion)

    @cached_property
    def _connection(self) -> "Connection":
        from scenarist.llm.connection import Connection  # most processes never call a model

        return Connection(self._base_url or OPENAI_URL, self._api_key)


def is_azure(base_url: str) -> bool:
    return ".azure.com/" in base_url or "api-version=" in base_url


def parameters_for(base_url: str, reasoning_effort: str | None) -> dict[str, Any]:
    """OpenAI's newer models refuse `max_tokens`. Mistral refuses its successor, and Ollama ignores it."""
    limit = "max_completion_tokens" if "api.openai.com" in base_url or is_azure(base_url) else "max_tokens"
    parameters: dict[str, Any] = {limit: MAX_OUTPUT_TOKENS}
    if "api.openai.com" in base_url:
        parameters["store"] = False  # a project's setting could otherwise keep every message in OpenAI's dashboard
    if reasoning_effort:
        parameters["reasoning_effort"] = reasoning_effort
    return parameters


def _request(model: str, prompt: Prompt) -> dict[str, Any]:
    return {
        "model": model,
        "messages": [
            {"role": "system", "content": prompt.instructions},
            {"role": "user", "content": msgspec.json.encode(prompt.data).decode()},
        ],
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": prompt.name, "strict": True, "schema": prompt.schema},
        },
    }


def _content(completion: _Completion) -> str:
    if not completion.choices:
        raise Failed("bad_json")
    choice = completion.choices[0]
    if choice.message.refusal or choice.finish_reason == "content_filter":
        raise Failed("refused")
    if choice.finish_reason == "length":
        raise Failed("cut_off")
    if isinstance(content := choice.message.content, list):
        return "".join(part.text for part in content if part.type == "text" and isinstance(part.text, str))
    return content or ""


def _count(tokens: int | None) -> int:
    """The log's column would refuse a wild figure, and with it the turn."""
    return min(max(0, tokens or 0), MAX_COUNT)

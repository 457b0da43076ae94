"""Health and metrics."""

import time
from functools import lru_cache
from queue import Empty
from uuid import uuid4

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from drf_spectacular.utils import extend_schema
from kombu.exceptions import OperationalError as BrokerError
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from rest_framework.request import Request
from rest_framework.views import APIView

from sessions_app.inbox import notices
from sessions_app.inbox.backlog import count_waiting
from sessions_app.inbox.claim import has_turns
from sessions_app.tasks import ping

# Every web process is notified of every turn, so any one of them has the whole installation's figures.
REGISTRY = CollectorRegistry()
LATENCY = Histogram("scenarist_turn_seconds", "From a turn's receipt to its commit", registry=REGISTRY)
MODEL_CALLS = Counter("scenarist_model_calls", "Calls to a language model", registry=REGISTRY)
DEPTH = Gauge("scenarist_queue_depth", "Turns that are waiting or running", registry=REGISTRY)
DEPTH.set_function(lambda: count_waiting().total())


def _count(notice: notices.Notice) -> None:
    if notice.number:
        LATENCY.observe(notice.seconds)
    if notice.model_calls:
        MODEL_CALLS.inc(notice.model_calls)


notices.observers.append(_count)


class MetricsView(APIView):
    @extend_schema(summary="Prometheus metrics", responses={(200, "text/plain"): str})
    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(generate_latest(REGISTRY), content_type=CONTENT_TYPE_LATEST)


def health(request: HttpRequest) -> JsonResponse:
    if part := _failing_part(int(time.monotonic() * 4)):
        return JsonResponse({"status": "down", "part": part}, status=503)
    return JsonResponse({"status": "ok"})


@lru_cache(maxsize=1)
def _failing_part(quarter_second: int) -> str | None:
    """The argument is only the cache's key. The check is cached because it needs no authentication."""
    token = uuid4()
    try:
        has_turns("quick")
        with notices.subscribed(token) as answers:
            ping.apply_async((token.hex,), queue="quick", expires=5)
            answers.get(timeout=2)
    except Error:
        return "database"
    except BrokerError:
        return "broker"
    except Empty:
        return "worker"
    return None

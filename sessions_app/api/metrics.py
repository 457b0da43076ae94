"""Prometheus metrics."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from rest_framework.request import Request

from sessions_app.api.base import AsyncAPIView
from sessions_app.inbox import notices
from sessions_app.inbox.backlog import count_waiting
from sessions_app.models import Delivery

# Beyond the usual 10 s: a turn's deadline is 20 s, a request waits for 25, and a retry can take longer.
BUCKETS = (*Histogram.DEFAULT_BUCKETS[:-1], 15, 20, 25, 30, 60)

# Every web process is notified of every turn, so any one of them has the whole installation's figures.
REGISTRY = CollectorRegistry()
LATENCY = Histogram("scenarist_turn_seconds", "From a turn's receipt to its commit", buckets=BUCKETS, registry=REGISTRY)
MODEL_CALLS = Counter("scenarist_model_calls", "Calls to a language model", registry=REGISTRY)
DEPTH = Gauge("scenarist_queue_depth", "Turns that are waiting or running", registry=REGISTRY)
DEPTH.set_function(lambda: count_waiting().total())
WAITING = Gauge("scenarist_deliveries_waiting", "Deliveries that will be tried", registry=REGISTRY)
WAITING.set_function(lambda: Delivery.objects.filter(status=Delivery.Status.WAITING).count())
FAILED = Gauge("scenarist_deliveries_failed", "Deliveries that were given up", registry=REGISTRY)
FAILED.set_function(lambda: Delivery.objects.filter(status=Delivery.Status.FAILED).count())


def _count(notice: notices.Notice) -> None:
    if notice.number:
        LATENCY.observe(notice.seconds)
    if notice.model_calls:
        MODEL_CALLS.inc(notice.model_calls)


notices.observers.append(_count)


class MetricsView(AsyncAPIView):
    @extend_schema(summary="Prometheus metrics", responses={(200, "text/plain"): str})
    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(generate_latest(REGISTRY), content_type=CONTENT_TYPE_LATEST)

"""What /metrics reports."""

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector

_BUCKETS = (0.5, 1, 2, 4, 8, 15, 30, 60, 120, 300, 900)


class Metrics:
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.events = Counter("wansleuth_events", "Webhook requests", ["source", "result"], registry=registry)
        self.turns = Counter("wansleuth_turns", "Finished turns", ["outcome"], registry=registry)
        self.verdicts = Counter("wansleuth_verdicts", "Diagnoses made", ["verdict"], registry=registry)
        self.seconds = Histogram("wansleuth_turn_seconds", "From event to reply", buckets=_BUCKETS, registry=registry)
        self.tokens = Counter("wansleuth_model_tokens", "Model tokens", ["direction"], registry=registry)
        self._errors = Counter("wansleuth_upstream_errors", "Failed calls", ["upstream", "reason"], registry=registry)

    def errors_of(self, upstream: str) -> Callable[[str], None]:
        return lambda reason: self._errors.labels(upstream, reason).inc()

"""The Manager's traces: their limits, their filters, and when their flows can be read."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any

from wansleuth.lab.journey import Journey
from wansleuth.lab.rules import PROTOCOL_NUMBERS
from wansleuth.lab.topology import Topology
from wansleuth.lab.walk import FIRST_CLIENT_PORT, walk

Clock = Callable[[], float]
FIRST_TRACE_ID = 704
BURST_MILLISECONDS = 1000
OPTION_RELEASES = {"qos-mon": (17, 9), "vpn-list": (17, 12), "art-vis": (17, 6), "dia-vis": (17, 6)}


class InvalidTrace(Exception):
    """The request fails validation, which the Manager answers with HTTP 400."""


class RefusedTrace(Exception):
    """The request is valid but starts nothing, which the Manager answers with HTTP 200."""

    def __init__(self, message: str, state: str = "start-failed") -> None:
        super().__init__(message)
        self.state = state


@dataclass(frozen=True)
class Batch:
    """The flows that one kind of traffic gave in one trace. Flow ids count from 1 on each source edge.

    They reach the Manager some time after they began, even if the trace has been stopped by then.
    """

    journey: Journey
    topology: Topology
    device_trace_id: int
    flow_ids: range
    began_at: float
    readable_at: float

    @staticmethod
    def source_port(flow_id: int) -> int:
        return FIRST_CLIENT_PORT + flow_id * 7 % 16384


@dataclass
class Trace:
    id: int
    name: str
    site: int
    body: dict[str, Any]
    owner: str
    vpns: list[int]
    minutes: int
    prefixes: dict[str, IPv4Network | IPv6Network]
    device_ids: dict[str, int]
    failures: dict[str, str]
    started_at: float
    readable_at: float
    stopping_seconds: float
    clock: Clock = field(repr=False)
    stopped_at: float | None = None
    batches: list[Batch] = field(default_factory=list, repr=False)

    @property
    def entry_time(self) -> int:
        return int(self.started_at * 1000)

    @property
    def edges(self) -> list[str]:
        """The source edges on which the trace did start."""
        return [name for name in self.device_ids if name not in self.failures]

    @property
    def ends_at(self) -> float:
        return self.started_at + self.minutes * 60 if self.stopped_at is None else self.stopped_at

    @property
    def stopped_by_request(self) -> bool:
        return self.stopped_at is not None

    @property
    def running(self) -> bool:
        return bool(self.edges) and self.stopped_at is None and self.clock() < self.ends_at

    @property
    def state(self) -> str:
        if not self.edges:
            return "stopped-with-exception"
        if self.running:
            return "running"
        return "stopping" if self.clock() < self.ends_at + self.stopping_seconds else "stopped"

    def stop(self) -> None:
        if self.running:
            self.stopped_at = self.clock()

    def option(self, key: str) -> bool:
        return str(self.body.get(key)).lower() == "true"

    @property
    def most_flows(self) -> int:
        """Sampling takes one flow in each interval, by default a minute, and the lab's traffic comes in one burst."""
        if not self.option("sampling"):
            return sys.maxsize
        return 1 + BURST_MILLISECONDS // int(self.body.get("spl-intvl") or 60_000)

    def readable(self, *, live: bool | None = None) -> list[Batch]:
        """A call still in progress stays among the active flows until the trace has stopped on the edges."""
        now, winding_up = self.clock(), self.state != "stopped"
        return [
            batch
            for batch in self.batches
            if batch.began_at <= self.ends_at
            and batch.readable_at <= now
            and live in (None, batch.journey.traffic.live and winding_up)
        ]

    def watcher(self, journey: Journey) -> str | None:
        """The source edge that reports this traffic, if the filters let it through."""
        traffic, last = journey.traffic, journey.upstream[-1]
        addresses = {"src-pfx": traffic.source, "dst-pfx": traffic.destination}
        values = {
            "dst-port": traffic.port,
            "protocol": PROTOCOL_NUMBERS[traffic.protocol],
            "dscp": traffic.dscp,
            "src-if": journey.upstream[0].ingress.interface,
        }
        if (
            traffic.vpn not in self.vpns
            or any(addresses[key] not in prefix for key, prefix in self.prefixes.items())
            or any(self.body.get(key) and str(self.body[key]) != str(value) for key, value in values.items())
            or (self.body.get("app") and traffic.app not in self.body["app"])
            or (last.egress and last.egress.kind in ("internet", "sig") and not self.option("dia-vis"))
        ):
            return None
        seen = journey.upstream if self.option("hub-wan-vis") else journey.upstream[:1]
        return next((visit.edge for visit in seen if visit.edge in self.edges), None)


class TraceTable:
    def __init__(self, topology: Topology, clock: Clock, first_id: int = FIRST_TRACE_ID) -> None:
        self.clock, self._first_id = clock, first_id
        self.traces: list[Trace] = []
        self.peak_running = 0
        self.peak_per_site = 0
        self._by_id: dict[int, Trace] = {}
        self._running: list[Trace] = []
        self.use(topology)

    def use(self, topology: Topology) -> None:
        """Follow a change to the fabric. Traces that are running see the traffic again, as it now behaves."""
        self.topology = topology
        self._journeys: dict[int, list[Journey]] = {}
        for traffic in topology.scenario.traffic.values():
            if journey := walk(topology, traffic):
                for site in {topology.edges[visit.edge].site for visit in journey.upstream}:
                    self._journeys.setdefault(site, []).append(journey)
        for trace in self.running():
            trace.batches = trace.readable()
            self._observe(trace, self.clock())

    def running(self) -> list[Trace]:
        self._running = [trace for trace in self._running if trace.running]
        return self._running

    def find(self, trace_id: int) -> Trace | None:
        """Find a trace by its own id or by that of one of its source edges."""
        return self._by_id.get(trace_id - trace_id % 16)

    def delete(self, trace: Trace) -> None:
        trace.stop()
        del self._by_id[trace.id]

    def listed(self) -> list[Trace]:
        return list(reversed(self._by_id.values()))

    def start(self, body: dict[str, Any], owner: str) -> Trace:
        scenario = self.topology.scenario
        site, vpns, minutes, prefixes = _validated(body)
        if not scenario.data_stream:
            raise RefusedTrace("Data Stream is disabled. Cannot start trace.", "enable_datastream")
        edges = self._source_edges(site, body)
        running = self.running()
        if len(running) >= scenario.traces_total:
            raise RefusedTrace(f"The maximum of {scenario.traces_total} running traces has been reached.")
        busy = Counter(name for trace in running if trace.site == site for name in trace.edges)
        if any(busy[name] >= scenario.traces_per_edge for name in edges):
            raise RefusedTrace(f"A device of site {site} already runs {scenario.traces_per_edge} traces.")
        trace_id, now = self._first_id + 16 * len(self.traces), self.clock()
        first_device = trace_id + (scenario.release == "20.12")
        trace = Trace(
            id=trace_id,
            name=str(body.get("trace-name") or f"trace_{trace_id}"),
            site=site,
            body=body,
            owner=owner,
            vpns=vpns,
            minutes=minutes,
            prefixes=prefixes,
            device_ids={name: first_device + index for index, name in enumerate(edges[:15])},
            failures={name: failure for name in edges if (failure := self._failure(name, body))},
            started_at=now,
            readable_at=now + scenario.flow_delay,
            stopping_seconds=scenario.stopping_seconds,
            clock=self.clock,
        )
        self._observe(trace, now)
        self.traces.append(trace)
        self._by_id[trace_id] = trace
        if trace.running:
            running.append(trace)
        self.peak_running = max(self.peak_running, len(running))
        self.peak_per_site = max(self.peak_per_site, sum(other.site == site for other in running))
        return trace

    def _source_edges(self, site: int, body: Mapping[str, Any]) -> list[str]:
        edges = self.topology.sites.get(site, [])
        if listed := body.get("device-list"):
            edges = [name for name in edges if any(self._is_listed(name, device) for device in listed)]
        if not edges:
            raise RefusedTrace(f"No device that supports tracing was found at site {site}.")
        return edges

    def _is_listed(self, name: str, device: Mapping[str, Any]) -> bool:
        own = {"local-system-ip": str(self.topology.edges[name].system_ip), "deviceId": self.topology.device_id(name)}
        return {device[key] == own[key] for key in own if key in device} == {True}

    def _failure(self, name: str, body: Mapping[str, Any]) -> str | None:
        if not self.topology.edges[name].reachable:
            return "Device is not reachable"
        release = tuple(int(part) for part in re.findall(r"\d+", self.topology.version(name))[:2])
        unknown = (key for key, since in OPTION_RELEASES.items() if key in body and release < since)
        return next((f"Failed to start trace: unknown element: {key}" for key in unknown), None)

    def _observe(self, trace: Trace, now: float) -> None:
        next_ids = {batch.device_trace_id: batch.flow_ids.stop for batch in trace.batches}
        watched = [(one, edge) for one in self._journeys.get(trace.site, ()) if (edge := trace.watcher(one))]
        for place, (journey, edge) in enumerate(watched):
            if share := len(range(place, trace.most_flows, len(watched))):
                device_id, traffic = trace.device_ids[edge], journey.traffic
                first = next_ids.get(device_id, 1)
                flow_ids = range(first, first + min(traffic.flows, share))
                if port := trace.body.get("src-port"):
                    found = next((number for number in flow_ids if str(Batch.source_port(number)) == str(port)), None)
                    flow_ids = range(found, found + 1) if found else range(0)
                if flow_ids:
                    next_ids[device_id] = flow_ids.stop
                    began_at = now + traffic.delay
                    readable_at = began_at + self.topology.scenario.flow_delay
                    trace.batches.append(Batch(journey, self.topology, device_id, flow_ids, began_at, readable_at))


def _validated(body: Mapping[str, Any]) -> tuple[int, list[int], int, dict[str, IPv4Network | IPv6Network]]:
    try:
        site, minutes = int(body["source-site"]), int(body.get("duration", 60))
        vpns = [int(vpn) for vpn in body.get("vpn-list") or [body["vpn-id"]]]
        prefixes = {key: ip_network(body[key], strict=False) for key in ("src-pfx", "dst-pfx") if body.get(key)}
    except KeyError as error:
        raise InvalidTrace(f"{error.args[0]} is required") from None
    except (TypeError, ValueError) as error:
        raise InvalidTrace(str(error)) from None
    devices = body.get("device-list") or []
    problems = {
        "duration must be 1 to 1440 minutes": not 1 <= minutes <= 1440,
        "protocol must be 6 or 17": str(body.get("protocol") or "6") not in ("6", "17"),
        "spl-intvl must be a positive number": not re.fullmatch(r"[1-9]\d{0,8}", str(body.get("spl-intvl") or 1)),
        "VPN 0 cannot be traced": 0 in vpns,
        "a prefix must be written as address/length": any("/" not in str(body[key]) for key in prefixes),
        "device-list must hold objects": not isinstance(devices, list) or not all(isinstance(d, dict) for d in devices),
        "app must be a list": not isinstance(body.get("app") or [], list),
    }
    for problem, present in problems.items():
        if present:
            raise InvalidTrace(problem)
    return site, vpns, minutes, prefixes

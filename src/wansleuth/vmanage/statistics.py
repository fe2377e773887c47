"""The statistics of tunnels, interfaces and applications. They lag, and no row means no data."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache

from wansleuth.bulk import in_bulk
from wansleuth.network.circuit_book import COLORS
from wansleuth.network.health import Tunnel
from wansleuth.network.history import PERIOD, Load, PortSample, Sample, Window
from wansleuth.network.interface import role_of
from wansleuth.vmanage import wire
from wansleuth.vmanage.client import Manager, if_supported
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.listing import Doubt, Listing, Shape
from wansleuth.vmanage.query import aggregate, among, during, moment, search
from wansleuth.vmanage.wire import Json

# Above this many tunnels, the statistics are read as each circuit's average.
MOST_TUNNELS = 4000
_MOST_PLAIN_ROWS, MOST_BUCKETS = 5000, 24000
_STEPS = (PERIOD, 1800, 3600, 3 * 3600, 6 * 3600, 86400)
_TUNNELS, _INTERFACES, _APPLICATIONS = (f"/statistics/{index}" for index in ("approute", "interface", "dpi"))
_QUALITY = ("loss_percentage", "latency", "jitter")
_LOAD = ("tx_kbps", "rx_kbps", "bw_up", "bw_down", "up_capacity_percentage", "down_capacity_percentage")
_COUNTERS = ("rx_errors", "tx_errors", "rx_drops", "tx_drops")
_NEAR, _FAR = ("vdevice_name", "local_color"), ("remote_system_ip", "remote_color")
_PORT = ("vdevice_name", "interface")
_NAME = re.compile(r"([\d.]+):([\w-]+?)-(\d+\.[\d.]+):([\w-]+)")
_NUMBERED = re.compile(r"\d")
_PORTS_OF_A_ROUTER = 8

_Ends = tuple[str, str, str, str]

_TUNNEL_ROW = Shape(
    texts=("vdevice_name|name|remote_system_ip", "local_color|name|remote_color"),
    numbers=_QUALITY,
    words={"state": ("up", "down")},
    optional=("state",),
)
_PORT_ROW = Shape(
    texts=("vdevice_name", "interface"),
    numbers=("tx_kbps", "rx_kbps", "rx_errors", "tx_errors", "bw_up", "bw_down", "vpn_id"),
    words={"oper_status": ("up", "down")},
    optional=("oper_status", "bw_up", "bw_down", "vpn_id"),
)
_CIRCUIT = Shape(texts=("vdevice_name",), words={"local_color": COLORS})
_DATED = Shape(numbers=("entry_time",))


async def tunnel_samples(
    manager: Manager, edges: Collection[str], window: Window, tunnels: int, *, by_circuit: bool = False
) -> Listing[Sample]:
    """Of these edges, or with none of all. `tunnels` is about how many they have."""
    return await _tunnel_samples(manager, _NEAR, edges, window, tunnels, by_circuit)


async def far_end_samples(manager: Manager, edges: Collection[str], window: Window, tunnels: int) -> Listing[Sample]:
    """The same tunnels as the peers measured them, turned round so that these edges are the near end."""
    return await _tunnel_samples(manager, _FAR, edges, window, tunnels, by_circuit=False)


async def _tunnel_samples(
    manager: Manager, end: tuple[str, str], edges: Collection[str], window: Window, tunnels: int, by_circuit: bool
) -> Listing[Sample]:
    rules = _about(manager, edges, window, end[0])
    if by_circuit or tunnels > MOST_TUNNELS:
        step = _step(window, 3 * len(edges))
        found = await _by_circuit(manager, rules, end, step)
    else:
        # An average would hide a short fault.
        step = _step(window, tunnels)
        found, step = await _series(
            manager, _TUNNELS, rules, window, tunnels, ["name"], _metrics(_QUALITY, "max"), step
        )
    samples = await in_bulk(len(found.rows), _samples, manager, found, step, window, turned=end == _FAR)
    return replace(samples, rows=[one for one in samples.rows if not edges or one.tunnel.edge in edges])


async def samples_of(manager: Manager, tunnels: Collection[Tunnel], window: Window) -> Listing[Sample]:
    """Every ten minutes of a few tunnels, from both ends. Those with no peer stand for their circuits' averages."""
    ends = [one for tunnel in tunnels for one in ((tunnel, tunnel.turned()) if tunnel.peer else (tunnel,))]
    rules = [during(window, manager), among(_NEAR[0], manager.addresses(one.edge for one in ends))]
    if all(tunnel.peer for tunnel in tunnels):
        rules.append(among("name", (f"{one.edge}:{one.color}-{one.peer}:{one.far[1]}" for one in ends)))
        metrics = _metrics(_QUALITY, "max")
        found, _ = await _series(manager, _TUNNELS, rules, window, len(ends), ["name"], metrics, PERIOD)
    else:
        found = await _by_circuit(manager, rules, _NEAR, PERIOD)
    return _samples(manager, found, PERIOD, window)


async def circuit_averages(
    manager: Manager, window: Window, edges: Collection[str] = (), *, far_end: bool = False
) -> Listing[Sample]:
    """One sample of the whole window for each circuit of these edges or of all, as one end measured it."""
    end = _FAR if far_end else _NEAR
    found = await _by_circuit(manager, _about(manager, edges, window, end[0]), end, None)
    tunnels = _tunnels(manager, found.rows, turned=far_end)
    samples = [Sample(window, tunnel, overall=True) for tunnel in tunnels if tunnel]
    return Listing(samples, found.complete, _TUNNEL_ROW.doubts(found.rows))


async def circuit_sources(manager: Manager, edges: Collection[str], window: Window) -> Listing[tuple[str, str, str]]:
    """Each circuit that had a tunnel: its router, its color, and its port's address where the Manager gives that."""
    rules, metrics = _about(manager, edges, window), _metrics(("total",), "sum")
    found: Listing[Json] | None = await if_supported(aggregate(manager, _TUNNELS, rules, (*_NEAR, "src_ip"), metrics))
    if not (found and found.rows):
        found = await aggregate(manager, _TUNNELS, rules, _NEAR, metrics)
    circuits = [
        (manager.system_ip(wire.text(row.get("vdevice_name"))), color, wire.text(row.get("src_ip")))
        for row in found.rows
        if (color := wire.color(row.get("local_color")))
    ]
    return Listing(circuits, found.complete, _CIRCUIT.doubts(found.rows))


def _about(manager: Manager, edges: Collection[str], window: Window, field: str = "vdevice_name") -> list[Json]:
    """With no edges, the rules are about all."""
    return [during(window, manager), *([among(field, manager.addresses(edges))] if edges else [])]


async def _by_circuit(manager: Manager, rules: list[Json], end: tuple[str, str], step: int | None) -> Listing[Json]:
    """A dead tunnel's 100% would count against its sound end, so it is left out where the Manager can filter so."""
    return await _narrowed(manager, _TUNNELS, rules, among("state", ["Up"]), end, _metrics(_QUALITY, "avg"), step)


async def _narrowed(
    manager: Manager,
    path: str,
    rules: list[Json],
    narrower: Json,
    groups: tuple[str, ...],
    metrics: list[Json],
    step: int | None,
) -> Listing[Json]:
    """An aggregation with one more rule, or without it where the Manager does not take that rule."""
    found: Listing[Json] | None = await if_supported(
        aggregate(manager, path, [*rules, narrower], groups, metrics, step)
    )
    return found if found and found.rows else await aggregate(manager, path, rules, groups, metrics, step)


async def port_samples(manager: Manager, edges: Collection[str], window: Window) -> Listing[PortSample]:
    """Of all their interfaces. A longer sample has the peak load of its time."""
    rules, count = _about(manager, edges, window), len(edges) * _PORTS_OF_A_ROUTER
    found, step = await _series(
        manager, _INTERFACES, rules, window, count, _PORT, _port_metrics("max"), _step(window, count)
    )
    samples = _port_samples(manager, found, step, window)
    return replace(samples, rows=[one for one in samples.rows if one.load.edge in edges])


async def samples_of_ports(manager: Manager, ports: Collection[tuple[str, str]], window: Window) -> Listing[PortSample]:
    """Every ten minutes of a few ports, each given by its router and its name."""
    edges, names = (sorted(set(column)) for column in zip(*ports, strict=True))
    rules = [*_about(manager, edges, window), among("interface", names)]
    count = len(edges) * len(names)
    found, _ = await _series(manager, _INTERFACES, rules, window, count, _PORT, _port_metrics("max"), PERIOD)
    samples = _port_samples(manager, found, PERIOD, window)
    return replace(samples, rows=[one for one in samples.rows if (one.load.edge, one.load.interface) in ports])


async def transport_samples(
    manager: Manager, window: Window, step: int | None, load: str, edges: Collection[str] = ()
) -> Listing[PortSample]:
    """Of the ports in VPN 0, with the `max` or `avg` load of each step, or with no step of the whole window."""
    rules = _about(manager, edges, window)
    transport = {"field": "vpn_id", "type": "number", "operator": "equal", "value": ["0"]}
    found = await _narrowed(manager, _INTERFACES, rules, transport, _PORT, _port_metrics(load), step)
    samples = _port_samples(manager, found, step, window)
    # An aggregation has no states or VPNs.
    return replace(samples, doubts=tuple(one for one in samples.doubts if one.field not in ("oper_status", "vpn_id")))


async def usage(manager: Manager, edges: Collection[str], window: Window, by: str) -> Counter[str]:
    """Octets by `application`, `family` or `source_ip`."""
    metric = {"property": "octets", "type": "sum", "order": "desc"}
    rules = [during(window, manager), among("vdevice_name", manager.addresses(edges))]
    found: Counter[str] = Counter()
    for row in (await aggregate(manager, _APPLICATIONS, rules, [by], [metric])).rows:
        if by in row:
            found[wire.text(row[by]) or "unknown"] += wire.integer(row.get("octets")) or 0
    return +found


async def _series(
    manager: Manager,
    path: str,
    rules: list[Json],
    window: Window,
    count: int,
    groups: Sequence[str],
    metrics: list[Json],
    step: int,
) -> tuple[Listing[Json], int]:
    """The rows of `count` series, and the seconds that each covers. Either form of the read stands in for the other."""
    plain: Listing[Json] | None = None
    few = count * window.seconds / PERIOD <= _MOST_PLAIN_ROWS
    if few:
        plain = await if_supported(search(manager, path, *rules))
        if plain and plain.complete:
            return plain, PERIOD
    try:
        return await aggregate(manager, path, rules, groups, metrics, step), step
    except ManagerError as error:
        if not error.unsupported or (few and not plain):
            raise
    return plain or await search(manager, path, *rules), PERIOD


def _step(window: Window, series: int) -> int:
    return next((step for step in _STEPS if series * window.seconds / step <= MOST_BUCKETS), _STEPS[-1])


def _metrics(properties: tuple[str, ...], type: str) -> list[Json]:
    return [{"property": name, "type": type} for name in properties]


def _port_metrics(load: str) -> list[Json]:
    return _metrics(_LOAD, load) + _metrics(_COUNTERS, "sum")


def _buckets(rows: list[Json], step: int, window: Window) -> list[Window | None]:
    """None outside the window. Edges report at different minutes, so times are rounded down to let their rows meet."""

    @cache
    def bucket(at: float | None) -> Window | None:
        start = (at or 0) // PERIOD * PERIOD
        return Window(start, start + step) if at and start < window.until and start + step > window.since else None

    return [bucket(moment(row.get("entry_time"))) for row in rows]


def _samples(
    manager: Manager, found: Listing[Json], step: int, window: Window, *, turned: bool = False
) -> Listing[Sample]:
    read = zip(_buckets(found.rows, step, window), _tunnels(manager, found.rows, turned=turned), strict=True)
    samples = [Sample(bucket, tunnel) for bucket, tunnel in read if bucket and tunnel]
    doubts = _TUNNEL_ROW.doubts(filter(_may_be_up, found.rows)) + _DATED.doubts(found.rows)
    return Listing(samples, found.complete, doubts)


def _may_be_up(row: Json) -> bool:
    return "state" not in row or wire.text(row["state"]).lower() != "down"


def _tunnels(manager: Manager, rows: list[Json], *, turned: bool) -> Iterator[Tunnel | None]:
    """Each row's. A tunnel has a row for each step of time, and its ends are worked out once."""

    def ends_of(names: Sequence[str]) -> _Ends | None:
        edge, color, peer, far = (*names[2:], *names[:2]) if turned else names
        if not (edge and color):
            return None
        return manager.system_ip(edge), wire.color(color) or "", manager.system_ip(peer), wire.color(far) or ""

    @cache
    def ends_in(name: str) -> _Ends | None:
        named = _NAME.fullmatch(name)
        return ends_of(named.groups()) if named else None

    for row in rows:
        # The name has both ends in a form that can be checked. A circuit's average has only the fields of one end.
        ends = ends_in(wire.text(row.get("name"))) or ends_of([wire.text(row.get(key)) for key in (*_NEAR, *_FAR)])
        yield _tunnel(ends, row) if ends else None


def _tunnel(ends: _Ends, row: Json) -> Tunnel | None:
    loss, latency, jitter = map(wire.number, map(row.get, _QUALITY))
    if not _may_be_up(row) or (loss or 0) >= 100:
        return Tunnel(*ends, up=False)
    if loss is None or ("total" in row and wire.integer(row["total"]) == 0):
        return None
    return Tunnel(*ends, True, loss, latency, jitter)


def _port_samples(manager: Manager, found: Listing[Json], step: int | None, window: Window) -> Listing[PortSample]:
    rows = [row for row in found.rows if role_of(wire.text(row.get("interface")), "") != "internal"]
    buckets = _buckets(rows, step, window) if step else [window] * len(rows)
    samples = [_port_sample(manager, row, bucket) for row, bucket in zip(rows, buckets, strict=True) if bucket]
    doubts = _PORT_ROW.doubts(rows) + (_DATED.doubts(rows) if step else ())
    # Every port has a number. Under any other name, one port's rows could hide another's.
    odd = dict.fromkeys(one.load.port for one in samples if not _NUMBERED.search(one.load.interface))
    doubts += tuple(Doubt("interface", name, edge) for edge, name in odd)
    return Listing([one for one in samples if one.load.edge and one.load.interface], found.complete, doubts)


def _port_sample(manager: Manager, row: Json, bucket: Window) -> PortSample:
    edge, name = manager.system_ip(wire.text(row.get("vdevice_name"))), wire.text(row.get("interface"))
    ways = []
    for way, side in (("tx", "up"), ("rx", "down")):
        kbps, bandwidth = wire.number(row.get(f"{way}_kbps")), wire.number(row.get(f"bw_{side}")) or None
        stated = wire.number(row.get(f"{side}_capacity_percentage"))
        percent = 100 * kbps / bandwidth if kbps is not None and bandwidth and not stated else stated
        ways.append(Load(bucket, edge, name, percent, kbps, bandwidth))
    busier = max(ways, key=lambda load: (load.percent or 0, load.kbps or 0))
    most_kbps = max((load.kbps for load in ways if load.kbps is not None), default=None)
    oper, admin = (wire.text(row.get(key)).lower() for key in ("oper_status", "admin_status"))
    rx_errors, tx_errors, rx_drops, tx_drops = (wire.integer(row.get(key)) or 0 for key in _COUNTERS)
    return PortSample(
        replace(busier, kbps=most_kbps),
        vpn=wire.identifier(row.get("vpn_id")),
        enabled=admin != "down",
        up={"up": True, "down": False}.get(oper),
        rx_errors=rx_errors,
        tx_errors=tx_errors,
        drops=rx_drops + tx_drops,
        records=1 if bucket.seconds <= PERIOD else wire.integer(row.get("count")),
    )

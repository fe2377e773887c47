"""The statistics of tunnels, interfaces and applications. They lag, and no row means no data."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from wansleuth.network.health import Tunnel
from wansleuth.network.history import PERIOD, Load, Sample, Window
from wansleuth.vmanage import wire
from wansleuth.vmanage.client import Manager, if_supported
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.health import is_wan_port
from wansleuth.vmanage.query import FULL_PAGE, aggregate, among, during, moment, search
from wansleuth.vmanage.wire import Json

# Above this many tunnels, the statistics are read as each circuit's average.
MOST_TUNNELS = 4000
_MOST_PLAIN_ROWS, _MOST_BUCKETS = 5000, 24000
_STEPS = (PERIOD, 1800, 3600, 3 * 3600, 6 * 3600, 86400)
_TUNNELS, _INTERFACES, _APPLICATIONS = (f"/statistics/{index}" for index in ("approute", "interface", "dpi"))
_QUALITY = ("loss_percentage", "latency", "jitter")
_LOAD = ("tx_kbps", "rx_kbps", "bw_up", "bw_down", "up_capacity_percentage", "down_capacity_percentage")
_NAME = re.compile(r"([\d.]+):([\w-]+?)-(\d+\.[\d.]+):([\w-]+)")


async def tunnel_samples(
    manager: Manager, edges: Collection[str], window: Window, tunnels: int, *, by_circuit: bool = False
) -> list[Sample]:
    """Of these edges, or with none of all. `tunnels` is about how many they have."""
    rules = [during(window), *([among("vdevice_name", edges)] if edges else [])]
    if by_circuit or tunnels > MOST_TUNNELS:
        step = _step(window, 3 * len(edges))
        rows = await _by_circuit(manager, rules, step)
    else:
        # An average would hide a short fault.
        rows, step = await _series(manager, _TUNNELS, rules, window, tunnels, ["name"], _metrics(_QUALITY, "max"))
    found = (sample for row in rows if (sample := _sample(row, _bucket(row, step))))
    return [one for one in found if _inside(one.window, window) and (not edges or one.tunnel.edge in edges)]


async def circuit_averages(manager: Manager, window: Window) -> list[Sample]:
    """One sample of the whole window for each circuit of the fabric."""
    found = (_sample(row, window) for row in await _by_circuit(manager, [during(window)], None))
    return [Sample(window, sample.tunnel, overall=True) for sample in found if sample]


async def _by_circuit(manager: Manager, rules: list[Json], step: int | None) -> list[Json]:
    """A dead tunnel's 100% would count against its sound end, so it is left out where the Manager can filter so."""
    shape = ["vdevice_name", "local_color"], _metrics(_QUALITY, "avg"), step
    alive = await if_supported(aggregate(manager, _TUNNELS, [*rules, among("state", ["Up"])], *shape))
    return alive or await aggregate(manager, _TUNNELS, rules, *shape)


async def loads(manager: Manager, edges: Collection[str], window: Window) -> list[Load]:
    rules, groups = [during(window), among("vdevice_name", edges)], ["vdevice_name", "interface"]
    rows, step = await _series(manager, _INTERFACES, rules, window, 8 * len(edges), groups, _metrics(_LOAD, "max"))
    return [load for load in _loads(rows, step) if load.edge in edges and _inside(load.window, window)]


async def usage(manager: Manager, edges: Collection[str], window: Window, by: str) -> Counter[str]:
    """Octets by `application`, `family` or `source_ip`."""
    metric = {"property": "octets", "type": "sum", "order": "desc"}
    found: Counter[str] = Counter()
    for row in await aggregate(manager, _APPLICATIONS, [during(window), among("vdevice_name", edges)], [by], [metric]):
        if by in row:
            found[wire.text(row[by]) or "unknown"] += wire.integer(row.get("octets")) or 0
    return +found


async def _series(
    manager: Manager, path: str, rules: list[Json], window: Window, count: int, groups: list[str], metrics: list[Json]
) -> tuple[list[Json], int]:
    """The rows of `count` series, and the seconds that each covers. Either form of the read stands in for the other."""
    few, step = count * window.seconds / PERIOD <= _MOST_PLAIN_ROWS, _step(window, count)
    if few:
        rows = await if_supported(search(manager, path, *rules))
        if rows is not None and len(rows) < FULL_PAGE:
            return rows, PERIOD
    try:
        return await aggregate(manager, path, rules, groups, metrics, step), step
    except ManagerError as error:
        if few or not error.unsupported:
            raise
    return await search(manager, path, *rules), PERIOD


def _step(window: Window, series: int) -> int:
    return next((step for step in _STEPS if series * window.seconds / step <= _MOST_BUCKETS), _STEPS[-1])


def _metrics(properties: tuple[str, ...], type: str) -> list[Json]:
    return [{"property": name, "type": type} for name in properties]


def _bucket(row: Json, step: int) -> Window | None:
    """Edges report at different minutes, so times are rounded down to let their rows meet."""
    at = moment(row.get("entry_time"))
    return Window(start := at // PERIOD * PERIOD, start + step) if at and wire.integer(row.get("count")) != 0 else None


def _inside(bucket: Window, window: Window) -> bool:
    return bucket.since < window.until and bucket.until > window.since


def _sample(row: Json, bucket: Window | None) -> Sample | None:
    named = _NAME.fullmatch(wire.text(row.get("name")))
    keys = ("vdevice_name", "local_color", "remote_system_ip", "remote_color")
    edge, color, peer, far = (wire.text(row.get(key)) or (named[n] if named else "") for n, key in enumerate(keys, 1))
    loss, latency, jitter = (wire.number(row.get(key)) for key in _QUALITY)
    up = wire.text(row.get("state")).lower() != "down" and (loss or 0) < 100
    if not (bucket and edge and color) or (up and (loss is None or wire.integer(row.get("total")) == 0)):
        return None
    figures = (loss, latency, jitter) if up else (None, None, None)
    return Sample(bucket, Tunnel(edge, wire.color(color) or "", peer, wire.color(far) or "", up, *figures))


def _loads(rows: list[Json], step: int) -> Iterator[Load]:
    for row in rows:
        bucket, edge, name = _bucket(row, step), wire.text(row.get("vdevice_name")), wire.text(row.get("interface"))
        if bucket and is_wan_port(name, row.get("vpn_id")):
            ways = []
            for way, side in (("tx", "up"), ("rx", "down")):
                kbps, bandwidth = wire.number(row.get(f"{way}_kbps")), wire.number(row.get(f"bw_{side}")) or None
                stated = wire.number(row.get(f"{side}_capacity_percentage"))
                percent = 100 * kbps / bandwidth if kbps is not None and bandwidth and not stated else stated
                ways.append(Load(bucket, edge, name, percent, kbps, bandwidth))
            yield max(ways, key=lambda load: (load.percent or 0, load.kbps or 0))

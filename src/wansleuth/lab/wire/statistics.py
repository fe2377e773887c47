"""The statistics that edges report every ten minutes: tunnels, interfaces and applications."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from ipaddress import IPv4Address
from itertools import groupby

from wansleuth.lab.past import PERIOD, Past, State
from wansleuth.lab.query import Query, Weighted
from wansleuth.lab.topology import CLEAN_LATENCY, Tunnel
from wansleuth.lab.wire.envelope import Json
from wansleuth.lab.wire.ports import Port, ports_of

KEPT_SECONDS = 31 * 86400
PROBES = 600
Source = Callable[[Past, State, Query], Iterator[Weighted]]


def reported(past: Past, source: Source, query: Query, now: float) -> Iterator[Weighted]:
    """The rows that fit the query, newest first. Rows that an aggregation cannot tell apart come as one."""
    lag = past.topology.scenario.statistics_lag_minutes * 60
    since, until = query.window(now, 86400)
    last, first = int(min(until, now - lag) // PERIOD * PERIOD), int(max(since, now - KEPT_SECONDS))
    step = query.aggregation.step_seconds if query.aggregation else PERIOD
    rows: dict[State, list[Weighted]] = {}
    for (state, _), run in groupby(range(last, first - 1, -PERIOD), lambda at: (past.at(at), step and at // step)):
        moments = list(run)
        if state not in rows:
            rows[state] = _distinct((one for one in source(past, state, query) if query.matches(one[0])), query)
        stamp = {"entry_time": moments[0] * 1000, "statcycletime": int(moments[0] + lag) * 1000}
        yield from ((row | stamp, weight * len(moments)) for row, weight in rows[state])


def _distinct(rows: Iterable[Weighted], query: Query) -> list[Weighted]:
    if not query.aggregation:
        return list(rows)
    keys = [one.property for one in query.aggregation.field] + [one.property for one in query.aggregation.metrics]
    counts: Counter[tuple[tuple[str, object], ...]] = Counter()
    for row, weight in rows:
        counts[tuple((key, row[key]) for key in keys if key in row)] += weight
    return [(dict(items), weight) for items, weight in counts.items()]


def _named(past: Past, query: Query, field: str) -> list[str]:
    known = past.topology.by_system_ip
    return [known[address] for address in query.only(field) or known if address in known]


def _reporter(past: Past, name: str) -> Json:
    topology = past.topology
    address = str(topology.edges[name].system_ip)
    return {"vdevice_name": address, "vmanage_system_ip": topology.device_id(name), "host_name": name}


def tunnels(past: Past, state: State, query: Query) -> Iterator[Weighted]:
    """A full mesh may have millions, so clean ones are only counted where the query does not tell them apart."""
    by_receiver = query.names("remote_system_ip") and not query.only("vdevice_name")
    other_end = ("vdevice_name", "local_color") if by_receiver else ("remote_system_ip", "remote_color")
    listed = not query.aggregation or query.names("name", *other_end)
    for name in _named(past, query, "remote_system_ip" if by_receiver else "vdevice_name"):
        if not by_receiver and not state.reports(name):
            continue
        every = listed or name in state.touched
        apart = list(state.tunnels(name, None if every else state.touched_peers(name)))
        for tunnel in apart:
            sent = state.links.tunnel(tunnel.receiver, name, tunnel.color) if by_receiver else tunnel
            if state.reports(sent.sender):
                yield _tunnel(past, state.measured(sent)), 1
        address = {"remote_system_ip" if by_receiver else "vdevice_name": str(past.topology.edges[name].system_ip)}
        for color in () if every else past.topology.edges[name].colors:
            if clean := state.sessions(name, color)[1] - sum(tunnel.color == color for tunnel in apart):
                source = {} if by_receiver else {"src_ip": str(past.topology.wan_address(name, color))}
                yield _figures(Tunnel(name, "", color, CLEAN_LATENCY.get(color, 17.0))) | address | source, clean


def _tunnel(past: Past, tunnel: Tunnel) -> Json:
    near, far = (str(past.topology.edges[name].system_ip) for name in (tunnel.sender, tunnel.receiver))
    ends = {"local_system_ip": near, "remote_system_ip": far, "name": f"{near}:{tunnel.color}-{far}:{tunnel.color}"}
    ends["src_ip"] = str(past.topology.wan_address(tunnel.sender, tunnel.color))
    # Only in an aggregation does `count` mean anything.
    return _figures(tunnel) | _reporter(past, tunnel.sender) | ends | {"count": 0}


def _figures(tunnel: Tunnel) -> Json:
    loss = float(tunnel.loss if tunnel.up else 100)
    return {
        "local_color": tunnel.color,
        "remote_color": tunnel.color,
        "state": "Up" if tunnel.up else "Down",
        "loss_percentage": loss,
        "loss": round(PROBES * loss / 100),
        "total": PROBES,
        "latency": round(tunnel.latency) if tunnel.up else 0,
        "jitter": round(tunnel.jitter) if tunnel.up else 0,
    }


def interfaces(past: Past, state: State, query: Query) -> Iterator[Weighted]:
    for name in filter(state.reports, _named(past, query, "vdevice_name")):
        reporter = _reporter(past, name)
        yield from ((_interface(past, state, name, port) | reporter, 1) for port in ports_of(past.topology, name))


def _interface(past: Past, state: State, name: str, port: Port) -> Json:
    bandwidth = port.default_kbps
    kbps = min(0.02 * bandwidth, 20000) if port.up else 0
    errors = past.router(name).errors.get(port.name, 0)
    if port.color:
        kbps = past.bandwidth_kbps(name, port.color) * past.load(state, name, port.color) / 100
        bandwidth = past.bandwidth_kbps(name, port.color) if past.has_bandwidth(name) else bandwidth
    elif port.name.startswith("Tunnel") and port.up:
        # A tunnel carries many times its default bandwidth.
        kbps = 1800
    return {
        "interface": port.name,
        "vpn_id": port.vpn,
        "admin_status": "Up" if port.enabled else "Down",
        "oper_status": "Up" if port.up else "Down",
        "tx_kbps": round(kbps),
        "rx_kbps": round(kbps / 3),
        "up_capacity_percentage": round(100 * kbps / bandwidth, 2),
        "down_capacity_percentage": round(100 * kbps / bandwidth / 3, 2),
        **dict.fromkeys(("bw_up", "bw_down"), round(bandwidth)),
        **dict.fromkeys(("tx_errors", "rx_drops", "tx_drops"), 0),
        "rx_errors": errors,
    }


def applications(past: Past, state: State, query: Query) -> Iterator[Weighted]:
    for name in filter(state.reports, _named(past, query, "vdevice_name")):
        yield from ((row | _reporter(past, name), 1) for row in _flows(past, state, name))


def _flows(past: Past, state: State, name: str) -> Iterator[Json]:
    edge, router = past.topology.edges[name], past.router(name)
    lan = next(iter(edge.lans.values()), None)
    if not router.app_visibility or lan is None:
        return
    for color in edge.colors:
        episode = state.loading(name, color)
        shares = (episode and episode.applications) or router.applications
        talkers = (episode and episode.talkers) or router.talkers or _usual_talkers(lan.address.ip)
        octets = past.bandwidth_kbps(name, color) * past.load(state, name, color) / 100 * 125 * PERIOD
        for application, share in shares.items():
            for talker, part in talkers.items():
                sent = round(octets * share * part / (sum(shares.values()) * sum(talkers.values()) or 1))
                flow = {"application": application, "family": "network-service", "source_ip": str(talker)}
                yield flow | {"vpn_id": lan.vpn, "octets": sent, "packets": sent // 900}


def _usual_talkers(gateway: IPv4Address) -> dict[IPv4Address, float]:
    return {gateway + 10: 4, gateway + 11: 3, gateway + 12: 3}

"""The statistics that edges report every ten minutes: tunnels, interfaces and applications."""

from collections.abc import Callable, Iterator
from ipaddress import IPv4Address

from wansleuth.lab.past import Past, State
from wansleuth.lab.query import Query, Weighted
from wansleuth.lab.topology import CLEAN_LATENCY, Tunnel
from wansleuth.lab.wire.envelope import Json

PERIOD = 600
KEPT_SECONDS = 30 * 86400
PROBES = 664
Source = Callable[[Past, State, str, Query], Iterator[Weighted]]


def reported(past: Past, source: Source, query: Query, now: float) -> Iterator[Weighted]:
    """Newest first. Where only a total is asked for, equal rows come as one."""
    topology, lag = past.topology, past.topology.scenario.statistics_lag_minutes * 60
    since, until = query.window(now, 86400)
    addresses = query.only("vdevice_name") or topology.by_system_ip
    names = [topology.by_system_ip[address] for address in addresses if address in topology.by_system_ip]
    last, first = int(min(until, now - lag) // PERIOD * PERIOD), int(max(since, now - KEPT_SECONDS))
    runs: list[tuple[State, list[int]]] = []
    for moment in range(last, first - 1, -PERIOD):
        state = past.at(moment)
        if runs and runs[-1][0] is state and query.aggregation and not query.aggregation.histogram:
            runs[-1][1].append(moment)
        else:
            runs.append((state, [moment]))
    for state, moments in runs:
        for name in (name for name in names if not state.offline(name)):
            stamp = {"entry_time": moments[0] * 1000, "statcycletime": int(moments[0] + lag) * 1000}
            stamp_of_edge = {"vdevice_name": str(topology.edges[name].system_ip), "host_name": name}
            for row, weight in source(past, state, name, query):
                yield {**row, **stamp, **stamp_of_edge}, weight * len(moments)


def tunnels(past: Past, state: State, name: str, query: Query) -> Iterator[Weighted]:
    topology = past.topology
    if not query.aggregation or query.names("name", "remote_system_ip", "remote_color") or name in state.touched:
        yield from ((_tunnel(past, tunnel), 1) for tunnel in state.tunnels(name))
        return
    peers = [peer for peer in state.touched if topology.are_peers(name, peer)]
    apart = list(state.tunnels(name, peers))
    yield from ((_tunnel(past, tunnel), 1) for tunnel in apart)
    for color in topology.edges[name].colors:
        if clean := state.sessions(name, color)[1] - sum(tunnel.color == color for tunnel in apart):
            yield _figures(Tunnel(name, "", color, CLEAN_LATENCY.get(color, 17.0))), clean


def _tunnel(past: Past, tunnel: Tunnel) -> Json:
    near, far = (str(past.topology.edges[name].system_ip) for name in (tunnel.sender, tunnel.receiver))
    ends = {"local_system_ip": near, "remote_system_ip": far, "remote_color": tunnel.color}
    return _figures(tunnel) | ends | {"name": f"{near}:{tunnel.color}-{far}:{tunnel.color}"}


def _figures(tunnel: Tunnel) -> Json:
    loss = float(tunnel.loss if tunnel.up else 100)
    return {
        "local_color": tunnel.color,
        "state": "Up" if tunnel.up else "Down",
        "loss_percentage": loss,
        "loss": round(PROBES * loss / 100),
        "total": PROBES,
        "latency": round(tunnel.latency) if tunnel.up else 0,
        "jitter": round(tunnel.jitter) if tunnel.up else 0,
    }


def interfaces(past: Past, state: State, name: str, query: Query) -> Iterator[Weighted]:
    edge = past.topology.edges[name]
    for color, port in edge.wan_interfaces().items():
        yield _interface(port, 0, past.load(state, name, color), past.bandwidth_kbps(name, color)), 1
    yield from ((_interface(port, lan.vpn, 2, 1e6), 1) for port, lan in edge.lans.items())


def _interface(port: str, vpn: int, percent: float, kbps: float) -> Json:
    return {
        "interface": port,
        "vpn_id": vpn,
        "tx_kbps": round(kbps * percent / 100),
        "rx_kbps": round(kbps * percent / 300),
        "up_capacity_percentage": round(percent, 2),
        "down_capacity_percentage": round(percent / 3, 2),
        **dict.fromkeys(("bw_up", "bw_down"), round(kbps)),
        **dict.fromkeys(("rx_errors", "tx_errors", "rx_drops", "tx_drops"), 0),
    }


def applications(past: Past, state: State, name: str, query: Query) -> Iterator[Weighted]:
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
                yield flow | {"vpn_id": lan.vpn, "octets": sent, "packets": sent // 900}, 1


def _usual_talkers(gateway: IPv4Address) -> dict[IPv4Address, float]:
    return {gateway + 10: 4, gateway + 11: 3, gateway + 12: 3}

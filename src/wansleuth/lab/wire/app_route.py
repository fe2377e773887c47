"""An edge's live figures for its tunnels: six polling intervals of ten minutes, and their means."""

from statistics import fmean

from wansleuth.lab.past import PERIOD, Past
from wansleuth.lab.topology import Tunnel
from wansleuth.lab.wire.envelope import Json
from wansleuth.lab.wire.statistics import PROBES

INTERVALS = 6


def app_route_statistics(past: Past, name: str, now: float) -> list[Json]:
    """The newest interval has the state of this instant, so that a scenario's change shows at once."""
    topology, rows = past.topology, []
    states = [past.at(now - index * PERIOD) for index in range(INTERVALS)]
    classes = list(enumerate(topology.scenario.sla_classes.values(), 1))
    for tunnel in states[0].tunnels(name):
        seen = {state: state.measured(state.links.tunnel(name, tunnel.receiver, tunnel.color)) for state in set(states)}
        figures = [_figures(seen[state]) for state in states]
        loss, latency, jitter = map(fmean, zip(*figures, strict=True))
        met = [str(index) for index, sla in classes if tunnel.up and tunnel.meets(sla)]
        shared = {
            "remote-system-ip": str(topology.edges[tunnel.receiver].system_ip),
            "src-ip": str(topology.wan_address(name, tunnel.color)),
            "local-color": tunnel.color,
            "remote-color": tunnel.color,
            "mean-loss": f"{loss:.3f}",
            "mean-latency": round(latency),
            "mean-jitter": round(jitter),
            "sla-class-index": ",".join(["0", *met]),
        }
        rows += [shared | _interval(index, *one) for index, one in enumerate(figures)]
    return rows


def _figures(tunnel: Tunnel) -> tuple[float, float, float]:
    return (tunnel.loss, tunnel.latency, tunnel.jitter) if tunnel.up else (100, 0, 0)


def _interval(index: int, loss: float, latency: float, jitter: float) -> Json:
    return {
        "index": str(index),
        "total-packets": str(PROBES),
        "loss": str(round(PROBES * loss / 100)),
        "average-latency": str(round(latency)),
        "average-jitter": str(round(jitter)),
    }

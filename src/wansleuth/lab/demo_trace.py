"""The finished trace that release 20.18 ships, between routers that are in no inventory."""

from functools import cache

from wansleuth.lab.scenario import Scenario
from wansleuth.lab.topology import Topology
from wansleuth.lab.traces import Trace, TraceTable

DEMO_ID = 16
RECORDED_AT = 1_750_000_000.0


@cache
def demo_trace() -> tuple[Trace, Topology]:
    edges = {
        f"demo{number}": {
            "site": number * 100,
            "system_ip": f"192.0.2.{number}",
            "colors": "lte",
            "lans": {"GigabitEthernet5": {"vpn": 1, "address": f"10.99.{number}.1/24"}},
        }
        for number in (5, 6)
    }
    ends = {"vpn": 1, "source": "10.99.5.20", "destination": "10.99.6.30"}
    traffic = {
        "dns": {**ends, "protocol": "udp", "port": 53, "app": "dns", "packets": 1, "size": 80, "flows": 1},
        "web": {**ends, "port": 443, "app": "https", "flows": 2},
    }
    topology = Topology(Scenario.model_validate({"release": "20.18", "edges": edges, "traffic": traffic}))
    body = {
        "source-site": "500",
        "vpn-id": "1",
        "duration": "10",
        "trace-name": "nwpi_demo_example1",
        "app-vis": "true",
    }
    trace = TraceTable(topology, lambda: RECORDED_AT, first_id=DEMO_ID).start(body, "admin")
    trace.clock = lambda: RECORDED_AT + 3600
    return trace, topology

"""A trace's event summary, one item for each application."""

from collections import Counter, defaultdict

from wansleuth.lab.traces import Trace
from wansleuth.lab.wire.envelope import Json
from wansleuth.lab.wire.flows import EVENTS, flow


def by_application(trace: Trace) -> list[Json]:
    flows: dict[str, list[tuple[Json, int]]] = defaultdict(list)
    for batch in trace.readable():
        record = flow(trace, batch)
        flows[record["app_name"]].append((record, len(batch.flow_ids)))
    return [_item(application, counted) for application, counted in flows.items()]


def _item(application: str, flows: list[tuple[Json, int]]) -> Json:
    impacted: Counter[str] = Counter()
    hops: dict[str, list[Json]] = defaultdict(list)
    for record, count in flows:
        for flag, event in EVENTS.items():
            if record[flag]:
                impacted[event] += count
                rows = (*record["upstream_hop_list"], *record["downstream_hop_list"])
                hops[event] += [_hop(row, count) for row in rows if row[flag]]
    return {
        "application": application,
        "totalFlowNum": str(sum(count for _, count in flows)),
        "eventList": list(impacted),
        "eventImpactedFlowNum": [{"event": event, "impactedFlowNum": str(count)} for event, count in impacted.items()],
        "eventHopStatistics": [{"event": event, "hopStatistics": found} for event, found in hops.items()],
    }


def _hop(row: Json, count: int) -> Json:
    def link(key: str) -> str:
        return "---&gt;".join(f"{row[f'{side}_{key}']}:{row[f'{side}_color']}" for side in ("local", "remote"))

    causes = (*row.get("local_drop_causes", ()), *row.get("remote_drop_causes", ()))
    return {
        "hop": link("system_ip"),
        "hopWithEdge": link("edge"),
        "eventNum": str(count),
        "dropCauses": [{"dropCause": cause["display_name"]} for cause in causes],
    }

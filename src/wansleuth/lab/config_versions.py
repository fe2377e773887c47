"""The Manager's store of each edge's configs, in the shape and with the noise of a real one's."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from uuid import NAMESPACE_URL, uuid5

from starlette.responses import JSONResponse, Response

from wansleuth.lab.query import Query
from wansleuth.lab.topology import Topology
from wansleuth.lab.wire.envelope import Json, error
from wansleuth.lab.wire.running_config import running_config

FIRST_SYNC_SECONDS_AGO = 30 * 86400
MOST_ROWS = 1000
# A push spells out defaults that the first sync left out.
DEFAULTS = {
    "system": (" overlay-id            1", " port-offset           0", " no on-demand enable"),
    " omp": ("  send-path-limit  4", "  ecmp-limit       4", "  timers", "   holdtime               300", "  exit"),
}
MORE_DEFAULTS = ("bfd app-route multiplier 6", "no ip source-route", "clock timezone UTC 0 0", "lldp run")


@dataclass(frozen=True)
class Version:
    """The text of a first sync is written only when it is asked for, since a large fabric has thousands."""

    edge: str
    system_ip: str
    at: float
    number: int = 0
    text: str = ""

    @property
    def id(self) -> str:
        return str(uuid5(NAMESPACE_URL, f"config/{self.edge}/{self.number}/{self.at}"))

    def row(self) -> Json:
        identity = {"entry_time": int(self.at * 1000), "config_id": self.id, "system_ip": self.system_ip}
        return identity | {"config_mode": "cli/ztp" if self.number else "cli", "device_type": "vedge"}


class ConfigVersions:
    def __init__(self, first: Topology, now: float) -> None:
        self._first = self._latest = first
        self._of: dict[str, list[Version]] = defaultdict(list)
        self._by_id: dict[str, Version] = {}
        for name, edge in first.edges.items():
            self._add(Version(name, str(edge.system_ip), now - FIRST_SYNC_SECONDS_AGO))

    def _add(self, version: Version) -> None:
        self._of[version.edge].append(version)
        self._by_id[version.id] = version

    def push(self, topology: Topology, now: float) -> list[str]:
        """Stores a version of each edge whose config differs, and gives their names."""
        changed = []
        before, self._latest = self._latest, topology
        for name in [*topology.scenario.edges, *(name for name in topology.edges if name not in before.edges)]:
            text = running_config(topology, name)
            if name not in changed and (name not in before.edges or text != running_config(before, name)):
                earlier = self._of[name]
                # Two pushes within a millisecond must keep their order.
                at = max(now, earlier[-1].at + 0.002) if earlier else now
                self._add(Version(name, str(topology.edges[name].system_ip), at, len(earlier), text))
                changed.append(name)
        return changed

    def answer(self, now: float, path: str, query: Mapping[str, str]) -> Response:
        if path == "diff/list":
            first, second = (self._by_id.get(query.get(key, "")) for key in ("config_id1", "config_id2"))
            if first is None or second is None:
                return error(400, "INVALID_QUERY", "There is no such configuration")
            return JSONResponse([{"config_1": self._text(first)}, {"config_2": self._text(second)}])
        if path:
            version = self._by_id.get(path)
            return JSONResponse({"data": [[version.row() | {"configuration": self._text(version)}] if version else []]})
        try:
            found = self._listed(now, query)
        except ValueError as problem:
            return error(400, "INVALID_QUERY", str(problem))
        newest_first = sorted(found, key=lambda version: -version.at)[:MOST_ROWS]
        return JSONResponse({"pageInfo": {"count": len(newest_first)}, "data": [one.row() for one in newest_first]})

    def _listed(self, now: float, query: Mapping[str, str]) -> list[Version]:
        """With a query, the device is ignored."""
        if "query" not in query:
            return self._of.get(self._latest.by_device_id.get(query.get("deviceId", ""), ""), [])
        since, _ = Query.model_validate_json(query["query"]).window(now, now)
        return [version for version in self._by_id.values() if version.at >= since]

    def _text(self, version: Version) -> str:
        lines = (version.text or running_config(self._first, version.edge)).splitlines()
        if not version.number:
            return "".join(f"  {line}\n" for line in lines) + " !\n!\n"
        spelled_out = [each for line in lines for each in (line, *DEFAULTS.get(line, ()))]
        return "config\n" + "".join(f"  {line}\n" for line in (*spelled_out, *MORE_DEFAULTS)) + " !\n!\n"

"""A Manager that serves configs and a CLI policy as text, for inputs that the lab cannot write."""

import json
from ipaddress import IPv4Interface
from pathlib import Path

from tests.policy import rig
from wansleuth.network.inventory import Edge, Inventory, Port
from wansleuth.network.trace import Scope
from wansleuth.vmanage.errors import ManagerError

CASES = Path(__file__).with_name("cases")


class TextFabric:
    """Each router has its own LANs, by OMP the other sites' LANs in its VPNs, and any further `routes` of the case."""

    def __init__(self, case, texts):
        self.case, self.texts = case, texts

    @classmethod
    def load(cls, name):
        [folder] = CASES.glob(f"{name}*")
        texts = {path.name: path.read_text() for path in folder.iterdir()}
        return cls(json.loads(texts["case.json"]), texts)

    def with_lines(self, after, *lines, file="north.cfg"):
        assert f"{after}\n" in self.texts[file]
        return TextFabric(
            self.case, self.texts | {file: self.texts[file].replace(f"{after}\n", "\n".join([after, *lines, ""]), 1)}
        )

    def predictor(self):
        predictor = rig.predictor_of(None, self)
        predictor._locator = self
        return predictor

    async def predict(
        self, destination="10.90.0.50", port=22, protocol="tcp", source="10.11.0.20", site="11", vpn="10"
    ):
        return await self.predictor().predict(Scope(site, vpn, source, destination, port, protocol))

    async def inventory(self):
        edges = [Edge(one["name"], one["ip"], str(one["site"]), uuid=one["name"]) for one in self.case["routers"]]
        return Inventory(edges, [port for router in self.case["routers"] for port in self._ports(router)])

    def _ports(self, router):
        name = vpn = None
        for words in map(str.split, self.texts[router["config"]].splitlines()):
            if words[:1] == ["interface"]:
                name, vpn = words[1], None
            elif words[:2] == ["vrf", "forwarding"]:
                vpn = words[2]
            elif words[:2] == ["ip", "address"] and vpn and vpn.isdecimal():
                yield Port(router["ip"], name, vpn, words[2], str(IPv4Interface(f"{words[2]}/{words[3]}").network))

    def _routes(self, router):
        own = list(self._ports(router))
        rows = [(port.vpn, port.prefix, "direct", port.name, "0.0.0.0") for port in own]
        given = {tuple(row[:2]) for row in router.get("routes", [])}
        for other in (other for other in self.case["routers"] if other["site"] != router["site"]):
            heard = (port for port in self._ports(other) if port.vpn in {one.vpn for one in own})
            rows += [(port.vpn, port.prefix, "rt-ext:omp", "Sdwan-system-intf", other["ip"]) for port in heard]
        keys = ("routing-instance-name", "route-destination-prefix", "route-source-protocol")
        keys += ("next-hop-outgoing-interface", "next-hop-next-hop-address")
        rows = [row for row in rows if row[:2] not in given] + router.get("routes", [])
        return [dict(zip(keys, row, strict=True)) for row in rows]

    async def get(self, path, params=None):
        case, routers = self.case, self.case["routers"]
        if any(refused in path for refused in case.get("refuse", ())):
            raise ManagerError("forbidden", "HTTP 403", status=403)
        policy = {"isPolicyActivated": True, "policyDefinition": self.texts.get(case.get("cli_policy"))}
        owner, group = case.get("managed_by", "Unmanaged"), case.get("policy_group", "")
        replies = {
            "/template/policy/vsmart": {"data": [policy] if "cli_policy" in case else []},
            "/system/device/vedges": {"data": [{"uuid": one["name"], "managed-by": owner} for one in routers]},
            "/health/devices": {"devices": [{"uuid": one["name"], "policyGroupName": group} for one in routers]},
        }
        for router in routers:
            replies[f"/template/config/running/{router['name']}"] = {"config": self.texts[router["config"]]}
            if (params or {}).get("deviceId") == router["ip"]:
                replies["/device/ip/ipRoutes"] = {"data": self._routes(router)}
        if path not in replies:
            raise ManagerError("missing", "HTTP 404", status=404)
        return replies[path]

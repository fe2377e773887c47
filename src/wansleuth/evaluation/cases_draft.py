"""A scenario while it is being drawn, with the places in it where a fault or some noise can go."""

from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv4Network
from random import Random
from typing import Any, Literal

from wansleuth.lab.journey import Direction

Document = dict[str, Any]
Layout = Literal["mesh", "hub", "internet"]

UNUSED_PORTS = (23, 69, 79, 135, 161, 513, 6667)
UNUSED_PREFIXES = ("192.0.2.0/25", "192.0.2.128/25", "198.18.0.0/16")
ACL_NAMES = ("ACL_{}", "{}_FILTER", "acl-{}-v2", "{}-Guard", "SEC_{}_2024")
POLICY_WORDS = ("USERS", "CAMPUS", "PCI", "Legacy", "OT", "APPS", "Vendor", "BASE", "retail", "Plant")
# Rules that let the traffic through sit at or after this number, and injected ones before it.
LATE_SEQUENCE = 300


@dataclass(frozen=True)
class End:
    """The client's or the server's side. A server on the internet has no edges of its own."""

    address: IPv4Address
    subnet: IPv4Network
    edges: tuple[str, ...] = ()
    interface: str = ""
    router: IPv4Address | None = None


@dataclass
class Draft:
    dice: Random
    document: Document
    layout: Layout
    vpn: int
    vpn_list: str
    client: End
    server: End
    bystanders: list[End]
    path: list[str]
    colors: dict[Direction, str]
    names: set[str] = field(default_factory=set)

    def chance(self, share: float) -> bool:
        return self.dice.random() < share

    def edge(self, name: str) -> Document:
        edge: Document = self.document["edges"][name]
        return edge

    def part(self, key: str) -> Document:
        part: Document = self.document.setdefault(key, {})
        return part

    def host(self, address: IPv4Address) -> Document:
        host: Document = self.part("hosts").setdefault(str(address), {})
        return host

    def name(self, *patterns: str) -> str:
        """A name that nothing else in the scenario has."""
        name = self.dice.choice(patterns).format(self.dice.choice(POLICY_WORDS))
        while name in self.names:
            name += str(self.dice.randrange(10))
        self.names.add(name)
        return name

    def direction(self) -> Direction:
        return "downstream" if self.chance(0.4) else "upstream"

    def travelled(self, direction: Direction) -> list[str]:
        return self.path if direction == "upstream" else self.path[::-1]

    def ends(self, direction: Direction) -> tuple[End, End]:
        return (self.client, self.server) if direction == "upstream" else (self.server, self.client)

    def link(self, direction: Direction) -> tuple[str, str]:
        """The sender and the receiver of one of the path's tunnels."""
        edges = self.travelled(direction)
        index = self.dice.randrange(len(edges) - 1)
        return edges[index], edges[index + 1]

    def impair(self, sender: str, receiver: str, **condition: object) -> None:
        links = self.part("links")
        links[f"link{len(links)}"] = {"sender": sender, "receiver": receiver, "both_ways": False, **condition}

    def match(self, direction: Direction, stream: Document | None = None, *, plain: bool = False) -> Document:
        """Lines that match the traffic asked about, or with `stream` only that port of it."""
        sender, receiver = self.ends(direction)
        lines: Document = {"destination": [str(receiver.subnet)]}
        if self.chance(0.7):
            lines["source"] = [str(sender.subnet.supernet(self.dice.choice((0, 0, 1, 4))))]
        if not plain and self.chance(0.3):
            lines["destination"].insert(0, self.dice.choice(UNUSED_PREFIXES))
            lines["destination_list"] = self.name("{}_NETS", "PFX-{}")
        if stream:
            port = stream["port"]
            forms = [[port], [f"{port - 1}-{port}"]] + ([] if plain else [[self.dice.choice(UNUSED_PORTS), port]])
            lines["destination_port" if direction == "upstream" else "source_port"] = self.dice.choice(forms)
            if plain or self.chance(0.6):
                lines["protocol"] = stream["protocol"]
        return lines

    def insert(self, policy: Document, rule: Document) -> str:
        """Put a rule ahead of every rule that lets the traffic through, and return its sequence."""
        number = self.dice.choice(
            [n for n in (*range(1, 100, 10), *range(10, 200, 10)) if n not in policy["sequences"]]
        )
        policy["sequences"][number] = rule
        return str(number)

    def _with_decoys(self, **policy: object) -> Document:
        """Rules that drop, and that the traffic only nearly matches."""
        document: Document = {"sequences": {}, **policy}
        for _ in range(self.dice.randrange(4)):
            by_port = {"protocol": "tcp", "destination_port": self.dice.choice(UNUSED_PORTS)}
            by_source = {"source": self.dice.choice(UNUSED_PREFIXES)}
            near = {"destination": str(self.dice.choice((self.client, self.server)).subnet)}
            self.insert(document, {**self.dice.choice((by_port, by_source)), **near, "action": "drop"})
        return document

    def new_acl(self, edge: str) -> str:
        name = self.name(*ACL_NAMES)
        self.edge(edge).setdefault("acls", {})[name] = self._with_decoys(classic=self.chance(0.15))
        return name

    def acl(self, edge: str, interface: str, side: str) -> tuple[str, Document]:
        """The ACL bound there. Like the three methods below, it makes a harmless one if there is none."""
        lan = self.edge(edge)["lans"][interface]
        if f"acl_{side}" not in lan:
            lan[f"acl_{side}"] = self.new_acl(edge)
        return lan[f"acl_{side}"], self.edge(edge)["acls"][lan[f"acl_{side}"]]

    def firewall(self, edge: str) -> Document:
        if "firewall" not in self.edge(edge):
            firewall = self._with_decoys(name=self.name("FW_{}", "{}-ngfw", "ZBF_{}"), vpns=[self.vpn])
            firewall["sequences"][LATE_SEQUENCE + 1] = {"source": str(self.client.subnet), "action": "inspect"}
            self.edge(edge)["firewall"] = firewall
        found: Document = self.edge(edge)["firewall"]
        return found

    def _scope(self, edge: str) -> Document:
        return {"sites": [self.edge(edge)["site"]], "vpns": [self.vpn], "vpn_list": self.vpn_list}

    def data_policy(self, edge: str, origin: str) -> tuple[str, Document]:
        scope, policies = self._scope(edge) | {"direction": origin}, self.part("data_policies")
        name = next((name for name, policy in policies.items() if scope.items() <= policy.items()), None)
        if name is None:
            name = self.name("DP_{}", "{}-data", "{}_Traffic_Rules")
            policies[name] = self._with_decoys(**scope)
        return name, policies[name]

    def app_route_policy(self, edge: str) -> tuple[str, Document]:
        scope, policies = self._scope(edge), self.part("app_route_policies")
        name = next((name for name, policy in policies.items() if scope.items() <= policy.items()), None)
        if name is None:
            name = self.name("AAR_{}", "{}-approute", "{}_SLA")
            policies[name] = {**scope, "sequences": {}}
            self.insert(policies[name], {"dscp": 34, "sla": self.sla_class(), "otherwise": "strict"})
        return name, policies[name]

    def sla_class(self) -> str:
        """A class that every clean tunnel meets."""
        name = self.name("SLA_{}", "{}-Realtime", "{}_Critical")
        self.part("sla_classes")[name] = {"loss": 1, "latency": self.dice.choice((50, 60)), "jitter": 20}
        return name

"""Injects each kind of fault into a draft's configuration, and says what was injected."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from wansleuth.evaluation.cases_draft import LATE_SEQUENCE, Document, Draft
from wansleuth.evaluation.cases_traffic import DOMAINS
from wansleuth.lab.journey import Direction
from wansleuth.lab.rules import CentralPolicy

UNLISTED_CAUSES = {"Ipv4Martian": 601, "BadIpChecksum": 602, "Ipv4UrpfStrictFailed": 603, "EsfDepthExceeded": 604}


@dataclass(frozen=True)
class Fault:
    """What was injected. A field that is None does not apply or cannot be read, and is not scored."""

    kind: str
    device: str
    policy: str | None = None
    sequence: str | None = None
    direction: Direction | None = None
    interface: str | None = None
    color: str | None = None
    port: int = 0
    other_devices: tuple[str, ...] = ()
    """Just as right as `device`: the other router of a loop, or of a link that is slow both ways."""
    other_policy_names: tuple[str, ...] = ()
    looks_like: str | None = None
    """The kind that the flow summary shows, where only packet detail proves the real one."""


Injector = Callable[[Draft, Document, bool], Fault]
"""Takes the draft, the stream to harm, and whether the harm must be kept to that stream's port."""


def _block(draft: Draft, policy: Document, direction: Direction, stream: Document, narrow: bool) -> str:
    """Make a policy drop the stream, by a new sequence or by its default action."""
    if not narrow and draft.chance(0.3):
        policy["sequences"] = {number: rule for number, rule in policy["sequences"].items() if number < LATE_SEQUENCE}
        policy["default"] = "drop"
        return "default"
    match = draft.match(direction, stream if narrow or draft.chance(0.5) else None, plain=policy.get("classic", False))
    return draft.insert(policy, match | {"action": "drop"})


def _central(draft: Draft, fault: Fault) -> Fault:
    on_the_edge = CentralPolicy(sites=[], vpns=[], vpn_list=draft.vpn_list).device_name(fault.policy or "")
    return replace(fault, other_policy_names=(on_the_edge,))


def acl_drop(draft: Draft, stream: Document, narrow: bool) -> Fault:
    direction = draft.direction()
    (sender, receiver), edges = draft.ends(direction), draft.travelled(direction)
    places = [(sender, edges[0], "in"), (receiver, edges[-1], "out")]
    end, edge, side = draft.dice.choice([place for place in places if place[0].edges])
    name, acl = draft.acl(edge, end.interface, side)
    hidden = (side, direction) == ("out", "upstream") and not acl["classic"] and draft.chance(0.6)
    hidden = draft.document["summary_hides_acl_out"] = hidden and stream["protocol"] == "tcp"
    sequence = _block(draft, acl, direction, stream, narrow)
    return Fault("acl_drop", edge, name, sequence, direction, end.interface, looks_like="no_reply" if hidden else None)


def data_policy_drop(draft: Draft, stream: Document, narrow: bool) -> Fault:
    direction = "upstream" if draft.layout == "internet" else draft.direction()
    edges = draft.travelled(direction)
    edge = draft.dice.choice(edges)
    name, policy = draft.data_policy(edge, "service" if edge == edges[0] else "tunnel")
    if draft.layout == "internet" and draft.chance(0.5):
        draft.edge(edge)["sig_up"] = False
        sequence = draft.insert(policy, draft.match(direction, stream) | {"action": "sig"})
    else:
        # A hub's policy sees both directions, so its default action could not be kept to one.
        sequence = _block(draft, policy, direction, stream, narrow or edge in edges[1:-1])
    return _central(draft, Fault("data_policy_drop", edge, name, sequence, direction))


def _miss_sla(draft: Draft, kind: str, stream: Document | None, otherwise: str, metric: Document) -> Fault:
    direction = draft.direction()
    sender, receiver = draft.link(direction)
    draft.impair(sender, receiver, **metric)
    name, policy = draft.app_route_policy(sender)
    colors = draft.edge(sender)["colors"]
    rule = {"sla": draft.sla_class(), "preferred_color": colors[0], "otherwise": otherwise}
    if otherwise == "any" and len(colors) > 1 and draft.chance(0.4):
        rule["backup_color"] = colors[1]
    return _central(
        draft, Fault(kind, sender, name, draft.insert(policy, draft.match(direction, stream) | rule), direction)
    )


def sla_strict_drop(draft: Draft, stream: Document, narrow: bool) -> Fault:
    # Loss would be a second fault for any flow that the strict rule does not match.
    lossy = not narrow and draft.chance(0.5)
    metric = {"loss": draft.dice.randint(2, 4)} if lossy else {"latency": draft.dice.randint(70, 110)}
    fault = _miss_sla(draft, "sla_strict_drop", None if lossy else stream, "strict", metric)
    return replace(fault, looks_like="data_policy_drop")


def sla_violation(draft: Draft, stream: Document, narrow: bool) -> Fault:
    jittery = not narrow and draft.chance(0.3)
    metric = {"jitter": draft.dice.randint(25, 45)} if jittery else {"latency": draft.dice.randint(70, 110)}
    otherwise = draft.dice.choice(("any", "any", "fallback"))
    return _miss_sla(draft, "sla_violation", None if jittery else stream, otherwise, metric)


def firewall_drop(draft: Draft, stream: Document, narrow: bool) -> Fault:
    edge = draft.dice.choice(draft.path)
    firewall = draft.firewall(edge)
    if not narrow and draft.chance(0.15) and edge in (*draft.client.edges, *draft.server.edges):
        # Its LANs are put into a zone that has no pair with any other.
        for lan in draft.edge(edge)["lans"].values():
            lan["zone"] = "NEW_LANS"
        return Fault("firewall_drop", edge, direction="upstream")
    return Fault(
        "firewall_drop", edge, firewall["name"], _block(draft, firewall, "upstream", stream, narrow), "upstream"
    )


def firewall_state_drop(draft: Draft, stream: Document, narrow: bool) -> Fault:
    first, second = draft.server.edges
    draft.edge(second)["firewall"] = draft.firewall(first)
    draft.host(draft.server.address)["gateway"] = second
    return Fault("firewall_state_drop", second, direction="downstream")


def security_block(draft: Draft, stream: Document, narrow: bool) -> Fault:
    edge, stream["domain"] = draft.dice.choice(draft.path), draft.dice.choice(DOMAINS)
    draft.firewall(edge)["inspection"] = {"profile": draft.name("URLF_{}"), "blocked_domains": [stream["domain"]]}
    return Fault("security_block", edge, direction="upstream")


def no_route(draft: Draft, stream: Document, narrow: bool) -> Fault:
    direction = draft.direction()
    (_, target), (edge, _) = draft.ends(direction), draft.link(direction)
    how = draft.dice.choice(("filtered", "filtered", "discarded", "withheld"))
    if how == "filtered":
        draft.edge(edge)["filtered_routes"] = [str(target.subnet)]
    elif how == "discarded":
        draft.edge(edge)["routes"].append({"vpn": draft.vpn, "prefix": f"{target.address}/32", "via": "discard"})
    else:
        edge = draft.travelled(direction)[0]
        for owner in map(draft.edge, target.edges):
            (owner["routes"][0] if target.router else owner["lans"][target.interface])["advertised"] = False
    return Fault("no_route", edge, direction=direction)


def tunnel_down(draft: Draft, stream: Document, narrow: bool) -> Fault:
    sender, receiver = draft.link("upstream")
    for peer in draft.server.edges if receiver in draft.server.edges else (receiver,):
        draft.impair(sender, peer, up=False)
    return Fault("tunnel_down", sender, direction="upstream")


def routing_loop(draft: Draft, stream: Document, narrow: bool) -> Fault:
    direction = draft.direction()
    edge, (_, target) = draft.travelled(direction)[-1], draft.ends(direction)
    partner = draft.path[1] if draft.layout == "hub" else draft.bystanders[0].edges[0]
    draft.edge(edge)["routes"].append({"vpn": draft.vpn, "prefix": f"{target.address}/32", "via": partner})
    return Fault("routing_loop", edge, direction=direction, other_devices=(partner,))


def next_hop_unresolved(draft: Draft, stream: Document, narrow: bool) -> Fault:
    direction: Direction = "downstream" if draft.client.router and draft.chance(0.5) else "upstream"
    _, target = draft.ends(direction)
    draft.host(target.router or target.address)["answers_arp"] = False
    return Fault("next_hop_unresolved", draft.travelled(direction)[-1], direction=direction)


def nat_failure(draft: Draft, stream: Document, narrow: bool) -> Fault:
    draft.edge(draft.path[0])["nat_exhausted"] = True
    return Fault("nat_failure", draft.path[0], direction="upstream")


def _on_link(draft: Draft, kind: str, **condition: object) -> tuple[Fault, str]:
    direction = draft.direction()
    sender, receiver = draft.link(direction)
    draft.impair(sender, receiver, color=draft.colors[direction], **condition)
    return Fault(kind, sender, direction=direction, color=draft.colors[direction]), receiver


def mtu_drop(draft: Draft, stream: Document, narrow: bool) -> Fault:
    stream["size"] = 1400
    return _on_link(draft, "mtu_drop", mtu=draft.dice.choice((1200, 1300, 1360)))[0]


def qos_drop(draft: Draft, stream: Document, narrow: bool) -> Fault:
    direction = draft.direction()
    (edge, _), color = draft.link(direction), draft.colors[direction]
    discipline = draft.dice.choice(("tail", "tail", "wred", "policer"))
    load = draft.dice.randint(107 if discipline == "policer" else 103, 140)
    draft.edge(edge)["shapers"] = {color: {"rate_mbps": 100, "load_mbps": load, "discipline": discipline}}
    # A hub sends both directions through the one queue.
    both = edge in draft.path[1:-1] and len(set(draft.colors.values())) == 1
    return Fault("qos_drop", edge, direction=None if both else direction, color=color)


def ipsec_drop(draft: Draft, stream: Document, narrow: bool) -> Fault:
    fault, receiver = _on_link(draft, "ipsec_drop", replayed=draft.dice.randint(6, 30))
    return replace(fault, device=receiver, color=None)


def other_drop(draft: Draft, stream: Document, narrow: bool) -> Fault:
    direction, edge = draft.direction(), draft.dice.choice(draft.path)
    cause, code = draft.dice.choice(list(UNLISTED_CAUSES.items()))
    percent = 100 if narrow else draft.dice.choice((100, 100, 15, 40))
    discard = {**draft.match(direction, stream, plain=True), "cause": cause, "code": code, "percent": percent}
    draft.edge(edge).setdefault("discards", []).append(discard)
    return Fault("other_drop", edge, direction=direction)


def wan_loss(draft: Draft, stream: Document, narrow: bool) -> Fault:
    loss = draft.dice.choice((2, 3, 6, 8, 12, 25))
    if not narrow and draft.chance(0.25):
        missed = _miss_sla(draft, "wan_loss", None, "any", {"loss": loss})
        return Fault("wan_loss", missed.device, direction=missed.direction)
    return _on_link(draft, "wan_loss", loss=loss)[0]


def high_latency(draft: Draft, stream: Document, narrow: bool) -> Fault:
    both = len(set(draft.colors.values())) == 1 and draft.chance(0.6)
    fault, receiver = _on_link(draft, "high_latency", latency=draft.dice.randint(160, 600), both_ways=both)
    return replace(fault, direction=None, other_devices=(receiver,)) if both else fault


def connection_reset(draft: Draft, stream: Document, narrow: bool) -> Fault:
    draft.host(draft.server.address)["closed_ports"] = [stream["port"]]
    return Fault("connection_reset", draft.path[-1])


def no_reply(draft: Draft, stream: Document, narrow: bool) -> Fault:
    host = draft.host(draft.server.address)
    host["silent"] = not narrow and draft.chance(0.5)
    host.setdefault("silent_ports", []).append(stream["port"])
    return Fault("no_reply", draft.path[-1])


INJECTORS: dict[str, Injector] = {
    injector.__name__: injector
    for injector in (
        *(acl_drop, data_policy_drop, sla_strict_drop, firewall_drop, firewall_state_drop, security_block, no_route),
        *(tunnel_down, routing_loop, next_hop_unresolved, nat_failure, mtu_drop, qos_drop, ipsec_drop, other_drop),
        *(wan_loss, sla_violation, high_latency, connection_reset, no_reply),
    )
}

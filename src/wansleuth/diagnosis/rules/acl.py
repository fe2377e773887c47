"""ACL drops: which list, bound where, and which sequence."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from wansleuth.diagnosis import fate
from wansleuth.diagnosis.drops import Drop
from wansleuth.diagnosis.finding import Finding
from wansleuth.diagnosis.traced import Traced, sequence_name
from wansleuth.network.edge_policy import Binding
from wansleuth.network.flow import DIRECTIONS, Direction, End, opposite
from wansleuth.network.inventory import full_interface, within
from wansleuth.network.policy import DEFAULT, Match, Sequence, Side
from wansleuth.policy.matching import candidates
from wansleuth.policy.notation import condition_text

_SIDES: tuple[Side, ...] = ("in", "out")


@dataclass(frozen=True)
class _Suspect:
    """A bound ACL, with the sequences that may be the first to match the flow."""

    binding: Binding
    candidates: list[Sequence]

    @property
    def dropping(self) -> list[Sequence]:
        return [sequence for sequence in self.candidates if sequence.drops]

    @property
    def surely_drops(self) -> bool:
        return bool(self.candidates) and self.dropping == self.candidates


def acl_drops(traced: Traced) -> Iterator[Finding]:
    for drop in traced.dropped("acl_drop"):
        yield traced.report(drop) if drop.variant == "implicit" else _identified(traced, drop)


def unseen_acl_drops(traced: Traced) -> Iterator[Finding]:
    """A real ACL drop showed as a silent server and nothing more, so without packet detail the config must tell."""
    flow = traced.flow
    unconfirmed = not traced.worked or (fate.one_way(flow) and not flow.downstream)
    # An unknown cause right after an ACL may be the ACL's.
    explained = any(drop.cause and not (drop.kind == "other_drop" and "ACL" in drop.evidence) for drop in traced.drops)
    if explained or fate.too_young(flow) or not unconfirmed:
        return
    for direction in DIRECTIONS if fate.expects_answer(flow) or flow.downstream else DIRECTIONS[:1]:
        routers = flow.routers(direction) or ([] if traced.snapshots else flow.routers("upstream")[::-1])
        for router in routers:
            if any(snapshot.feature("TRANSMIT") for snapshot in traced.at(router, direction)):
                continue
            crossed = _crossed(traced, router, direction)
            for suspect in _suspects(traced, router, direction):
                if suspect.surely_drops and suspect.binding.interface in crossed[suspect.binding.side]:
                    evidence = "SERVER_NO_RESPONSE" if flow.flagged("server_no_response") else ""
                    named = _naming(suspect, None)
                    named["facts"]["inferred"] = "config"
                    yield traced.finding("acl_drop", router, direction, evidence, fatal=True, proven=False, **named)
                    return


def _identified(traced: Traced, drop: Drop) -> Finding:
    feature = drop.snapshot.last("ACL") if drop.snapshot else None
    side: Side | None = None
    interface = name = sequence = None
    if feature and drop.snapshot:
        side = "out" if feature.named("OUT") or feature.named("OUTPUT") else "in"
        given = feature.get("interface") or drop.snapshot.value(f"{side}put", "DROP", "REPORT")
        interface = full_interface(given) if given else None
        name, sequence = traced.policy(feature, "acl")
    crossed = _crossed(traced, drop.router, drop.direction)
    classic = drop.variant == "classic"
    suspects = _suspects(traced, drop.router, drop.direction)
    bound = [one for one in suspects if one.binding.classic == classic and side in (None, one.binding.side)]
    # What the detail calls a name may be something else, and then the config knows better.
    bound = [suspect for suspect in bound if suspect.binding.acl == name] or bound
    if side and not interface and len(crossed[side]) == 1:
        [interface] = crossed[side]
    if there := [suspect for suspect in bound if suspect.binding.interface == interface]:
        return traced.report(drop, **_naming(there[0], sequence if traced.opened else None))
    guilty = [suspect for suspect in bound if suspect.dropping]
    on_path = [suspect for suspect in guilty if suspect.binding.interface in crossed[suspect.binding.side]]
    # A router that dropped a packet may not say by which interface it would have left.
    guilty = on_path or [suspect for suspect in guilty if not crossed[suspect.binding.side]]
    guilty = [suspect for suspect in guilty if suspect.surely_drops] or guilty
    if guilty and len({(suspect.binding.acl, suspect.binding.side) for suspect in guilty}) == 1:
        named = _naming(guilty[0], None) | ({"interface": None} if len(guilty) > 1 else {})
        return traced.report(drop, proven=name == named["policy"], **named)
    matched = [policy for policy in traced.flow.policies if "acl" in policy.kind.split("_") and policy.sequence]
    if not name and not classic and len(matched) == 1 and drop.router.system_ip not in traced.evidence.policies:
        return traced.report(drop, proven=False, policy=matched[0].name, sequence=sequence_name(matched[0].sequence))
    facts = {"side": side or "", "suspects": ", ".join(dict.fromkeys(suspect.binding.acl for suspect in guilty))}
    return traced.report(drop, interface=interface, policy=name, sequence=sequence if name else None, facts=facts)


def _naming(suspect: _Suspect, told: str | None) -> dict[str, Any]:
    """The router's own word on the sequence wins, where the config has such a sequence."""
    dropping = suspect.dropping
    sequence = next((one for one in dropping if one.number == told), dropping[0] if len(dropping) == 1 else None)
    facts: dict[str, str] = {"side": suspect.binding.side}
    if sequence and sequence.number != DEFAULT:
        facts |= _conditions(sequence)
    return {
        "variant": "classic" if suspect.binding.classic else "",
        "interface": suspect.binding.interface,
        "policy": suspect.binding.acl,
        "sequence": sequence.number if sequence else None,
        "facts": facts,
    }


def _conditions(sequence: Sequence) -> dict[str, str]:
    match = sequence.condition
    plain = isinstance(match, Match) and match == Match(match.sources, match.destinations)
    return {"match": condition_text(match), **({"every_port": "yes"} if plain else {})}


def _suspects(traced: Traced, router: End, direction: Direction) -> list[_Suspect]:
    policy, packet = traced.config(router), traced.packet(direction)
    if policy is None or packet is None:
        return []
    ports = traced.evidence.inventory.ports_of(router.system_ip)
    elsewhere = {port.name for port in ports if traced.flow.vpn not in (None, port.vpn)}
    return [
        _Suspect(binding, candidates(acl, packet))
        for binding in policy.bindings
        if binding.interface not in elsewhere and (acl := policy.acl(binding))
    ]


def _crossed(traced: Traced, router: End, direction: Direction) -> dict[Side, set[str]]:
    """The interfaces by which the flow enters and leaves the router, as far as anything says."""
    flow = traced.flow
    hosts = (flow.source, flow.destination) if direction == "upstream" else (flow.destination, flow.source)
    ports = [port for port in traced.evidence.inventory.ports_of(router.system_ip) if flow.vpn in (None, port.vpn)]
    crossed: dict[Side, set[str]] = {}
    for side, way, host in zip(_SIDES, (opposite(direction), direction), hosts, strict=True):
        exit = flow.exit(router.system_ip, way)
        names = {exit.interface} if exit and exit.interface else set()
        crossed[side] = names or {port.name for port in ports if port.prefix and within(host, port.prefix)}
    first = flow.upstream[0].local if flow.upstream else None
    if first and first.system_ip == router.system_ip and first.lan_interface:
        crossed["in" if direction == "upstream" else "out"] = {first.lan_interface}
    last = flow.upstream[-1].ends[-1:] if len(flow.upstream) > 1 else []
    if last and last[0].system_ip == router.system_ip and last[0].lan_interface:
        crossed["out" if direction == "upstream" else "in"].add(last[0].lan_interface)
    return crossed

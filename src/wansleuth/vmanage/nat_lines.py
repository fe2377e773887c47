"""NAT inside a service VPN: the pools that a data policy can name, and the translations that are not followed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Address

from wansleuth.network.edge_policy import Translation
from wansleuth.network.inventory import network
from wansleuth.network.spans import Spans, addresses, spans
from wansleuth.vmanage.config_tree import Node

_POOL = re.compile(r"ip nat pool natpool(\d+) ([\d.]+) ([\d.]+) .*")
# This does nothing until a data policy says `nat pool`, so the policy's sequence answers for it.
_BY_DATA_POLICY = re.compile(r"ip nat (inside|outside) source list global-list pool natpool(\d+) vrf (\S+)( .*)?")
_STATIC = re.compile(r"ip nat (inside|outside) source static( network| tcp| udp)? .*")


def read_pools(root: Node) -> dict[tuple[str, str], Spans]:
    """The pools that translate the sources of a LAN, by VPN and number."""
    ranges: dict[str, Spans] = {}
    for line in root.under("ip nat pool"):
        with suppress(ValueError):
            if pool := _POOL.fullmatch(line.line):
                ranges[pool[1]] = spans([(int(IPv4Address(pool[2])), int(IPv4Address(pool[3])))])
    uses = filter(None, (_BY_DATA_POLICY.fullmatch(line.line) for line in root.under("ip nat inside")))
    return {(use[3], use[2]): ranges[use[2]] for use in uses if ranges.get(use[2])}


def read_translations(root: Node) -> Iterator[Translation]:
    """Lines with no VRF, or with an egress interface, are for the way to the internet."""
    for line in root.under("ip nat inside", "ip nat outside"):
        words = line.words
        towards_the_internet = "vrf" not in words[:-1] or "egress-interface" in words or "interface" in words
        if towards_the_internet or _BY_DATA_POLICY.fullmatch(line.line):
            continue
        static = _STATIC.fullmatch(line.line)
        hosts = [word for word in words if "." in word and network(word)]
        touched = addresses(hosts) if static and static[2] != " network" else ()
        yield Translation(words[words.index("vrf") + 1], " ".join(words[:4]), touched)

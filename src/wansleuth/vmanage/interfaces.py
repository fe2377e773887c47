"""A router's interfaces as types, and the Manager's list of SIG and SSE tunnels."""

import re

from wansleuth.network.interface import Interface, SigTunnel, role_of
from wansleuth.network.inventory import network
from wansleuth.vmanage import wire
from wansleuth.vmanage.listing import Listing, Shape, cut_short
from wansleuth.vmanage.wire import Json

# IOS XE's words, and then vEdge's.
_ENABLED = {"if-state-up": True, "if-state-down": False, "up": True, "down": False}
_UP = {
    "if-oper-state-ready": True,
    "if-oper-state-no-pass": False,
    "if-oper-state-lower-layer-down": False,
    "if-oper-state-not-present": False,
    "up": True,
    "down": False,
}
# A tunnel or a subinterface has none.
_DUPLEXES = ("", "full", "half", "auto", "full-duplex", "half-duplex", "auto-duplex", "unknown-duplex")
_INTERFACE = Shape(
    texts=("ifname", "vpn-id"),
    numbers=("speed-mbps",),
    words={"if-admin-status": _ENABLED, "if-oper-status": _UP, "negotiated-duplex-mode|duplex": _DUPLEXES},
    optional=("speed-mbps",),
)
_SIG_STATES = ("device-state", "sig-state")
_SIG_TUNNEL = Shape(
    texts=("vdevice-host-name|vdevice-name",),
    words=dict.fromkeys(_SIG_STATES, ("up", "down")),
    # The provider's side has no state where the Manager does not ask the provider.
    optional=("sig-state",),
)
_NEGOTIATED_SPEED = re.compile(r"speed-([\d.]+)([mg])b")


def read_interfaces(reply: object) -> Listing[Interface]:
    """An interface with an IPv6 address too is listed once for each. The router's internal ones are left out."""
    found: dict[tuple[str, str], Interface] = {}
    rows = [row for row in wire.rows(reply) if role_of(wire.text(row.get("ifname")), _vpn(row)) != "internal"]
    for interface in map(_interface, rows):
        key = interface.edge, interface.name
        if interface.name and (key not in found or not found[key].address):
            found[key] = interface
    # A port that is shut down may be in any state.
    enabled = (row for row in rows if _ENABLED.get(wire.text(row.get("if-admin-status")).lower()) is not False)
    return Listing(list(found.values()), not cut_short(reply), _INTERFACE.doubts(enabled))


def _vpn(row: Json) -> str:
    return wire.identifier(row.get("vpn-id"))


def _interface(row: Json) -> Interface:
    state = wire.text(row.get("if-oper-status"))
    address, prefix = _address(row)
    return Interface(
        edge=wire.text(row.get("vdevice-name")),
        name=wire.text(row.get("ifname")),
        vpn=_vpn(row),
        enabled=_ENABLED.get(wire.text(row.get("if-admin-status")).lower()),
        up=_UP.get(state.lower()),
        state=state,
        address=address,
        prefix=prefix,
        description=wire.text(row.get("description") or row.get("desc")),
        speed_mbps=_speed(row),
        duplex=wire.text(row.get("negotiated-duplex-mode") or row.get("duplex")).lower().removesuffix("-duplex"),
        percent=_larger(row, "bw-up-util", "bw-down-util"),
        kbps=_larger(row, "tx-kbps", "rx-kbps"),
    )


def _address(row: Json) -> tuple[str | None, str | None]:
    address, _, length = wire.text(row.get("ip-address")).partition("/")
    if address == "0.0.0.0" or (not address and row.get("ip-address") is not None):
        return "", None
    if not network(address):
        return None, None
    mask = length or wire.text(row.get("ipv4-subnet-mask"))
    subnet = network(f"{address}/{mask}") if mask else None
    return address, str(subnet) if subnet and subnet.prefixlen else None


def _speed(row: Json) -> float | None:
    """`speed-mbps` may follow the configured bandwidth, as it does on a tunnel, so the negotiated speed comes first."""
    if negotiated := _NEGOTIATED_SPEED.fullmatch(wire.text(row.get("negotiated-port-speed"))):
        return (wire.number(negotiated[1]) or 0) * (1000 if negotiated[2] == "g" else 1) or None
    return wire.number(row.get("speed-mbps")) or None


def _larger(row: Json, *keys: str) -> float | None:
    return max(filter(None, (wire.number(row.get(key)) for key in keys)), default=None)


def read_sig_tunnels(reply: object) -> Listing[SigTunnel]:
    rows = wire.rows(reply)
    return Listing(list(map(_sig_tunnel, rows)), not cut_short(reply), _SIG_TUNNEL.doubts(rows))


def _sig_tunnel(row: Json) -> SigTunnel:
    """It is down if either the router or the provider says so."""
    states = [state for key in _SIG_STATES if (state := wire.text(row.get(key)))]
    worst = max(states, key=lambda state: (state.lower() == "down", state.lower() != "up"), default="")
    return SigTunnel(
        edge=wire.text(row.get("vdevice-name")),
        device=wire.text(row.get("vdevice-host-name")),
        name=wire.text(row.get("tunnel-if-name") or row.get("tunnel-name")),
        up={"up": True, "down": False}.get(worst.lower()),
        state=worst,
        provider=wire.text(row.get("provider")),
        pair_role=wire.text(row.get("ha-pair")).lower(),
    )

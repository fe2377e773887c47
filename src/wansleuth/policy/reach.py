"""What happens to each site's traffic to a service, with the sites grouped by what happens to them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from wansleuth.network.inventory import Inventory
from wansleuth.network.trace import Scope
from wansleuth.policy.fates import Block, Doubt
from wansleuth.policy.packets import with_usual_protocol
from wansleuth.policy.verdict import Outcome, Verdict

# `no_lan` and `hosts_it` are sites that are left out. A site is `switched_off` if the removal takes all its routers,
# and has a `lan_cut` if it takes the only router of some LAN.
State = Literal["", "down", "switched_off", "lan_cut", "no_lan", "hosts_it"]
LEFT_OUT: tuple[State, ...] = ("no_lan", "hosts_it")
_WORST_FIRST: tuple[Outcome, ...] = ("blocked", "unknown", "allowed")


@dataclass(frozen=True)
class Service:
    """`name` is what it was asked for by. Its `servers` are addresses or prefixes; with none it is a `site`'s LANs."""

    name: str
    vpn: str
    servers: tuple[str, ...] = ()
    port: int | None = None
    protocol: str | None = None
    site: str | None = None

    def scope(self, site: str) -> Scope:
        single = self.servers[0] if len(self.servers) == 1 else None
        scope = Scope(site, self.vpn, None, single, self.port, self.protocol, self.site)
        name = None if self.site or self.name in (one.removesuffix("/32") for one in self.servers) else self.name
        return with_usual_protocol(replace(scope, name=name, servers=() if single else self.servers))


@dataclass(frozen=True)
class Cell:
    """One site against one service: the first block of its prediction, or the first doubt.

    `was` is its outcome before a change or a removal, after which it may be left on `one_path`, or be `unchanged`.
    """

    outcome: Outcome
    state: State = ""
    block: Block | None = None
    doubt: Doubt | None = None
    partly: bool = False
    was: Outcome | None = None
    one_path: bool = False
    was_partly: bool = False
    unchanged: bool = False

    @property
    def some_blocked(self) -> bool:
        """For some of the site's hosts, or through one router of its pair, and not for all."""
        return self.partly if self.outcome == "blocked" else self.outcome == "unknown" and self.block is not None

    def after(self, before: "Cell") -> "Cell":
        return replace(self, was=before.outcome, was_partly=before.some_blocked)

    @property
    def server_down(self) -> bool:
        return self.state != "down" and self.doubt is not None and self.doubt.reason == "site_unreachable"


@dataclass(frozen=True)
class Group:
    """Sites that fare alike. `cell` is the first one's, and `devices` has for each site the router of the block.

    With `own_router` that is each site's own. `count` stays whole when the lists are cut short.
    """

    cell: Cell
    sites: tuple[str, ...]
    devices: tuple[str, ...]
    count: int
    own_router: bool = False


def cell_of(verdict: Verdict, site: str, inventory: Inventory) -> Cell:
    doubt = next(iter(verdict.doubts), None)
    routers = ", ".join(edge.name for edge in inventory.sites.get(site, []))
    state: State = ""
    if doubt and doubt.reason == "site_unreachable" and doubt.device == routers:
        state = "down"
    elif doubt and doubt.reason == "no_lans" and doubt.detail == site:
        state = "no_lan"
    elif verdict.doubts and not verdict.blocks and all(one.reason == "same_lan" for one in verdict.doubts):
        state = "hosts_it"
    telling = doubt if verdict.outcome == "unknown" or verdict.lost_site else None
    return Cell(verdict.outcome, state, next(iter(verdict.blocks), None), telling, verdict.partly)


def grouped(cells: Mapping[str, Cell], inventory: Inventory) -> tuple[Group, ...]:
    """What got worse comes first, then the largest groups of the worst outcome."""
    found: dict[object, list[tuple[str, Cell]]] = {}
    for site, cell in cells.items():
        found.setdefault(_likeness(site, cell, inventory), []).append((site, cell))
    groups = (
        Group(
            members[0][1],
            tuple(site for site, _ in members),
            tuple(cell.block.device if cell.block else "" for _, cell in members),
            len(members),
            _is_own(*members[0], inventory),
        )
        for members in found.values()
    )
    return tuple(sorted(groups, key=_rank))


def _is_own(site: str, cell: Cell, inventory: Inventory) -> bool:
    return cell.block is not None and inventory.site_of(cell.block.system_ip) == site


def _likeness(site: str, cell: Cell, inventory: Inventory) -> object:
    """The same rule, or the same trouble, on each site's own router is one cause."""
    block, doubt = cell.block, cell.doubt
    if cell.state:
        return cell.outcome, cell.state, cell.was
    if block and _is_own(site, cell, inventory):
        block = Block(
            block.kind,
            "",
            "",
            block.direction,
            block.variant,
            policy=block.policy,
            sequence=block.sequence,
            vpn=block.vpn,
        )
    if doubt and doubt.device in (edge.name for edge in inventory.sites[site]):
        doubt = Doubt(doubt.reason, "", doubt.policy, doubt.sequence)
    return replace(cell, block=block and replace(block, part=""), doubt=doubt)


def _rank(group: Group) -> tuple[bool, bool, int, int]:
    cell = group.cell
    return cell.state in LEFT_OUT, not is_worse(cell), _WORST_FIRST.index(cell.outcome), -group.count


def is_worse(cell: Cell) -> bool:
    """An `unknown` is no loss, unless the site is down or a rule now drops some of the traffic."""
    if cell.was_partly:
        return cell.outcome == "blocked" and (not cell.partly or cell.state == "lan_cut")
    if cell.outcome == "unknown":
        return cell.was == "allowed" and bool(cell.state in ("down", "no_lan") or cell.block or cell.server_down)
    return cell.was == "allowed" and cell.outcome == "blocked"


def is_opened(cell: Cell) -> bool:
    wholly_blocked = cell.was == "blocked" and not cell.was_partly
    return ((wholly_blocked or cell.was_partly) and cell.outcome == "allowed") or (wholly_blocked and cell.partly)


def cells_of(groups: Iterable[Group]) -> Iterator[tuple[str, str, Cell]]:
    """Each site, with the router of its block, and its group's cell."""
    for group in groups:
        yield from ((site, device, group.cell) for site, device in zip(group.sites, group.devices, strict=True))

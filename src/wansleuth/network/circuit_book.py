"""What the team knows of its circuits and the Manager does not: each one's carrier, ID and rate."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

Misfit = Literal["site", "color", "twice", "absent"]

# Every color that a TLOC can have.
COLORS = (
    *("3g", "biz-internet", "blue", "bronze", "custom1", "custom2", "custom3", "default", "gold", "green", "lte"),
    *("metro-ethernet", "mpls", "private1", "private2", "private3", "private4", "private5", "private6"),
    *("public-internet", "red", "silver"),
)


@dataclass(frozen=True, slots=True)
class Contract:
    """One row of the team's file, as it stands on its `line`. `site` may also be a router's name."""

    site: str = ""
    color: str = ""
    carrier: str = ""
    circuit_id: str = ""
    mbps: float | None = None
    line: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class UnusedRow:
    """A row that fits no `site`, has no `color`, describes a circuit `twice`, or one that is `absent` at its site."""

    line: int
    site: str
    color: str
    reason: Misfit


NO_CONTRACT = Contract()


@dataclass(frozen=True)
class CircuitBook:
    """`contracts` are by a router's system IP, and then by color."""

    contracts: Mapping[str, Mapping[str, Contract]] = field(default_factory=dict)
    unused: tuple[UnusedRow, ...] = ()
    carriers: tuple[str, ...] = ()

    def of(self, edge: str, color: str | None) -> Contract:
        return self.contracts.get(edge, {}).get(color or "", NO_CONTRACT)

    def lowest_mbps(self, edge: str) -> float | None:
        return min((one.mbps for one in self.contracts.get(edge, {}).values() if one.mbps), default=None)

    def has_carrier(self, name: str) -> bool:
        return any(is_carrier(carrier, name) for carrier in self.carriers)

    def unused_given(self, colors: Mapping[str, Collection[str]]) -> list[UnusedRow]:
        """Also the rows whose color none of their routers has. `colors` has those of each router that was read."""
        rows: dict[int, tuple[Contract, list[str]]] = {}
        for edge, own in self.contracts.items():
            for contract in own.values():
                rows.setdefault(contract.line, (contract, []))[1].append(edge)
        absent = [
            UnusedRow(line, one.site, one.color, "absent")
            for line, (one, edges) in rows.items()
            if all(colors.get(edge) and one.color not in colors[edge] for edge in edges)
        ]
        return sorted([*self.unused, *absent], key=lambda row: row.line)


def is_carrier(carrier: str, asked: str) -> bool:
    """`telia` and `Telia Company` both name "Telia Company AB"."""
    words, wanted = (re.findall(r"[^\W_]+", text.casefold()) for text in (carrier, asked))
    return bool(wanted) and (words[: len(wanted)] == wanted or set(wanted) <= set(words))

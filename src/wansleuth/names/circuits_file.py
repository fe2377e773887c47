"""The team's circuits file: a CSV of site, color, carrier, circuit ID and rate, and the routers that it is about."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from wansleuth.names.csv_rows import Columns, key, read_team_file
from wansleuth.network.circuit_book import COLORS, CircuitBook, Contract, Misfit, UnusedRow
from wansleuth.network.inventory import Inventory

_BY_SPELLING = {key(color).replace(" ", ""): color for color in COLORS}
_UNITS = {"k": 0.001, "m": 1, "g": 1000}
_RATE = re.compile(r"(\d[\d.,' ’]*?) ?(?:([kmg])(?:b(?:it)?s?(?:ps|/s)?)?)?")
_LONGEST_CELL = 80


def _color(cell: str) -> str:
    """As the Manager spells it, if it is one."""
    return _BY_SPELLING.get(key(cell).replace(" ", ""), cell)


_COLUMNS = Columns(
    titles={
        "site": ("site", "site id", "siteid", "site name", "sitio", "sede", "router", "hostname"),
        "color": ("color", "colour", "tloc color", "transport"),
        "carrier": ("carrier", "provider", "isp", "operator", "operador", "proveedor"),
        "circuit_id": ("circuit id", "circuitid", "circuit", "cid", "id de circuito", "id circuito", "circuito", "id"),
        "mbps": (
            *("mbps", "mbit s", "rate", "bandwidth", "speed", "rate mbps", "bandwidth mbps", "speed mbps"),
            *("caudal", "velocidad", "ancho de banda"),
        ),
    },
    essential=("color",),
    usual=("site", "color", "carrier", "circuit_id", "mbps"),
    is_data=lambda row: _color(row[1]) in COLORS,
)


def read_circuits_file(path: Path | None) -> list[Contract]:
    """Raises UnreadableError."""
    return read_team_file("WANSLEUTH_CIRCUITS_FILE", path, parse_circuits) if path else []


def parse_circuits(text: str) -> list[Contract]:
    found = []
    for line, cells in _COLUMNS.records(text):
        site, color, carrier, circuit_id, rate = (" ".join(cell.split()) for cell in cells.values())
        try:
            if re.fullmatch(r"\d[.,]\d+e\+\d+", circuit_id.lower()):
                raise ValueError(f"Excel has made a number of the circuit ID, {circuit_id}. Format that column as text")
            if max(map(len, (site, color, carrier, circuit_id))) > _LONGEST_CELL:
                raise ValueError(f"a cell has over {_LONGEST_CELL} characters. Is a quotation mark not closed?")
            found.append(Contract(site, _color(color), carrier, circuit_id, _mbps(rate), line))
        except ValueError as error:
            raise ValueError(f"on line {line}, {error}") from None
    return found


def _mbps(cell: str) -> float | None:
    if not cell:
        return None
    if re.fullmatch(r"[1-9]([.,]\d+)?e[+-]0\d", cell.lower()):
        return float(cell.replace(",", "."))
    typed = _RATE.fullmatch(cell.lower())
    number = re.sub(r"[' ’]", "", typed[1]) if typed else ""
    if "." in number and "," in number:
        number = number.replace(min(".,", key=number.index), "")
    elif re.fullmatch(r"[1-9]\d{0,2}(,\d{3}|\.000)", number):
        plain = re.sub("[.,]", "", number)
        raise ValueError(f"the rate '{cell}' could be {plain} or {int(plain) / 1000:g} Mbit/s. Write one of these")
    if not typed or not re.fullmatch(r"\d{1,7}([.,]\d+)?", number) or not float(number.replace(",", ".")):
        raise ValueError(f"the rate '{cell[:40]}' is not one number of Mbit/s, such as 100 or 1.5")
    return float(number.replace(",", ".")) * _UNITS[typed[2] or "m"]


def circuit_book(rows: Sequence[Contract], inventory: Inventory) -> CircuitBook:
    """A row that names a router comes before one that names its whole site."""
    places = _places(inventory) if rows else {}
    claims: dict[tuple[str, str], dict[bool, list[Contract]]] = defaultdict(lambda: defaultdict(list))
    misfits: dict[int, tuple[Contract, Misfit]] = {}
    for row in rows:
        edges, is_router = places.get(_place_key(row.site), ((), False))
        if not edges or row.color not in COLORS:
            misfits[row.line] = row, "color" if edges else "site"
            continue
        for edge in edges:
            claims[edge, row.color][is_router].append(row)
    contracts: dict[str, dict[str, Contract]] = defaultdict(dict)
    for (edge, color), by_precision in claims.items():
        same = by_precision[True] or by_precision[False]
        if len({(one.carrier, one.circuit_id, one.mbps) for one in same}) == 1:
            contracts[edge][color] = same[0]
        else:
            misfits |= {one.line: (one, "twice") for one in same}
    unused = (UnusedRow(line, row.site, row.color, reason) for line, (row, reason) in sorted(misfits.items()))
    return CircuitBook(dict(contracts), tuple(unused), tuple(dict.fromkeys(row.carrier for row in rows if row.carrier)))


def _place_key(cell: str) -> str:
    """Excel may write the id 1010 as 1,010 or 1010.0."""
    number = re.fullmatch(r"(?:site[ _]?)?(\d{1,3}(?:[,.' ]\d{3})+|\d+)(?:[.,]00?)?", cell.lower())
    return re.sub(r"\D", "", number[1]).lstrip("0") if number else key(cell)


def _places(inventory: Inventory) -> dict[str, tuple[tuple[str, ...], bool]]:
    """The routers that each id or name stands for, and whether it is a router's own. A name of two sites has none."""
    found: dict[str, tuple[tuple[str, ...], bool]] = {
        key(edge.name): ((edge.system_ip,), True) for edge in inventory.edges.values()
    }
    named: set[str] = set()
    for site, edges in inventory.sites.items():
        own, name = tuple(edge.system_ip for edge in edges), key(inventory.site_name(site))
        found[site] = own, False
        if name:
            found[name] = () if name in named else own, False
            named.add(name)
    return found

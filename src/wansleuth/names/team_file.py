"""The team's names file: a CSV of name, address, port and protocol, as Excel and people save it."""

import re
from collections import defaultdict
from dataclasses import dataclass
from ipaddress import ip_network
from pathlib import Path
from typing import Literal

from wansleuth.names.csv_rows import Columns, key, read_team_file

Protocol = Literal["tcp", "udp", "icmp"]

MOST_ADDRESSES = 1000
_TITLES = {
    "name": ("name", "nombre", "hostname", "host name", "host", "application", "app", "aplicacion", "service"),
    "address": (
        "address",
        "addresses",
        "ip",
        "ip address",
        "ip addresses",
        "address or prefix",
        "address prefix",
        "ip address prefix",
        "direccion",
        "direccion ip",
    ),
    "prefix": ("prefix", "subnet", "network", "cidr", "prefijo", "subred", "red"),
    "port": ("port", "ports", "port number", "destination port", "dest port", "dst port", "puerto", "puertos"),
    "protocol": ("protocol", "proto", "protocolo"),
}
_PROTOCOLS: dict[str, Protocol | None] = {
    "tcp": "tcp", "6": "tcp", "udp": "udp", "17": "udp", "icmp": "icmp", "1": "icmp",
    "": None, "ip": None, "both": None, "tcp udp": None, "udp tcp": None,
}  # fmt: skip
_COLUMNS = Columns(
    _TITLES,
    essential=("address", "prefix"),
    usual=("name", "address", "port", "protocol"),
    is_data=lambda row: bool(re.match(r"\d+\.\d+\.\d+\.\d+|[0-9a-fA-F]*:[0-9a-fA-F]*:", row[1])),
)


@dataclass(frozen=True)
class Entry:
    """All rows of one name. With no address it is an application. Of several ports none is kept, to hide no flow."""

    name: str
    addresses: tuple[str, ...]
    port: int | None = None
    protocol: Protocol | None = None


def read_names_file(path: Path) -> list[Entry]:
    """Raises UnreadableError."""
    return read_team_file("WANSLEUTH_NAMES_FILE", path, parse_names)


def parse_names(text: str) -> list[Entry]:
    rows: dict[str, list[Entry]] = defaultdict(list)
    for line, cells in _COLUMNS.records(text):
        try:
            rows[key(cells["name"])].append(_entry(cells))
        except ValueError as error:
            raise ValueError(f"on line {line}, {error}") from None
    return [_merged(entries) for entries in rows.values()]


def _entry(cells: dict[str, str]) -> Entry:
    name = " ".join(cells["name"].split())
    if not re.search(r"[^\W\d_]", name):
        raise ValueError(f"the name '{name}' has no letter" if name else "the name is missing")
    if "\n" in cells["name"] and re.search(r"\d\.\d+\.\d", name):
        raise ValueError("a quotation mark is not closed")
    port_cell = cells["port"].lower()
    protocol = key(cells["protocol"]).removesuffix(" 0") or " ".join(sorted(set(re.findall("tcp|udp", port_cell))))
    if protocol not in _PROTOCOLS:
        raise ValueError(f"the protocol '{cells['protocol'][:40]}' is not tcp, udp or icmp")
    return Entry(name, _addresses(cells["address"] or cells["prefix"]), _port(port_cell), _PROTOCOLS[protocol])


def _addresses(cell: str) -> tuple[str, ...]:
    found = []
    for typed in re.findall(r"[^\s,;|]+", re.sub(r"\s*/\s*|\s+(?=255\.)", "/", cell)):
        try:
            network = ip_network(typed, strict=False)
        except ValueError:
            raise ValueError(
                f"'{cell[:60]}' is not an address or a prefix. If Excel made a number of it, format the column as text"
            ) from None
        found.append(str(network.network_address if network.num_addresses == 1 else network))
    return tuple(found)


def _port(cell: str) -> int | None:
    typed = re.sub(r"tcp|udp", "", cell).strip(" /:")
    # Excel's formats for a number: 3,200 and 3200.00. "80,443" is too large for that, and so two ports.
    if number := re.fullmatch(r"\+?(\d{1,2}(?:[,.' ’]\d{3})|\d+)(?:[.,]00?)?", typed):
        port = int(re.sub(r"\D", "", number[1]))
        if 0 < port < 65536:
            # 22,443 may be either.
            return None if re.match(r"\d\d[, ]", number[1]) else port
    ports = re.split(r"[\s,;/|–-]+", typed)
    if typed and not all(each.isdecimal() and 0 < int(each) < 65536 for each in ports):
        raise ValueError(f"the port '{cell[:40]}' is not a number from 1 to 65535")
    return None


def _merged(entries: list[Entry]) -> Entry:
    addresses = dict.fromkeys(address for entry in entries for address in entry.addresses)
    if len(addresses) > MOST_ADDRESSES:
        raise ValueError(f"{entries[0].name} has more than {MOST_ADDRESSES} addresses. List their prefixes instead")
    ports, protocols = {entry.port for entry in entries}, {entry.protocol for entry in entries}
    port, protocol = ports.pop() if len(ports) == 1 else None, protocols.pop() if len(protocols) == 1 else None
    return Entry(entries[0].name, tuple(addresses), port, protocol)

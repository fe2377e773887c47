"""The team's names file: a CSV of name, address, port and protocol, as Excel and people save it."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from ipaddress import ip_network
from pathlib import Path
from typing import Literal

from wansleuth.files import UnreadableError, decode
from wansleuth.names.spelling import fold

Protocol = Literal["tcp", "udp", "icmp"]

MOST_BYTES = 10_000_000
MOST_ADDRESSES = 1000
_SEPARATORS = ",;\t|"
_MOST_ROWS_ABOVE_HEADER = 50
# The spellings of each column's title. Of two columns that could hold the name, the earlier spelling wins.
_TITLES = {
    "name": ("name", "nombre", "hostname", "host name", "host", "application", "app", "aplicacion", "service"),
    "address": (
        "address",
        "addresses",
        "ip",
        "ip address",
        "ip addresses",
        "address or prefix",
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
_EMPTY = {"-", "–", "—", "*", "any", "all", "n/a", "#n/a", "na", "none", "null"}


class NamesFileError(UnreadableError):
    """Says what is wrong with the file, and where."""


@dataclass(frozen=True)
class Entry:
    """All rows of one name. With no address it is an application. Of several ports none is kept, to hide no flow."""

    name: str
    addresses: tuple[str, ...]
    port: int | None = None
    protocol: Protocol | None = None


def key(name: str) -> str:
    """The same for "SAP-Prod" and "sap prod"."""
    return " ".join(re.findall(r"[^\W_]+", fold(name)))


def read_names_file(path: Path) -> list[Entry]:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"it is larger than {MOST_BYTES // 1_000_000} MB")
        data = path.read_bytes()
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf", b"%PDF-")):
            raise ValueError("it is not a CSV file. In Excel, save it as CSV UTF-8")
        return parse_names(re.sub(r"\r\r\n|\r\n?", "\n", decode(data)))
    except OSError as error:
        reason = error.strerror or "it cannot be read"
    except (ValueError, csv.Error) as error:
        reason = str(error)
    raise NamesFileError(f"WANSLEUTH_NAMES_FILE ({path}) cannot be used: {reason}.")


def parse_names(text: str) -> list[Entry]:
    rows: dict[str, list[Entry]] = defaultdict(list)
    for line, cells in _records(unicodedata.normalize("NFKC", text)):
        try:
            rows[key(cells["name"])].append(_entry(cells))
        except ValueError as error:
            raise ValueError(f"on line {line}, {error}") from None
    return [_merged(entries) for entries in rows.values()]


def _records(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    separator, header_line, columns = _layout(text)
    for line, row in _rows(text, separator):
        if line > header_line and not _columns(row):
            cells = dict.fromkeys(_TITLES, "") | {title: row[at] for title, at in columns.items() if at < len(row)}
            cells |= {title: "" for title, cell in cells.items() if title != "name" and cell.lower() in _EMPTY}
            if any(cells.values()):
                yield line, cells


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    for row in reader:
        # Excel keeps a cell as text with ' before it or ="" around it.
        cells = [re.sub(r'^="(.*)"$|^\'', r"\1", cell.strip()) for cell in row]
        if any(cells) and (not cells[0].startswith(("#", "```")) or _columns(cells)):
            yield line, cells
        line = reader.line_num + 1


def _layout(text: str) -> tuple[str, int, dict[str, int]]:
    """The separator, the header's line and each column's place. A file with no header has them in the usual order."""
    top = "\n".join(text.split("\n", _MOST_ROWS_ABOVE_HEADER)[:_MOST_ROWS_ABOVE_HEADER])
    for separator in _SEPARATORS:
        for line, row in _rows(top, separator):
            if columns := _columns(row):
                return separator, line, columns
    for separator in _SEPARATORS:
        _, row = next(_rows(top, separator), (0, []))
        if len(row) > 1 and re.match(r"\d+\.\d+\.\d+\.\d+|[0-9a-fA-F]*:[0-9a-fA-F]*:", row[1]):
            return separator, 0, {"name": 0, "address": 1, "port": 2, "protocol": 3}
    raise ValueError("it has no header. Its first row should be name,address,port,protocol")


def _columns(row: list[str]) -> dict[str, int]:
    """Empty unless this row is a header."""
    titles = [key(re.sub(r"\(.*\)", "", cell)).replace("address prefix", "address") for cell in row]
    columns = {
        column: titles.index(found[0])
        for column, spellings in _TITLES.items()
        if (found := [spelling for spelling in spellings if spelling in titles])
    }
    return columns if "name" in columns and columns.keys() & {"address", "prefix"} else {}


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

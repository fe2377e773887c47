"""From a name to addresses: the team's file first, then DNS."""

import difflib
import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from ipaddress import ip_network
from pathlib import Path
from typing import Literal, Self

from wansleuth.names.csv_rows import key
from wansleuth.names.dns_lookup import Dns, DnsError
from wansleuth.names.hosts import TypedName, find_names, split_name, was_typed
from wansleuth.names.team_file import Entry, Protocol, read_names_file

__all__ = ["NameResolver", "Resolved", "TypedName", "was_typed"]

log = logging.getLogger(__name__)

Outcome = Literal["found", "application", "unknown", "dns_failed"]
Source = Literal["names_file", "dns"]

_MOST_SIMILAR = 3
_LONGEST_NAME = 253


@dataclass(frozen=True)
class Resolved:
    """An `application` is in the file with no address. For an `unknown` name, `similar` has the file's nearest."""

    name: str
    outcome: Outcome
    addresses: tuple[str, ...] = ()
    port: int | None = None
    protocol: Protocol | None = None
    source: Source | None = None
    similar: tuple[str, ...] = ()

    @property
    def question(self) -> tuple[str, str] | None:
        """The problem and the subject of the one question to ask, if the name stands for nothing."""
        if self.outcome == "unknown":
            return ("similar_name", ", ".join(self.similar)) if self.similar else ("unknown_name", self.name)
        return ("dns_failed", self.name) if self.outcome == "dns_failed" else None


class NameResolver:
    def __init__(self, entries: Iterable[Entry] = (), dns: Dns | None = None) -> None:
        self.team = {key(entry.name): entry for entry in entries}
        self.dns = dns

    @classmethod
    def load(cls, names_file: Path | None, dns_servers: Sequence[str]) -> Self:
        """From the two settings. Raises UnreadableError."""
        entries = read_names_file(names_file) if names_file else ()
        return cls(entries, None if "off" in dns_servers else Dns(dns_servers))

    def find(self, text: str, routers: Iterable[str] = ()) -> list[TypedName]:
        return find_names(text, self.team, routers)

    def lists(self, name: str) -> bool:
        """Whether the file has this name, or this URL's host."""
        return key(name) in self.team or key(split_name(name)[0]) in self.team

    def listed_addresses(self, name: str) -> tuple[str, ...]:
        entry = self.team.get(key(name)) or self.team.get(key(split_name(name)[0]))
        return entry.addresses if entry else ()

    async def resolve(self, name: str, typed: bool) -> Resolved:
        """`typed` says that a person wrote the name. Only then is DNS asked."""
        host, port, protocol = split_name(name)
        host = host[:_LONGEST_NAME]
        if entry := self.team.get(key(name)):
            port, protocol = None, None
        if entry := entry or self.team.get(key(host)):
            return _found(entry.name, entry.addresses, port or entry.port, protocol or entry.protocol, "names_file")
        if _is_address(host):
            return _found(host, (host,), port, protocol, None)
        outcome: Outcome = "unknown"
        if typed and self.dns and re.fullmatch(r"[\w.-]+", host):
            try:
                if addresses := await self.dns.addresses(host):
                    return _found(host.lower(), addresses, port, protocol, "dns")
            except DnsError as error:
                log.warning("DNS failed: %s", error)
                outcome = "dns_failed"
        return Resolved(host, outcome, (), port, protocol, similar=self._similar(key(host)))

    def _similar(self, wanted: str) -> tuple[str, ...]:
        first = wanted.partition(" ")[0]
        near = [each for each in self.team if each == first or f" {wanted} " in f" {each} "]
        alike = [each for each in self.team if each[:1] == wanted[:1]]
        near += difflib.get_close_matches(wanted, alike, _MOST_SIMILAR, cutoff=0.8)
        return tuple(self.team[each].name for each in dict.fromkeys(near))[:_MOST_SIMILAR]


def _found(
    name: str, addresses: Sequence[str], port: int | None, protocol: Protocol | None, source: Source | None
) -> Resolved:
    listed = tuple(sorted(addresses, key=lambda address: ":" in address))
    outcome: Outcome = "found" if listed else "application"
    return Resolved(name, outcome, listed, port, protocol, source)


def _is_address(text: str) -> bool:
    try:
        ip_network(text, strict=False)
    except ValueError:
        return False
    return True

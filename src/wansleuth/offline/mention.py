"""A place or an address, where a message names it."""

from dataclasses import dataclass

from wansleuth.names.sites import NOWHERE, Sites


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    sites: Sites = NOWHERE
    """Empty for an address, and for a name that fits no site."""
    network: str | None = None
    is_address: bool = False
    """True also when the address is malformed, and `network` is therefore empty."""
    port: int | None = None
    host: bool = False
    """A host's or a team's name, which `network` then holds."""
    by_id: bool = False
    central: bool = False
    """Named as a data centre, hub or head office, where the servers usually are."""
    vague: bool = False
    """Gives way to any other mention: a kind of site ("the branch"), or a word that may not be a place at all."""
    name: str = ""
    """As typed."""

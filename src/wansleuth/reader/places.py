"""The fabric's sites, by the names that people use for them."""

from collections.abc import Iterable
from dataclasses import dataclass

from wansleuth.reader.numbers import is_identifier
from wansleuth.reader.scan import scan
from wansleuth.reader.site_index import NOWHERE, SiteIndex, in_order

_SHORT_ANSWER = 4


@dataclass(frozen=True)
class Place:
    site: str
    names: tuple[str, ...] = ()
    """The site's name and its routers' host names."""
    system_ips: tuple[str, ...] = ()


class Places:
    """Build it once for each inventory: that is the only step whose cost grows with the fabric."""

    def __init__(self, places: Iterable[Place]) -> None:
        self.index = SiteIndex((place.site, place.names, place.system_ips) for place in places)

    def match(self, name: str) -> tuple[str, ...]:
        """The ids of the listed sites that a name, id or system IP can mean."""
        name = name.strip()
        if name.isascii() and name.isdigit():
            return in_order(self.index.ids & {name.lstrip("0") or "0"} or self.index.named(name))
        if exact := self.index.with_system_ip(name) or (not name.isalpha() and self.index.named(name)):
            return in_order(exact)
        found = [mention.sites for mention in scan(name, self.index, whole_message=True).mentions]
        known = [sites for sites in found if sites]
        if not known:
            return in_order(self.index.named(name))
        return in_order(self.index.ids & (known[0].intersection(*known) or NOWHERE.union(*known)))

    def mentioned(self, text: str) -> set[str]:
        """Every site that the text may refer to. As in a reading, "site 99" counts even if it is not listed."""
        found = scan(text, self.index)
        message = found.message
        sites = set().union(*(mention.sites for mention in found.mentions))
        numbers = (str(int(token.text)) for at, token in message.free("number") if is_identifier(message, at))
        sites.update(self.index.ids.intersection(numbers))
        if len(message.tokens) <= _SHORT_ANSWER:
            sites.update(self.match(text))
        return sites

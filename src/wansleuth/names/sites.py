"""Looks sites up by id, system IP, name or part of a name, at a cost that does not grow with the fabric."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from wansleuth.names.site_words import (
    ARTICLES,
    CENTRAL_ROLES,
    LINKS,
    OTHER_NAMES,
    ROLE_OF,
    ROUTER_NOUNS,
    SITE_NOUNS,
    STAND_INS,
)
from wansleuth.names.spelling import key, parts
from wansleuth.network.inventory import Inventory

Sites = frozenset[str]
NOWHERE: Sites = frozenset()
_LONGEST_RUN = 5
_SHORTEST_MISSPELLING = 6
_BY_ID = re.compile(r"(?i)(?:(?:site|sitio)[ _-]?(?:id)?[ _#:=-]*)?0*([0-9]{1,10})(?:\.0)?(?: \(.*\))?")


def in_order(sites: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(sites, key=lambda site: (len(site), site)))


class SiteIndex:
    """Of each site: its id, its own and its routers' names, and their system IPs."""

    def __init__(self, sites: Iterable[tuple[str, tuple[str, ...], tuple[str, ...]]] = ()) -> None:
        whole: defaultdict[str, set[str]] = defaultdict(set)
        runs: defaultdict[str, set[str]] = defaultdict(set)
        self._system_ips: dict[str, Sites] = {}
        ids = set()
        for site, names, system_ips in sites:
            ids.add(site)
            self._system_ips.update(dict.fromkeys(system_ips, frozenset([site])))
            for name in names:
                name_parts = parts(name)
                whole[key(name_parts)].add(site)
                for run in _runs(name_parts):
                    runs[run].add(site)
        self.ids = frozenset(ids)
        self._whole = {name: frozenset(found) for name, found in whole.items()}
        self._runs = {run: frozenset(found) for run, found in runs.items()}
        self._by_start: defaultdict[str, list[str]] = defaultdict(list)
        for run in filter(str.isalpha, self._runs):
            self._by_start[run[:3]].append(run)
        self.central = NOWHERE.union(*(self._runs.get(role, NOWHERE) for role in CENTRAL_ROLES))
        self.branches = self.ids - self.central if self.central else NOWHERE

    @classmethod
    def of(cls, inventory: Inventory) -> "SiteIndex":
        return cls(
            (
                site,
                tuple(dict.fromkeys(name for edge in edges for name in (edge.site_name, edge.name) if name)),
                tuple(edge.system_ip for edge in edges),
            )
            for site, edges in inventory.sites.items()
        )

    def match(self, name: str) -> tuple[str, ...]:
        """The sites that an id, a system IP or a name such as "the Oslo branch" can mean."""
        name = name.strip()
        if by_id := _BY_ID.fullmatch(name):
            return in_order(self.ids & {by_id[1]} or self.named(name))
        if exact := self.with_system_ip(name) or (not name.isalpha() and self.named(name)):
            return in_order(exact)
        if "." in name.strip(".") and " " not in name:
            router = name.partition(".")[0]
            return () if router.isalpha() or router.isdigit() else in_order(self.named(router))
        said = [word for word in parts(name) if word not in ARTICLES]
        if set(said) <= ROUTER_NOUNS | {"site", "sede", "central"} and not self.named(name):
            return in_order(self.containing("hq") if {"sede", "central"} & set(said) else NOWHERE)
        return in_order(self.containing(name) or self.containing(" ".join(said)) or self._by_words(said))

    def _by_words(self, said: list[str]) -> Sites:
        """Words such as "branch" only choose among the sites that the others name."""
        kinds = [word for word in said if word in SITE_NOUNS or word in ROUTER_NOUNS or word in ROLE_OF]
        own = [word for word in said if word not in kinds and word not in LINKS]
        if not own:
            roles = (
                self.containing(word) or (self.branches if ROLE_OF[word] == "branch" else NOWHERE)
                for word in kinds
                if word in ROLE_OF
            )
            return next(roles, NOWHERE)
        found = self.containing(" ".join(own)) or self.resembling("".join(own)) or self.ids & {" ".join(own)}
        for word in filter(ROLE_OF.__contains__, kinds):
            others = found - self.central if ROLE_OF[word] not in CENTRAL_ROLES else NOWHERE
            found = found & self.containing(word) or others or found
        return found

    def with_system_ip(self, address: str) -> Sites:
        return self._system_ips.get(address, NOWHERE)

    def named(self, name: str) -> Sites:
        """The sites that have exactly this name."""
        return self._whole.get(key(parts(name)), NOWHERE)

    def containing(self, name: str) -> Sites:
        """The sites with this name, or else with these parts side by side in a name."""
        name_parts = parts(name)
        run = key(name_parts)
        if role := ROLE_OF.get(run):
            return self._runs.get(role) or self._runs.get(STAND_INS.get(role, role), NOWHERE)
        found = self._whole.get(run) or self._runs.get(run) or self._runs.get(key(_with_roles(name_parts)))
        return found or NOWHERE.union(*(self._runs.get(other, NOWHERE) for other in OTHER_NAMES.get(run, ())))

    def resembling(self, word: str) -> Sites:
        """The sites with a name one letter away from a long word: a slip, or the name in another language."""
        if len(word) < _SHORTEST_MISSPELLING - 1 or not word.isalpha():
            return NOWHERE
        close = (
            run
            for run in self._by_start.get(word[:3], ())
            if max(len(run), len(word)) >= _SHORTEST_MISSPELLING and _one_slip_apart(word, run)
        )
        return NOWHERE.union(*(self._runs[run] for run in close))


def _runs(name_parts: list[str]) -> Iterator[str]:
    with_roles = _with_roles(name_parts)
    for spelling in [name_parts] if with_roles == name_parts else [name_parts, with_roles]:
        for start, first in enumerate(spelling):
            if not first.isdigit():
                run = ""
                for part in spelling[start : start + _LONGEST_RUN]:
                    run += key([part])
                    yield run


def _with_roles(name_parts: list[str]) -> list[str]:
    """Spells each role one way: data, center, 2 becomes dc, 2."""
    spelled, at = [], 0
    while at < len(name_parts):
        size = next((size for size in (3, 2) if "".join(name_parts[at : at + size]) in ROLE_OF), 1)
        part = "".join(name_parts[at : at + size])
        spelled.append(ROLE_OF.get(part, part))
        at += size
    return spelled


def _one_slip_apart(one: str, other: str) -> bool:
    if abs(len(one) - len(other)) > 1:
        return False
    same = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), None)
    if same is None:
        # A letter added at the end makes another word, or names one router of a pair.
        return False
    one, other = one[same:], other[same:]
    swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
    return swapped or one[1:] == other[1:] or one[1:] == other or one == other[1:]

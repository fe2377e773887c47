"""The names, addresses, numbers and commands that stand in the facts, the conversation and the runbooks."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from wansleuth.agents.briefing import known, sites_text
from wansleuth.agents.context import TurnContext
from wansleuth.facts.mentions import Mentions
from wansleuth.facts.runbooks import Runbooks
from wansleuth.facts.trace import TraceResult
from wansleuth.investigation.locator import Request
from wansleuth.names.entity import Entity
from wansleuth.names.services import ports_named
from wansleuth.names.spelling import fold
from wansleuth.network.inventory import Network, full_interface, network
from wansleuth.network.trace import Scope
from wansleuth.report.facts.wording import digest
from wansleuth.toolkit.traffic import arguments_of

ADDRESS = re.compile(
    r"(?<![0-9A-Za-z_.])(?:(?:[0-9]{1,3}\.){3}[0-9]{1,3}|"
    r"(?=[0-9a-fA-F:]{0,37}::|(?:[0-9a-fA-F]{1,4}:){7})[0-9a-fA-F:]{0,38}[0-9][0-9a-fA-F:]{0,38})"
    r"(?:/[0-9]{1,3})?(?![0-9A-Za-z_]|\.[0-9])"
)
# Latin letters only, since scripts without spaces put their words right beside a name.
TOKEN = re.compile(r"[0-9A-Za-z_\u00c0-\u024f]+(?:[./-][0-9A-Za-z_\u00c0-\u024f]+)*")
NUMBER = r"[0-9]+(?:[.,][0-9]+)?"


def figure(text: str) -> str:
    """One spelling for 7,50 and 07.5."""
    whole, _, fraction = text.replace(",", ".").partition(".")
    return f"{whole.lstrip('0') or '0'}.{fraction.rstrip('0')}".rstrip(".")


class KnownValues:
    """`entities` are those that people typed, and `sites` those that the facts are about."""

    def __init__(self, text: str, entities: Sequence[Entity] = (), sites: frozenset[str] = frozenset()) -> None:
        self.text, self._entities = fold(text), entities
        typed = (one.value for one in entities if one.kind == "address")
        self.addresses: set[Network] = set(filter(None, map(network, [*ADDRESS.findall(text), *typed])))
        self.sites = sites.union(*(one.sites for one in entities))

    @classmethod
    def of(cls, context: TurnContext, *more: str) -> "KnownValues":
        turn, thread, spotter = context.turn, context.thread, context.spotter
        said = [*context.typed()[1:], *(line.text for line in turn.background)]
        entities = [*turn.entities, *(one for text in said for one in spotter.entities(text))]
        memory = context.memory()
        mentions = [Mentions.of(record) for record in (*turn.records, *thread.records) if record.kind != "question"]
        scopes = [one.scope for one in (memory.latest, memory.subject, *memory.faults) if one and one.scope]
        requests: list[Scope | Request] = [*scopes, *filter(None, [thread.request])]
        sites = {site for one in requests for site in (one.site, one.toward, *spotter.sites_at(one.destination or ""))}
        found = frozenset(filter(None, [*sites, thread.site])).union(*(one.sites for one in mentions))
        named = sites_text(context, [site for one in turn.entities for site in one.sites])
        return cls("\n".join([*_texts(context), named, *more]), entities, found)

    @cached_property
    def words(self) -> set[str]:
        """Whole names, and the parts by which people shorten them."""
        tokens = TOKEN.findall(ADDRESS.sub(" ", self.text))
        return {part for token in tokens for part in (token, *re.split(r"[./_-]", token)) if not part.isdigit()}

    @cached_property
    def numbers(self) -> set[str]:
        """Those that stand alone: the digits in an address or a router's name are no figure."""
        rest = re.sub(r"\w+_[\w-]+", " ", ADDRESS.sub(" ", self.text))
        written = re.findall(rf"(?:(?<![\w.])|(?<=vpn)|(?<=vrf)){NUMBER}", rest)
        return {figure(each) for number in written for each in (number, number.replace(",", ""), *number.split(","))}

    @cached_property
    def ports(self) -> set[int]:
        """A number that the message gives only as a site's id or a VPN is none."""
        others = {one.value.rpartition(" ")[2] for one in self._entities if one.kind in ("site", "vpn")}
        typed = {int(one.value) for one in self._entities if one.kind == "port"}
        return typed | {int(one) for one in self.numbers - others if one.isdigit()} | ports_named(self.text)

    @cached_property
    def minutes(self) -> set[int]:
        return {int(one.value) for one in self._entities if one.kind == "length"}

    def has_name(self, name: str) -> bool:
        name = fold(name).rstrip("/.")
        return name in self.words or full_interface(name).lower() in self.words or ("." in name and name in self.text)

    def has_words_of(self, name: str) -> bool:
        return any(re.search(rf"\b{word}\b", self.text) for word in re.findall(r"\w+", fold(name)))


def _texts(context: TurnContext) -> Iterator[str]:
    turn, thread, memory = context.turn, context.thread, context.memory()
    yield from context.typed()
    yield from (text for role, text in thread.history if role == "assistant")
    yield from known(context)
    yield from map(str, arguments_of(thread.request).values() if thread.request else ())
    flows = (one.witness for one in (memory.latest, memory.subject) if one)
    yield from (f"{flow.source} {flow.destination} {flow.port}" for flow in flows if flow)
    for record in (*turn.records, *thread.records):
        # A question quotes the very value that was refused, and lists sites only to choose from.
        if record.kind != "question":
            yield digest(fact := record.fact, context.words)
            excerpts = fact.excerpts if isinstance(fact, Runbooks) else ()
            yield from (excerpt.text for excerpt in (fact.runbooks if isinstance(fact, TraceResult) else excerpts))

"""What a tool works with. It holds nothing of the user's words, only what they came to."""

import re
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, tzinfo
from typing import Any, TypeVar

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.approval import Approval
from wansleuth.facts.fact import Fact, Record
from wansleuth.facts.obstacles import Place, Question
from wansleuth.facts.steps import Step
from wansleuth.investigation.investigator import Investigator
from wansleuth.investigation.locator import Location, Request
from wansleuth.names.entities import Spotter
from wansleuth.names.resolver import NameResolver, Resolved
from wansleuth.network.inventory import Inventory, network
from wansleuth.network.schedule import Address, Schedules
from wansleuth.report.wording import Words
from wansleuth.runbooks.library import Library
from wansleuth.toolkit.fabric import Fabric
from wansleuth.toolkit.runbooks import RunbookSearch

F = TypeVar("F", bound=Fact)
S = TypeVar("S")

_MOST_CHOICES = 8
_LIKE_AN_ADDRESS = re.compile(r"[0-9./ :-]*[0-9]\.[0-9][0-9./ :-]*|[0-9a-fA-F:./]*:[0-9a-fA-F]*:[0-9a-fA-F:./]*")


class Unclear(Exception):
    """A tool cannot go on until this is answered. A model gets it as a tool error, and the user if that stays so."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.problem)
        self.question = question


class NeedsApproval(Exception):
    """A call waits for a person's yes, and then runs again as it was. `phrase` is the question's key in the words."""

    def __init__(self, phrase: str, **values: str | int) -> None:
        super().__init__(phrase)
        self.phrase, self.values = phrase, values


@dataclass(frozen=True)
class Services:
    """The same for every turn."""

    investigator: Investigator
    fabric: Fabric
    library: Library
    zone: tzinfo = UTC
    confirm_sites: frozenset[str] = frozenset()
    approval_seconds: float = 900
    resolver: NameResolver = field(default_factory=NameResolver)
    schedules: Schedules | None = None
    _shared: dict[object, object] = field(default_factory=dict)

    def words(self, language: str) -> Words:
        return Words(language, self.zone, site_name=lambda site: self.fabric.inventory.site_name(site))

    def spotter(self, now: float) -> Spotter:
        """It knows the sites as they were last read."""
        return Spotter(datetime.fromtimestamp(now, self.zone), self.fabric.sites, self.fabric.inventory, self.resolver)

    def shared(self, make: Callable[[Investigator], S]) -> S:
        """The one object that `make` builds for this process, so that all askers share its reads."""
        if make not in self._shared:
            self._shared[make] = make(self.investigator)
        return self._shared[make]  # type: ignore[return-value]


@dataclass(frozen=True)
class Memory:
    """What the conversation has found so far, this turn included.

    `latest` is the last diagnosis. `subject` is the open fault, or with none the last diagnosis, and `before` is what
    that was compared with. `faults` has the last few diagnoses with a cause, and `facts` the last look-ups, newest
    first. `records` are the same as `facts`, with their times. `steps` led to the last answer, which was a look-up's
    if `looked_up_last`. `request` is the last traffic asked about, which is `untraced` if its trace never ran, and
    `site` the last site. `question` and `approval` wait for an answer, and `waiting_trace` has the
    arguments of the trace that the question is about. `background` tells of the thread's alarm and
    watch. `open_faults` are those of the `faults` that no trace has cleared.
    """

    latest: Diagnosis | None = None
    subject: Diagnosis | None = None
    before: Diagnosis | None = None
    faults: tuple[Diagnosis, ...] = ()
    facts: tuple[Fact, ...] = ()
    request: Request | None = None
    ticket: str | None = None
    background: tuple[tuple[str, str], ...] = ()
    watching: bool = False
    approval: Approval | None = None
    steps: tuple[Step, ...] = ()
    looked_up_last: bool = False
    records: tuple[Record, ...] = ()
    requested_at: float = 0
    untraced: bool = False
    site: str | None = None
    question: Question | None = None
    waiting_trace: dict[str, Any] | None = None
    just_asked_for_approval: bool = False
    ticket_sites: tuple[str, ...] = ()
    open_faults: tuple[Diagnosis, ...] = ()

    def of_trace(self, id: int | None) -> Diagnosis | None:
        known = self.subject, self.latest, self.before, *self.faults
        return next((one for one in known if one and one.trace and one.trace.id == id), None)

    def about(self, site: str) -> "Memory":
        """With that site's latest fault as the subject, if the conversation has one."""
        fault = next((one for one in self.faults if one.scope and one.scope.site == site), None)
        is_the_subject = self.subject and self.subject.scope and self.subject.scope.site == site
        return self if fault is None or is_the_subject else replace(self, subject=fault, before=None)

    def last(self, kind: type[F]) -> F | None:
        return next((fact for fact in self.facts if isinstance(fact, kind)), None)


@dataclass(frozen=True)
class Asking:
    """Who asks for a trace, and how. `key` names the trace, so that a turn which is resumed finds it again.

    `address` is where the service posts, and None outside it.
    A call is `commanded` if a person typed its command, and `approved` if a person has just said yes to it.
    """

    key: str = ""
    name: str = ""
    conversation: str = ""
    can_watch: bool = False
    commanded: bool = False
    approved: bool = False
    address: Address | None = None
    language: str = "en"
    forbids_traces: bool = False

    @property
    def is_a_persons_word(self) -> bool:
        return self.commanded or self.approved


@dataclass(frozen=True)
class End:
    """One end of some traffic: a site, which stands for its LANs, or prefixes. A name may bring a port with it."""

    site: str | None = None
    prefixes: tuple[str, ...] = ()
    name: str | None = None
    port: int | None = None
    protocol: str | None = None


async def _tell_nobody(fact: Fact) -> None:
    pass


@dataclass(frozen=True)
class ToolContext:
    """`now` is when the message came. `typed` says whether a person wrote a name, as only those may go to DNS."""

    services: Services
    now: float
    memory: Memory = field(default_factory=Memory)
    typed: Callable[[str], bool] = lambda name: False
    progress: Callable[[Fact], Awaitable[None]] = _tell_nobody
    asking: Asking = field(default_factory=Asking)
    runbook_language: str = "en"

    @property
    def runbooks(self) -> RunbookSearch:
        return RunbookSearch(self.services.library, self.runbook_language)

    @property
    def investigator(self) -> Investigator:
        return self.services.investigator

    @property
    def zone(self) -> tzinfo:
        return self.services.zone

    async def inventory(self) -> Inventory:
        await self.services.fabric.refresh()
        return self.services.fabric.inventory

    async def site(self, name: str | None) -> str:
        """The id of the site that an id, a name or an address means, or else of the thread's. Raises Unclear."""
        inventory = await self.inventory()
        if name is None:
            if self.memory.site:
                return self.memory.site
            raise self.unclear("site_needed")
        sites = await self._sites(name)
        if not sites and network(name):
            sites = tuple(dict.fromkeys(site for site, _ in await self.investigator.locator.locate(name)))
        if len(sites) == 1:
            return sites[0]
        choices = [(site, "") for site in sites or list(inventory.sites)[:50]]
        raise self.unclear("which_site" if sites else "unknown_site", name, choices)

    async def end(self, text: str) -> End:
        """What an address, a prefix, a site or a name stands for. Raises Unclear."""
        if _LIKE_AN_ADDRESS.fullmatch(text):
            if prefix := network(text):
                return End(prefixes=(str(prefix),))
            raise self.unclear("address", text)
        if await self.is_site(text):
            return End(site=await self.site(text))
        found = await self.resolve(text)
        if found.question:
            raise self.unclear(*found.question)
        prefixes = tuple(str(network(address)) for address in found.addresses)
        return End(None, prefixes, found.name if found.source else None, found.port, found.protocol)

    async def is_site(self, text: str) -> bool:
        """A site's id or a whole name comes before the names file, and that before part of a name."""
        await self.inventory()
        if text.isdecimal() or self.services.fabric.sites.named(text):
            return True
        return not self.services.resolver.lists(text) and "://" not in text and bool(await self._sites(text))

    async def resolve(self, name: str) -> Resolved:
        return await self.services.resolver.resolve(name, self.typed(name))

    def places(self, locations: Iterable[Location]) -> tuple[Place, ...]:
        inventory = self.services.fabric.inventory

        def place(site: str, vpn: str) -> Place:
            routers = ", ".join(edge.name for edge in inventory.sites.get(site, [])[:2])
            return Place(site, routers, vpn, inventory.site_name(site), inventory.vpn_name(site, vpn))

        return tuple(place(site, vpn) for site, vpn in locations)

    def unclear(self, problem: str, subject: str = "", choices: Iterable[Location] = ()) -> Unclear:
        listed = list(choices)
        if problem == "no_vpn" and (name := self.services.fabric.inventory.site_name(subject)):
            subject = f"{subject} ({name})"
        if problem == "unknown_site":
            subject = re.sub(r"(?i)^(?:site|sitio) (?=[0-9]+$)", "", subject)
        if problem in ("site_needed", "no_site"):
            listed = listed or [(site, "") for site in list(self.services.fabric.inventory.sites)[:50]]
        return Unclear(Question(problem, subject, self.places(listed[:_MOST_CHOICES]), len(listed) > _MOST_CHOICES))

    async def _sites(self, name: str) -> tuple[str, ...]:
        fabric = self.services.fabric
        if not fabric.sites.match(name):
            await fabric.refresh(recheck=True)
        return fabric.sites.match(name)

"""What a fact shows about sites and routers: which are fine, which have trouble, and which are its cause."""

from collections.abc import Sequence
from dataclasses import dataclass

from wansleuth.diagnosis.finding import BEYOND_THE_EDGE, Diagnosis
from wansleuth.facts.fact import Fact, Record
from wansleuth.facts.mentions import Mentions
from wansleuth.facts.prediction import Prediction
from wansleuth.facts.reach import Reach
from wansleuth.facts.schedules import Scheduled
from wansleuth.facts.status import Comparison
from wansleuth.network.inventory import Inventory
from wansleuth.status.problem import Problem


@dataclass(frozen=True)
class Showing:
    """`tone` is the fact's mark. `sites` are all that it names, and `sound` those that it found nothing wrong with.

    `culprits` are the routers that it blames, each with its site, and `passed` those that the traffic got through.
    """

    tone: str | None
    shown: bool
    of_traffic: bool
    sites: frozenset[str]
    sound: frozenset[str]
    culprits: dict[str, str]
    passed: frozenset[str] = frozenset()

    @classmethod
    def of(cls, record: Record, tone: str | None, inventory: Inventory) -> "Showing":
        fact, mentions = record.fact, Mentions.of(record)
        edges = [edge for edge in inventory.edges.values() if {edge.name.lower(), edge.system_ip} & mentions.values]
        sites = mentions.sites | {edge.site for edge in edges}
        if isinstance(fact, Scheduled):
            awaited = {one.device: one.site for one in fact.troubles if one.device and one.site}
            return cls(tone, record.shown, False, sites, frozenset(), awaited)
        diagnosis: Diagnosis | None = getattr(fact, "diagnosis", None)
        if diagnosis is None and not isinstance(fact, Prediction):
            sound = _sound_sites(fact, tone, mentions.own_site, sites, inventory)
            problems: Sequence[Problem] = getattr(fact, "problems", ())
            innocent = sound | {one.site for one in problems if one.side == "peer"}
            innocent -= {one.site for one in problems if one.side != "peer"}
            troubled = tone in ("fault", "degraded")
            culprits = {edge.name: edge.site for edge in edges if troubled and edge.site not in innocent}
            peers = {name for one in problems if one.side == "peer" for name in one.peers}
            culprits |= {edge.name: edge.site for edge in inventory.edges.values() if edge.name in peers}
            return cls(tone, record.shown, False, sites.union(culprits.values()), sound, culprits)
        causes = (*diagnosis.causes, *diagnosis.untried) if diagnosis else ()
        blamed = {one.system_ip for one in causes if one.kind not in BEYOND_THE_EDGE}
        blamed |= {block.system_ip for block in fact.blocks} if isinstance(fact, Prediction) else set()
        culprits = {edge.name: edge.site for edge in edges if edge.system_ip in blamed}
        passed = frozenset(edge.name for edge in edges if causes and edge.system_ip not in blamed)
        return cls(tone, record.shown, True, sites, sites if tone == "healthy" else frozenset(), culprits, passed)

    @property
    def green(self) -> bool:
        return self.tone == "healthy"

    @property
    def troubled(self) -> bool:
        return self.tone in ("fault", "degraded")

    def is_about(self, sites: set[str]) -> bool:
        return self.tone is not None and not sites.isdisjoint(self.sites | self.sound)

    def clears(self, sites: set[str], router: str | None) -> bool:
        return router in self.passed or not sites.isdisjoint(self.sound)

    def shows_trouble_at(self, sites: set[str]) -> bool:
        return self.blames(sites, None) or (self.troubled and not sites.isdisjoint(self.sites - self.sound))

    def blames(self, sites: set[str], router: str | None) -> bool:
        return router in self.culprits if router else not sites.isdisjoint(self.culprits.values())


def _sound_sites(
    fact: Fact, tone: str | None, own_site: str | None, named: frozenset[str], inventory: Inventory
) -> frozenset[str]:
    if isinstance(fact, Comparison):
        states = {fact.site: fact.state, fact.other: fact.other_state}
        return frozenset(site for site, state in states.items() if site and state == "healthy")
    if tone == "healthy":
        return frozenset([own_site] if own_site else inventory.sites)
    if isinstance(fact, Reach):
        rows = list(fact.rows())
        blocking = {row["device"] for row in rows if row["outcome"] == "blocked"}
        doubted = {row["site"] for row in rows if row["outcome"] != "allowed"}
        doubted |= {edge.site for edge in inventory.edges.values() if edge.name in blocking}
        return frozenset(row["site"] for row in rows) - doubted
    # A look at the whole fabric clears the sites that it does not name, unless it left something out.
    is_whole = hasattr(fact, "problems") and not (getattr(fact, "more", 0) or getattr(fact, "gaps", ()))
    is_shared = any(problem.site is None for problem in getattr(fact, "problems", ()))
    if own_site is None and tone in ("fault", "degraded") and is_whole and not is_shared:
        return frozenset(inventory.sites) - named
    return frozenset()

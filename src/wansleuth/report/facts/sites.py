from wansleuth.facts.sites import MOST_SITES, AddressLocation, SiteList
from wansleuth.report.facts.interfaces import sighting_lines
from wansleuth.report.facts.obstacles import places
from wansleuth.report.facts.wording import tabulation, wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.table import Table
from wansleuth.report.wording import Words


@wording.register
def site_list(fact: SiteList, words: Words) -> Reply:
    first = fact.sites[:MOST_SITES]
    shown = len(first) if len(first) < fact.count else None
    lines = (Line("", places([site], words)) for site in first)
    return Reply(words("lookup.sites", count=fact.count, shown=shown), tuple(lines))


@tabulation.register
def table(fact: SiteList, words: Words) -> Table | None:
    rows = tuple((one.site, one.name, one.routers, one.vpn) for one in fact.sites)
    return Table("sites", words.columns("sites"), rows) if len(rows) > MOST_SITES else None


@wording.register
def location(fact: AddressLocation, words: Words) -> Reply:
    key = "lookup.located" if fact.places else "lookup.not_located"
    return Reply(
        words(key, address=fact.address, places=places(fact.places, words)),
        tuple(sighting_lines(fact.sightings, words)),
    )

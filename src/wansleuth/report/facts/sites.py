from wansleuth.facts.sites import AddressLocation, SiteList
from wansleuth.report.facts.obstacles import places
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words


@wording.register
def site_list(fact: SiteList, words: Words) -> Reply:
    shown = len(fact.sites) if len(fact.sites) < fact.count else None
    lines = (Line("", places([site], words)) for site in fact.sites)
    return Reply(words("lookup.sites", count=fact.count, shown=shown), tuple(lines))


@wording.register
def location(fact: AddressLocation, words: Words) -> Reply:
    key = "lookup.located" if fact.places else "lookup.not_located"
    return Reply(words(key, address=fact.address, places=places(fact.places, words)))

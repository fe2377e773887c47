"""Reads a message in the light of the one before it: the question that it answers, or the look-up that it repeats."""

import re
from dataclasses import replace

from wansleuth.agents.reading import FOLLOW_UPS, LONGEST_QUOTE, LOOK_UPS, REQUESTS, Reading
from wansleuth.agents.state import Pending, Thread
from wansleuth.network.inventory import Inventory, Network, network
from wansleuth.offline.carry_over import predicted
from wansleuth.offline.numbers import position_in_list
from wansleuth.offline.reader import Reader
from wansleuth.toolkit.traffic import is_open

_VALUE = re.compile(r"\d(?:[\d.:/]*\d)?")
_FROM = re.compile(r"(?i)\b(from|desde)\b")
_ORDERS, _SAME = re.compile(r"(?i)\b(tra[cz]|check|test|prueb|compr)"), re.compile(r"(?i)\b(same|mism)")
_SAME_TROUBLE = re.compile(r"(?i)\b(same|mism[oa]) (problem|issue|fault|fallo|incidencia)")
_NAMES_A_CLIENT = re.compile(r"(?i)\b(from|desde|source|origen|client\w*|pc|laptop|my ip|mi ip)\b")
_NAMES_A_SERVER = re.compile(r"(?i)\b(server|servidor|destin\w+|every(one|body)|todos)\b")
_TRACE, _NOW = re.compile(r"(?i)tra[cz][ea]"), re.compile(r"(?i)\b(now|current\w*|moment\w*|ahora|actual\w*)\b")
_THERE = re.compile(
    r"(?i)(?<!is )(?<!are )(?<!was )(?<!were )\b(there(?!'| (is|are|was|were))"
    r"|that (site|branch|office)|a(h|ll)[ií]|es[ae] s(ede|itio))\b"
)
_IT, _TO_IT = re.compile(r"(?i)\b(it|to that|a él)\b"), re.compile(r"(?i)\b(to|reach) it\b")
_THEN = re.compile(r"(?i)\b((that|same) (time|window|period|hour)|back then|(esa|misma) hora|ese momento)\b")
_AN_EARLIER_ONE = re.compile(r"(?i)\b(first|previous|original|other|primer[ao]?|otr[oa]) (site|branch|sede|sitio)\b")
_OF_A_SITE = ("status", "history", "top", "tunnels", "changes")
_ACTS = r"\S* (can|no pued|no lleg|is unable|has no|to\b)"
_LONGEST_CORRECTION = 6


def read_in_context(text: str, thread: Thread, reader: Reader, inventory: Inventory) -> Reading:
    """An answer to the bot's question reads as the message that led to the question, completed."""
    pending, asked = thread.pending, thread.asked
    if pending and (corrected := _corrected(text, pending, reader)):
        return replace(corrected, language=None)
    reading = (pending and _chosen(text, pending)) or reader.read(text, pending.expecting if pending else None)
    if _is_still_foreign(reading, text, thread, reader):
        return Reading("unknown", "en", foreign=True)
    reading = _with_what_it_points_at(reading, text, thread, reader)
    traced = {one.scope.site for one in (thread.case, thread.aside, *thread.faults) if one and one.scope}
    # In a thread that has its traffic, such a message may as well correct that as report something new.
    anew = reading.complains and not (reading.refines or thread.request or traced.issuperset(reading.sites))
    if reading.doubtful and thread.history and not (pending or anew):
        return _not_understood(reading)
    reading = _after_a_miss(reading, text, thread, reader)
    if reading.intent == "show_policy" and asked and asked.intent == "policy" and _SAME.search(text):
        reading = replace(reading, intent="compare")
    if reading.intent == "help" and "the commands" in text.lower() and is_open(thread.case, thread.earlier):
        return replace(reading, intent="fix")
    asks = "?" in text or not thread.request
    if reading.intent == "recheck" and asks and reading.site not in {None, *traced} and not reading.port:
        return replace(reading, intent="status")
    if reading.intent == "recheck":
        repeats = asked and not (
            is_open(thread.case, thread.earlier) or predicted(thread) or reading.sites or reading.port
        )
        repeats = repeats and not (asked and asked.intent == "policy" and thread.request) and not _TRACE.search(text)
        if asked and repeats and asked.intent == "history" and asked.period and asked.period.past:
            return replace(asked, intent="status", period=None, language=reading.language)
        return (
            replace(asked, language=reading.language)
            if asked and repeats
            else _at_its_start(reading, text, thread, inventory)
        )
    from_there = thread.request and _FROM.search(text)
    if reading.intent == "status" and len(reading.sites) == 1 and (from_there or _SAME_TROUBLE.search(text)):
        reading = replace(reading, intent="compare")
    if (
        reading.intent == "compare"
        and asked
        and asked.intent in ("policy", "history", "top")
        and len(reading.sites) == 1
    ):
        return _changed(asked, replace(reading, site=reading.sites[0], destination_site=None))
    if reading.intent == "trace" and reading.port and not (reading.sites or reading.source or reading.destination):
        reading = replace(reading, refines=reading.refines or str(reading.port) in text)
    answers = reading.intent == "trace" and reading.refines
    if answers and pending and pending.reading.intent not in REQUESTS:
        return _changed(pending.reading, reading, answers=True)
    orders = _ORDERS.search(text) or (thread.request and _SAME.search(text) and asked and asked.intent != "policy")
    complains = reading.complains and not reading.corrects
    if asked and answers and not (pending or complains or orders) and _fits(asked, reading):
        # A longer message says more than "the same for this", and what that is the rules do not know.
        if reading.doubtful or len(_VALUE.sub("", text).split()) > _LONGEST_CORRECTION:
            return _not_understood(reading)
        present = asked.intent == "history" and _NOW.search(text)
        return _changed(replace(asked, intent="status", period=None) if present else asked, reading)
    if answers and not (pending or thread.request or reading.complains or orders or reading.minutes):
        placed = (reading.sites or reading.unknown_site) and not (reading.port or reading.source or reading.vpn)
        reading = replace(reading, intent="status") if placed else reading
    if reading.intent in ("trace", "watch") and _is_the_server(reading, text, thread, inventory):
        reading = replace(reading, source=None, destination=reading.source)
    return replace(reading, intent="watch") if answers and pending and pending.reading.intent == "watch" else reading


def _not_understood(reading: Reading) -> Reading:
    return Reading("unknown", reading.language, sites=reading.sites, names=reading.names)


def _after_a_miss(reading: Reading, text: str, thread: Thread, reader: Reader) -> Reading:
    """A message that leans on one which was not served must not be read as leaning on the one before that."""
    if not thread.missed:
        return reading
    named = reader.values(thread.missed)
    if reading.intent in (*FOLLOW_UPS, "more_detail", "write_up", "fix"):
        of_substance = named.sites or named.names or _VALUE.search(thread.missed)
        return replace(reading, skipped=(*reading.skipped, thread.missed)) if of_substance else reading
    leans = reading.intent == "trace" and reading.refines and not (thread.pending or _ORDERS.search(text))
    last = thread.asked or thread.request
    if reading.intent in _OF_A_SITE and reading.refines and not (reading.sites or reading.source or thread.pending):
        leans = bool(last and set(named.sites) - {last.site})
    elif reading.intent == "recheck" and thread.request and not reading.port:
        # "Wrong port, 9443" has taken the request back, although it was not understood.
        values, port = set(_VALUE.findall(thread.missed)), str(thread.request.port)
        others = values - {port} or (not reading.sites and set(named.sites) - {last and last.site})
        leans = bool(others) and (named.complains or port in values)
    if leans and named.intent != "change_request":
        return replace(_not_understood(reading), skipped=(thread.missed, text[:LONGEST_QUOTE]))
    return reading


def _with_what_it_points_at(reading: Reading, text: str, thread: Thread, reader: Reader) -> Reading:
    """The site or server that the user named last is "there" or "it", whether or not that message was served."""
    earlier = (reader.values(said) for role, said in reversed(thread.history) if role == "user")
    if reading.intent in (*_OF_A_SITE, "compare") and not reading.period and _THEN.search(text):
        said = (reader.values(said).period for role, said in reversed(thread.history) if role == "user")
        period = next(filter(None, said), None)
        if not (period and period.since):
            return _not_understood(reading)
        reading = replace(reading, intent="top" if reading.intent == "top" else "history", period=period)
    placed = reading.sites or reading.site or reading.site_choices or reading.unknown_site
    if reading.intent in _OF_A_SITE and not (placed or reading.source) and _THERE.search(text):
        sites = next((one.sites for one in earlier if one.sites), ())
        return replace(reading, site=sites[0], sites=sites) if len(sites) == 1 else replace(reading, refines=True)
    if reading.intent == "trace" and not (placed or reading.source or thread.pending) and _AN_EARLIER_ONE.search(text):
        return _not_understood(reading)
    far_end = reading.destination or reading.destination_site or reading.application
    if reading.intent == "trace" and not far_end and (reading.port or _IT.search(text)):
        last = next(earlier, reading)
        unserved = last.intent not in REQUESTS or thread.missed
        if len(last.names) == 1 and (unserved or _TO_IT.search(text)):
            return replace(reading, destination=last.names[0])
        if thread.request and thread.request.destination and _TO_IT.search(text):
            return replace(reading, destination=thread.request.destination)
    return reading


def _is_still_foreign(reading: Reading, text: str, thread: Thread, reader: Reader) -> bool:
    """A few words of Portuguese or Italian can pass for Spanish that the rules do not understand."""
    vague = reading.intent in ("unknown", "question") or (reading.intent == "trace" and not reading.sites)
    if not vague or (reading.language, thread.language) != ("es", "en") or "¿" in text or reading.source:
        return False
    return any(reader.read(said).foreign for role, said in thread.history if role == "user")


def _corrected(text: str, pending: Pending, reader: Reader) -> Reading | None:
    if not pending.wrong or len(text.split()) > _LONGEST_CORRECTION:
        return None
    values = [name.text for name in reader.resolver.find(text)] or _VALUE.findall(text)
    if pending.wrong.field == "time":
        period = reader.read(text).period
        return replace(pending.reading, period=period, problems=()) if period and period.since else None
    if len(values) != 1 or reader.read(text).intent in LOOK_UPS:
        return None
    if pending.wrong.field == "minutes":
        return Reading(pending.reading.intent, minutes=int(values[0]), refines=True) if values[0].isdecimal() else None
    wrong = (
        pending.wrong.text if pending.wrong.text.lower() in pending.text.lower() else "".join(pending.reading.names[:1])
    )
    mended = re.sub(re.escape(wrong), lambda _: values[0], pending.text, flags=re.IGNORECASE)
    return reader.read(mended) if wrong else None


def _chosen(text: str, pending: Pending) -> Reading | None:
    """As in "the second one"."""
    position = position_in_list(text)
    if position is None or not 0 < position <= len(pending.choices):
        return None
    site, vpn = pending.choices[position - 1]
    return Reading("trace", site=site, vpn=vpn or None, refines=True)


def _fits(asked: Reading, reading: Reading) -> bool:
    """As in "and Bergen?" after "tunnels at Oslo"."""
    places = bool(reading.sites or reading.site_choices or reading.unknown_site)
    addresses = bool(reading.source or reading.destination)
    if asked.intent == "policy" or reading.port or reading.protocol or reading.minutes:
        return asked.intent == "policy" and not reading.minutes
    return addresses != places and (asked.intent == "routes" or addresses == (asked.intent == "locate"))


def _changed(asked: Reading, new: Reading, answers: bool = False) -> Reading:
    """The earlier question, with the new message's values."""
    place = {"site": new.site, "site_choices": new.site_choices, "unknown_site": new.unknown_site, "sites": new.sites}
    moved = place if any(place.values()) and (asked.intent != "policy" or not new.destination_site) else {}
    own = {
        key: value
        for key in ("vpn", "source", "destination", "destination_site", "port", "protocol", "names")
        if (value := getattr(new, key))
    }
    stale: dict[str, object] = {"source": None} if moved and not answers else {}
    stale |= {"site": None, "sites": ()} if new.source and not moved and asked.intent == "policy" else {}
    stale |= {"protocol": None} if new.port else {}
    stale |= {"destination": None, "destination_site": None} if new.destination or new.destination_site else {}
    return replace(asked, language=new.language, also=(), skipped=(), **stale | moved | own)  # type: ignore[arg-type]


def _at_its_start(reading: Reading, text: str, thread: Thread, inventory: Inventory) -> Reading:
    """In "I fixed the ACL in Oslo, check again", Oslo is on the traffic's way, and not where it starts."""
    case = thread.case
    if not case or _FROM.search(text):
        return reading
    routers = [cause.system_ip for cause in case.causes]
    routers += [router.system_ip for router in case.witness.routers("upstream")] if case.witness else []
    starts = {one.scope.site for one in (case, *thread.faults) if one.scope}
    on_the_way = {inventory.site_of(router) for router in routers} - starts - {None}
    return replace(
        reading,
        site=None if reading.site in on_the_way else reading.site,
        destination_site=None if reading.destination_site in on_the_way else reading.destination_site,
    )


def _is_the_server(reading: Reading, text: str, thread: Thread, inventory: Inventory) -> bool:
    """The words alone make a lone address the client's. Where it is, and what else is said, may show it is not."""
    address, last = network(reading.source or ""), thread.request
    if address is None or reading.destination or _NAMES_A_CLIENT.search(text):
        return False
    at = {inventory.site_of(port.system_ip) for port in inventory.connected(str(address))}
    site = reading.site or (last.site if last and reading.refines and not last.destination else None)
    if site and (at or address.is_global) and not reading.destination_site:
        return site not in at
    if (
        reading.site
        or (reading.destination_site and not reading.refines)
        or re.search(rf"{re.escape(str(address[0]))}{_ACTS}", text)
    ):
        return False
    if last and last.destination and _shared(address, last.destination) > max(15, _shared(address, last.source)):
        return True
    return address.num_addresses == 1 and bool(reading.application or _NAMES_A_SERVER.search(text))


def _shared(one: Network, prefix: str | None) -> int:
    """How many leading bits two addresses share. An unknown client counts as just outside the subnet."""
    other = network(prefix or "")
    if other is None or other.version != one.version:
        return 0 if prefix else 23
    return one.max_prefixlen - (int(one.network_address) ^ int(other.network_address)).bit_length()

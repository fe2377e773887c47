"""Reads a message in the light of the one before it: the question that it answers, or the look-up that it repeats."""

import re
from dataclasses import replace

from wansleuth.agents.requests import NAMES_A_CLIENT
from wansleuth.agents.sites import Sites
from wansleuth.agents.state import Pending, Thread
from wansleuth.network.inventory import Inventory, network
from wansleuth.reader.numbers import position_in_list
from wansleuth.reader.reading import REQUESTS, Reading

_VALUE = re.compile(r"\d(?:[\d.:/]*\d)?")
_FROM = re.compile(r"(?i)\b(from|desde)\b")
_ELLIPSIS = re.compile(
    r"(?i)\W*((and|now|y|ahora|what about|how about|qu[eé] tal) )*((at|in|for|en|de) )?"
    r"(?!.*(same|mism|tra[cz]))\S+( \S+){0,2}\s*"
)
_LONGEST_CORRECTION = 6


async def read_in_context(text: str, thread: Thread, sites: Sites) -> Reading:
    """An answer to the bot's question reads as the message that led to the question, completed."""
    pending = thread.pending
    if pending and (corrected := await _corrected(text, pending, sites)):
        return corrected
    reading = (pending and _chosen(text, pending)) or await sites.read(text, pending.expecting if pending else None)
    if reading.intent == "recheck":
        return _without_the_place_of_the_fix(reading, text, thread, sites.inventory)
    if reading.intent != "trace" or not reading.refines:
        return reading
    if pending and pending.reading.intent not in REQUESTS:
        return replace(
            pending.reading, site=reading.site, site_choices=reading.site_choices, unknown_site=reading.unknown_site
        )
    if thread.lookup and not pending and _is_another_subject(reading, text, thread):
        return replace(reading, intent=thread.lookup)
    if _is_the_missing_server(reading, text, thread, sites.inventory):
        reading = replace(reading, source=None, destination=reading.source)
    return replace(reading, intent="watch") if pending and pending.reading.intent == "watch" else reading


async def _corrected(text: str, pending: Pending, sites: Sites) -> Reading | None:
    values = _VALUE.findall(text) if len(text.split()) <= _LONGEST_CORRECTION else []
    if not pending.wrong or len(values) != 1:
        return None
    if pending.wrong.field == "minutes":
        return Reading(pending.reading.intent, minutes=int(values[0]), refines=True) if values[0].isdecimal() else None
    if pending.wrong.text not in pending.text:
        return None
    return await sites.read(pending.text.replace(pending.wrong.text, values[0]), None)


def _chosen(text: str, pending: Pending) -> Reading | None:
    """As in "the second one"."""
    position = position_in_list(text)
    if position is None or not 0 < position <= len(pending.choices):
        return None
    site, vpn = pending.choices[position - 1]
    return Reading("trace", site=site, vpn=vpn or None, refines=True)


def _without_the_place_of_the_fix(reading: Reading, text: str, thread: Thread, inventory: Inventory) -> Reading:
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


def _is_another_subject(reading: Reading, text: str, thread: Thread) -> bool:
    """As in "and Bergen?" after "tunnels at Oslo"."""
    if not _ELLIPSIS.fullmatch(text) or _FROM.search(text) or reading.port or reading.protocol or reading.minutes:
        return False
    places = bool(reading.site or reading.site_choices or reading.unknown_site)
    addresses = bool(reading.source or reading.destination)
    return (addresses and not places) if thread.lookup == "locate" else (places and not addresses)


def _is_the_missing_server(reading: Reading, text: str, thread: Thread, inventory: Inventory) -> bool:
    """A lone address that cannot be at the site in question is no client there."""
    last, address = thread.request, network(reading.source or "")
    if not (last and last.site and address and reading.source) or last.destination:
        return False
    if reading.site or reading.destination or NAMES_A_CLIENT.search(text):
        return False
    at = {inventory.site_of(port.system_ip) for port in inventory.connected(reading.source, None)}
    return last.site not in at and (bool(at) or address.is_global)

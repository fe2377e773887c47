"""Reads one chat message into a `Reading`."""

from dataclasses import replace

from wansleuth.reader.clauses import Clauses
from wansleuth.reader.ends import settle_ends
from wansleuth.reader.intents import intent_of
from wansleuth.reader.language import language_of
from wansleuth.reader.numbers import is_identifier
from wansleuth.reader.places import Places
from wansleuth.reader.reading import REQUESTS, Expecting, Problem, Reading
from wansleuth.reader.refinement import refines, reverses, widens
from wansleuth.reader.scan import Scan, scan
from wansleuth.reader.services import Traffic, find_bare_ports, settle
from wansleuth.reader.site_index import in_order
from wansleuth.reader.spelling import words
from wansleuth.reader.wording import Wording

# All that may surround a number that answers a question.
_AROUND_ANSWER = words("""
    its it is that thats the one in on at from i think believe guess should be would use try number id please thanks
    sorry
    ok yes oh ah probably maybe we were are they theyre im am go with lets take pick say
    es la el en desde de creo que usa prueba con numero por favor gracias vale si perdon seria estan estamos esta
    , . ? ; ( )
""")
_LONGEST_NAME = 6
_LAST_VPN = 65535


def read(text: str, places: Places, expecting: Expecting | None = None) -> Reading:
    """`expecting` is what the bot has just asked for, so that a bare number or name can answer it."""
    found = scan(text, places.index)
    if expecting and (answer := _number_as_answer(found, expecting)):
        return answer
    reading = _reading(found, expecting)
    if expecting == "site" and reading.intent == "unknown" and len(found.message.tokens) <= _LONGEST_NAME:
        reading = _reading(scan(text, places.index, whole_message=True), expecting)
    return reading


def _number_as_answer(found: Scan, expecting: Expecting) -> Reading | None:
    message = found.message
    numbers = [token for at, token in message.free("number") if is_identifier(message, at)]
    answered = found.vpns if expecting == "vpn" else any(not mention.is_address for mention in found.mentions)
    others = (token.text for _, token in message.free("word", "mark"))
    if len(numbers) != 1 or answered or not _AROUND_ANSWER.issuperset(others):
        return None
    number = str(int(numbers[0].text))
    at = message.tokens.index(numbers[0])
    message.claim(at, at + 1, f"@{expecting}")
    reading = replace(_reading(found, expecting), intent="trace", refines=True)
    if expecting == "site":
        return replace(reading, site=number)
    if int(number) > _LAST_VPN:
        return replace(reading, problems=(*reading.problems, Problem("vpn", numbers[0].typed)))
    return replace(reading, vpn=number)


def _reading(found: Scan, expecting: Expecting | None) -> Reading:
    message = found.message
    traffic = found.traffic + find_bare_ports(message, found.problems)
    language = language_of(message)
    wording, clauses = Wording(message.line()), Clauses(message)
    intent = intent_of(wording)
    answers = expecting == "site" and len(found.mentions) == 1
    mentions = [replace(mention, central=False) for mention in found.mentions] if answers else found.mentions
    client, server = settle_ends(message, mentions, clauses, intent, spanish=language != "en")
    port, protocol, ping = settle(traffic + [Traffic(at, port) for at, port in server.ports], clauses)
    vpns = set(clauses.foremost(found.vpns))
    return Reading(
        intent,
        language,
        site=min(client.sites) if len(client.sites) == 1 else None,
        site_choices=in_order(client.sites) if len(client.sites) > 1 else (),
        unknown_site=client.unknown_site,
        destination_site=min(server.sites) if len(server.sites) == 1 else None,
        vpn=vpns.pop() if len(vpns) == 1 else None,
        source=client.network,
        destination=server.network,
        port=port,
        protocol=protocol,
        minutes=found.minutes,
        flow_id=found.flow_id,
        trace_id=found.trace_id,
        ping=ping,
        refines=refines(wording, intent, expecting, client.named, server.named),
        problems=tuple(dict.fromkeys(found.problems)),
        reverse=intent in REQUESTS and reverses(wording),
        widens=widens(wording, intent) if intent in REQUESTS else None,
    )

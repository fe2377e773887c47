"""Reads one chat message into a `Reading`."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from wansleuth.agents.reading import LONGEST_QUOTE, LOOK_UPS, REQUESTS, Expecting, Intent, Problem, Reading
from wansleuth.names.resolver import NameResolver
from wansleuth.names.sites import SiteIndex, in_order
from wansleuth.names.spelling import fold, words
from wansleuth.names.times import find_deadline, find_time
from wansleuth.network.inventory import network
from wansleuth.offline import subjects
from wansleuth.offline.clauses import Clauses
from wansleuth.offline.ends import settle_ends
from wansleuth.offline.intents import forbids_trace, intent_of, nods
from wansleuth.offline.language import language_of
from wansleuth.offline.message import cleaned
from wansleuth.offline.numbers import is_identifier
from wansleuth.offline.refinement import refines, reverses, widens
from wansleuth.offline.scan import Scan, scan
from wansleuth.offline.services import Traffic, find_bare_ports, settle
from wansleuth.offline.wording import Wording

# All that may surround a number that answers a question.
_AROUND_ANSWER = words("""
    its it is that thats the one in on at from i think believe guess should be would use try number id please thanks
    sorry ok yes oh ah probably maybe we were are they theyre im am go with lets take pick say , . ? ; ( )
    es la el en desde de creo que usa prueba con numero por favor gracias vale si perdon seria estan estamos esta
""")
_ASKS = (
    r"(?:what|which|who|how|is|are|was|were|did|any|anything|show|list|tell|give|where|write|draft|status|history|top"
    r"|fix|can you|shut|reboot|restart|remove|disable|call|send|open a|reinicia|apaga|quita|llama"
    r"|¿\w+|qu[eé]|cu[aá]l|c[oó]mo|d[oó]nde|muestra|dime|redacta|estado)\b"
)
_BETWEEN_PARTS = re.compile(
    rf"(?i)(?<=[?.!;])\s+|\n|(?:,|,? (?:and|y|plus)|,? (?:and )?(?:also|then|adem[aá]s)) +(?={_ASKS})"
)
_LEAD_IN = re.compile(rf"(?i): (?=(?:{_ASKS}|can |could |does )[^\n:]{{1,200}}\?)")
# Such a sentence tells of the traffic's ends, or of what works, and asks for nothing.
_DESCRIBES = re.compile(
    r"(?i)\b(serv[ei]|client|source|dest|origen|user|usuario|host|est[aá]|fine|works|funciona|vpn|\d+\.\d)"
    r"|\b(its?|we|they|he|she|is|are|am|im|ok|can)\b"
)
_PORT_LIKE = re.compile(r"(?<![\w.:-])[0-9]{2,5}(?![\w.:-])")
_OF_RULES = re.compile(r"(?i)\b(config|polic|pol[ií]tica|acl|rule|regla)")
_AND = re.compile(r"(?i),? (?:and|y|plus|also|as well as) ")
_ASKING = re.compile(rf"(?i)\W*(?:(?:and|also|btw|y|please),? )*{_ASKS}|.*\?\s*$")
_FURTHER = (*LOOK_UPS, "write_up", "fix", "change_request")
_MOST_PARTS = 12
_MOST_JOINTS = 2
_LONGEST_NAME = 6
_LAST_VPN = 65535


@dataclass(frozen=True)
class Reader:
    """`now` is in the team's zone. Without it, no time is read."""

    sites: SiteIndex = field(default_factory=SiteIndex)
    resolver: NameResolver = field(default_factory=NameResolver)
    now: datetime | None = None

    def read(self, text: str, expecting: Expecting | None = None) -> Reading:
        """`expecting` is what the bot has just asked for, so that a bare number or name can answer it."""
        text = _LEAD_IN.sub(", ", cleaned(text))
        whole, parts = self._read(text, expecting), list(filter(None, _BETWEEN_PARTS.split(text)))
        if whole.foreign or whole.intent == "stop" or len(parts) > _MOST_PARTS:
            return whole
        halves = [self._halves(part) for part in parts]
        parts = [one for part, pair in zip(parts, halves, strict=True) for one in pair or [part]]
        if len(parts) < 2:
            return whole
        asked = {
            one: self._read(one, None) for one in parts if _ASKING.match(one) or any(one in pair for pair in halves)
        }
        asked |= dict(self._elsewhere(parts, whole))
        further = {part: one for part, one in asked.items() if one.intent in _FURTHER or one.defines}
        unread = [part for part, one in asked.items() if one.intent in ("unknown", "question") and part not in further]
        unread = [part for part in unread if not (asked[part].source or asked[part].destination or asked[part].port)]
        if not (further or unread):
            return whole
        rest = self._read(" ; ".join(part for part in parts if part not in further and part not in unread), expecting)
        others = [_about(one, rest if rest.sites or rest.source else whole) for one in further.values()]
        described = rest.complains or not rest.refines or rest.source or rest.destination
        # Beside another request, it takes some traffic or a place to make a complaint.
        placed = whole.sites or whole.source or whole.destination or whole.port or whole.application or not further
        if rest.intent in REQUESTS and _hangs_on(rest, {part: asked[part] for part in unread}):
            rest = Reading("unknown")
            whole = replace(rest, language=whole.language)
        # As in "it goes live on Monday", a time makes no question by itself.
        looks_up = rest.intent in LOOK_UPS and (rest.intent != "history" or rest.complains or not further)
        if (
            looks_up
            or rest.intent in ("recheck", "watch", "compare")
            or (rest.intent == "trace" and described and placed)
        ):
            others.insert(0, _about(rest, whole) if rest.complains else rest)
        elif rest.intent != "thanks":
            unread += [part for part in parts if part not in further and part not in unread]
        if not others:
            return whole
        skipped = tuple(
            part[:LONGEST_QUOTE] for part in unread if len(part.split()) > 3 or self._read(part, None).sites
        )
        skipped += tuple(part for one in others for part in one.skipped)
        first = replace(others[0], language=whole.language, ticket=whole.ticket, forbids_trace=whole.forbids_trace)
        bare = first.intent == "trace" and not (first.source or first.destination or first.port or first.application)
        return replace(
            first, also=tuple(others[1:]), skipped=skipped, doubtful=bool(bare and (skipped or first.doubtful))
        )

    def values(self, text: str) -> Reading:
        """All that a message names, in whichever of its parts."""
        return self._read(cleaned(text), None)

    def _elsewhere(self, parts: list[str], whole: Reading) -> Iterator[tuple[str, Reading]]:
        """Later sentences that want something at a site which is at neither end of the first one's traffic."""
        first = self._read(parts[0], None) if whole.sites else whole
        ends = {*first.sites, *(() if first.destination else (whole.site, whole.destination_site))}
        for part in parts[1:] if whole.sites and (first.site or first.source) else ():
            one = self._read(part, None)
            unknown = one.intent in ("trace", "unknown") and len(part.split()) > 3 and not _DESCRIBES.search(part)
            if set(one.sites) - ends and (unknown or one.intent in _FURTHER):
                yield part, replace(one, intent="unknown") if unknown else one

    def _halves(self, part: str) -> tuple[str, ...]:
        """As in "the fix and a handover", where each side of an "and" asks for something else."""
        for joint in list(_AND.finditer(part))[:_MOST_JOINTS]:
            halves = part[: joint.start()], part[joint.end() :]
            readings = [self._read(half, None) for half in halves]
            stand_alone = (
                one.intent in _FURTHER or (one.intent == "unknown" and one.sites and len(half.split()) > _LONGEST_NAME)
                for half, one in zip(halves, readings, strict=True)
            )
            if len({(one.intent, one.audience) for one in readings}) > 1 and all(stand_alone):
                return halves
        return ()

    def _read(self, text: str, expecting: Expecting | None, whole_message: bool = False) -> Reading:
        names = [
            one
            for one in self.resolver.find(text)
            if one.in_file or not (network(one.name) or self.sites.match(one.name))
        ]
        zone = (self.now and self.now.tzinfo) or UTC
        watches = self.now and subjects.WATCH.search(text)
        deadline = find_deadline(text, self.now, zone) if self.now and watches else None
        time = find_time(text, self.now, zone) if self.now else None
        found = scan(text, self.sites, names, [(one.start, one.end) for one in (deadline, time) if one], whole_message)
        if expecting and (answer := _number_as_answer(found, expecting)):
            return answer
        reading = replace(_reading(found, expecting), names=tuple(dict.fromkeys(one.name for one in names)))
        if deadline and self.now and deadline.at:
            reading = replace(reading, minutes=math.ceil((deadline.at - self.now).total_seconds() / 60))
        elif deadline:
            reading = replace(reading, problems=(*reading.problems, Problem("minutes", deadline.text)))
        if expecting == "site" and reading.intent == "unknown" and len(found.message.tokens) <= _LONGEST_NAME:
            return reading if whole_message else self._read(text, expecting, whole_message=True)
        return subjects.in_its_time(reading, time, found.message) if time else reading


def _hangs_on(request: Reading, unread: dict[str, Reading]) -> bool:
    """Whether the parts that were not understood may be the point of the message, or say what is to be traced."""
    if not unread or request.port or request.destination:
        # Bare values, beside a question about the configuration, are what that question is about.
        return not request.complains and any(map(_OF_RULES.search, unread))
    elsewhere = not (request.sites or request.source) and any(one.sites for one in unread.values())
    return bool(request.doubtful or elsewhere or _PORT_LIKE.search(" ".join(unread)))


def _about(question: Reading, message: Reading) -> Reading:
    """A further question that names no place is about the place, and the time, of the rest of its message."""
    placed = question.sites or question.unknown_site or question.source
    if placed or question.intent in ("locate", "list_sites", "question", "change_request"):
        return question
    if question.intent == "status" and not (question.refines or question.of_one_site):
        return question
    keys = ["site", "site_choices", "unknown_site", "period"]
    keys += ["source", "destination", "destination_site", "vpn", "port", "protocol"] * (question.intent == "policy")
    return replace(question, **{key: getattr(question, key) or getattr(message, key) for key in keys})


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
    language, application = language_of(message), subjects.find_application(message)
    line = " ".join("@app" if word == fold(application or "") else word for word in message.line().split())
    wording, clauses, foreign = Wording(line), Clauses(message), language == "other"
    intent: Intent = intent_of(wording)
    intent = subjects.foreign_intent(wording, intent) if foreign else intent
    answers = expecting == "site" and len(found.mentions) == 1
    intent = (
        "trace"
        if expecting
        and intent == "unknown"
        and f"@{expecting}" in wording.labels
        and not (wording.questions or foreign)
        else intent
    )
    mentions = [replace(mention, central=False) for mention in found.mentions] if answers else found.mentions
    client, server = settle_ends(message, mentions, clauses, intent, spanish=language != "en")
    port, protocol, ping = settle(traffic + [Traffic(at, port) for at, port in server.ports], clauses)
    vpns = set(clauses.foremost(found.vpns))
    leans = refines(wording, intent, expecting, client.named, server.named) and not (foreign and intent == "trace")
    reading = Reading(
        intent,
        "en" if language == "other" else language,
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
        refines=leans,
        problems=tuple(dict.fromkeys(found.problems)),
        reverse=intent in REQUESTS and reverses(wording),
        widens=widens(wording, intent) if intent in REQUESTS else None,
        sites=tuple(
            dict.fromkeys(min(one.sites) for one in found.mentions if len(one.sites) == 1 and not one.is_address)
        ),
        application=application or (None if server.network else server.unknown_site),
        nods=intent == "yes" and nods(wording),
        forbids_trace=forbids_trace(wording),
        foreign=foreign,
    )
    return subjects.with_subjects(reading, wording, message)

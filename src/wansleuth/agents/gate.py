"""The gate on a model's `run_trace`, the one tool that loads a router. Limits and approval come after it."""

import re
from dataclasses import asdict
from difflib import SequenceMatcher
from typing import Any

from wansleuth.agents.context import TurnContext
from wansleuth.agents.grounds import Grounds, grounds_of
from wansleuth.agents.reading import LOOK_UPS, REQUESTS
from wansleuth.facts.obstacles import Failure
from wansleuth.names.spelling import fold, parts
from wansleuth.network.inventory import network
from wansleuth.toolkit.traffic import arguments_of, request_in

# Lissabon and Lisbon are 0.86 alike, München and Munich 0.77, and Madrid and Munich 0.33.
_ALIKE = 0.65
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]")
# Fewer words than this, of which the rules know none, are chatter.
_WORDS_OF_A_REQUEST = 4
_OPTIONAL = ("vpn", "port", "application", "minutes", "watch")
_ENDS = ("source", "destination")
_NAMES = ("site", "other", "name", "address", *_ENDS)
# Of run_trace's nine arguments, no message gives this many.
_FILLED_IN = 8
_SITES_OFFERED = 8


class Refusal(Exception):
    """The text tells the model how to mend its call. A `final` one leaves nothing to mend."""

    def __init__(self, guard: str, advice: str, *, final: bool = False) -> None:
        super().__init__(advice)
        self.guard, self.final = guard, final


def gated(context: TurnContext, given: dict[str, Any]) -> dict[str, Any]:
    """The arguments to run. Raises Refusal."""
    _check_that_one_is_due(context, given)
    grounds = grounds_of(context)
    # A wider filter hides nothing, and the tool finds the VPN by itself.
    invented: list[str] = [key for key in _OPTIONAL if key in given and not _is_given(context, key, given, grounds)]
    invented += ["protocol"] if "port" in invented and given.get("protocol", "") not in grounds.words else []
    if len(given) >= _FILLED_IN:
        # In a language that the rules cannot read, nothing else shows that nobody asked for an hour's watch.
        asked = {"minutes": context.turn.reading.minutes, "watch": context.turn.reading.intent == "watch"}
        invented += [key for key in asked if key in given and key not in invented and not asked[key]]
    proposed = {key: str(value)[:80] for key, value in given.items()}
    context.note("arguments", guard=f"not the user's: {', '.join(invented)}" * bool(invented), proposed=proposed)
    for end in _ENDS:
        if end in given and not _is_an_end(context, given[end], grounds):
            advice = f"Nobody gave the {end} {given[end]}. Use one from the conversation, or leave it out."
            raise Refusal("invented address", advice)
    given = _without_repeats(context, given)
    _check_site(context, given, grounds)
    check_names(context, given)
    arguments = _completed(context, {key: value for key, value in given.items() if key not in invented})
    if context.turn.spent.traces and request_in(arguments, context.team.services.fabric.sites) == context.turn.request:
        raise Refusal("one trace a turn", "That trace has just run.", final=True)
    return arguments


def check_names(context: TurnContext, given: dict[str, Any]) -> None:
    """For any tool. A name that fits nothing is quoted in the question about it, so it must be somebody's own."""
    services = context.team.services
    for key in _NAMES:
        name = str(given.get(key, ""))
        if not name or network(name) or services.fabric.sites.match(name) or not services.fabric.inventory.edges:
            continue
        said, listed = grounds_of(context).text, any(one.in_file for one in services.resolver.find(name))
        if not (listed or all(re.search(rf"\b{word}\b", said) for word in re.findall(r"\w+", fold(name)))):
            sites = list(services.fabric.inventory.sites.items())[:_SITES_OFFERED]
            known = "; ".join(context.words("ask.place", site=site, name=edges[0].name) for site, edges in sites)
            advice = f"Nobody gave the {key} {name[:80]}. Use the user's own word, or none. Some sites: {known}."
            raise Refusal("invented name", advice)


def _without_repeats(context: TurnContext, given: dict[str, Any]) -> dict[str, Any]:
    """A small model fills each argument with a value that it has already used for another."""
    site, source, destination = (given.get(key) for key in ("site", *_ENDS))
    is_a_site = bool(site and not network(site) and context.team.services.fabric.sites.match(site))
    repeats = {
        "site": site == source and not is_a_site,
        "source": is_a_site and source in (site, destination),
        "destination": is_a_site and destination == site,
    }
    return {key: value for key, value in given.items() if not repeats.get(key)}


def _check_that_one_is_due(context: TurnContext, given: dict[str, Any]) -> None:
    """The rules' reading stops a trace only where it has recognized the message as something else."""
    turn, reading = context.turn, context.turn.reading
    allowed = min(context.team.budget.traces, 1 + turn.sent_back)
    begun = sum(call.name == "run_trace" and not call.refused for call in turn.calls) - len(turn.facts(Failure))
    if max(begun, turn.spent.traces) >= allowed or turn.awaiting or turn.watch:
        site = request_in(given, context.team.services.fabric.sites).site
        if site in context.team.services.fabric.inventory.sites and turn.request and site != turn.request.site:
            turn.untraced.append(site)
        raise Refusal("one trace a turn", "No further trace can run for this message.", final=True)
    if reading.forbids_trace:
        raise Refusal("no trace was asked for", "The user wants no trace. Use the other tools.", final=True)
    if reading.foreign or reading.intent in REQUESTS:
        return
    about_traffic = bool(reading.complains or reading.port or reading.destination or reading.application)
    if reading.intent in ("unknown", "question") and not reading.defines:
        repeats = not given or request_in(given, context.team.services.fabric.sites) == context.thread.request
        # A word or two may say "again" in another language, but only where one is spoken or something is asked.
        repeats &= "?" in turn.text or any(context.team.rules.glance(text).foreign for text in context.typed())
        about_traffic |= str(given.get("port")) in re.findall("[0-9]+", turn.text)
        due = repeats or about_traffic or bool(reading.sites) or len(turn.text.split()) >= _WORDS_OF_A_REQUEST
    else:
        of_state = reading.intent in LOOK_UPS and reading.intent not in ("history", "locate", "routes")
        due = of_state and (reading.complains if reading.intent == "policy" else about_traffic)
    if not due:
        advice = "A trace sees only live traffic, and this message asks for none. Use the other tools."
        raise Refusal("no trace was asked for", advice, final=True)


def _completed(context: TurnContext, given: dict[str, Any]) -> dict[str, Any]:
    """What the model left out of a follow-up carries over from the conversation. What it gave always stands."""
    reading, sites = context.turn.reading, context.team.services.fabric.sites
    ruled, own = context.team.rules.request(context), request_in(given, sites)
    timing = {"minutes": reading.minutes, "watch": reading.intent == "watch"}
    given = {key: value for key, value in timing.items() if value} | given
    leans = reading.refines or reading.intent == "compare" or context.thread.pending or not (own.site or own.source)
    if not given.keys() - timing.keys():
        return arguments_of(ruled) | given
    if not leans or own.site not in (None, ruled.site) or (own.source and own.source != ruled.source):
        return given
    if reading.foreign:
        ruled = type(ruled)(ruled.site, ruled.vpn)
    carried = {
        key: value
        for key, value in arguments_of(ruled).items()
        if value not in asdict(own).values() or key in ("site", "vpn")
    }
    replaced = {
        "destination": ("toward", "application"),
        "application": ("destination", "toward"),
        "port": ("protocol",),
    }
    stale = {key for new, old in replaced.items() if new in given and given[new] != carried.get(new) for key in old}
    return {key: value for key, value in carried.items() if key not in stale} | given


def _is_given(context: TurnContext, key: str, given: dict[str, Any], grounds: Grounds) -> bool:
    reading, value = context.turn.reading, str(given[key])
    if key == "watch":
        return reading.intent != "trace" or bool(reading.foreign or reading.minutes or reading.period)
    if key == "minutes":
        # "For 20 minutes" more often says how long a fault has lasted.
        watches = reading.intent == "watch" or ("watch" in given and _is_given(context, "watch", given, grounds))
        return given[key] == reading.minutes or reading.foreign or watches
    if key == "application":
        # Alone it may be the model's name for what was described, but beside a server it only narrows the match.
        return "destination" not in given or (grounds.has_name(value) and "port" not in given)
    if key == "port":
        asked = int(value) in (reading.port, context.team.rules.request(context).port)
        return asked or (int(value) in grounds.ports and value not in (reading.site, reading.vpn))
    return value.rpartition(" ")[2] in grounds.numbers


def _is_an_end(context: TurnContext, end: str, grounds: Grounds) -> bool:
    """A site's name is checked by the tool, and a host's must be somebody's own words."""
    if prefix := network(end):
        return prefix in grounds.addresses
    return bool(context.team.services.fabric.sites.match(end)) or grounds.has_name(end) or not re.search(r"[.:]", end)


def _check_site(context: TurnContext, given: dict[str, Any], grounds: Grounds) -> None:
    """The model may put the client that the rules read at either end, but it may not leave it out."""
    reading, fabric = context.turn.reading, context.team.services.fabric
    own = request_in(given, fabric.sites)

    def sites_of(address: str | None) -> set[str | None]:
        return {fabric.inventory.site_of(port.system_ip) for port in fabric.inventory.connected(address or "")}

    ends = {own.site, own.toward, *sites_of(own.source), *sites_of(own.destination)}
    # Against an address of the model's, the rules' site counts only if their own address bears it out.
    sure = reading.site in sites_of(reading.source) if own.source else own.site is not None
    if reading.intent == "trace" and not reading.foreign and reading.site and sure and (reading.site not in ends):
        raise Refusal("wrong site", f"The message puts the client at site {reading.site}. Give that as `site`.")
    if own.site and not own.source and not _is_named(context, own.site, grounds):
        raise Refusal("invented site", "Nobody named that site. Leave `site` out, or look it up first.")


def _is_named(context: TurnContext, site: str, grounds: Grounds) -> bool:
    """In whatever language: by its id, by an address there, or by a word like its name."""
    reading, inventory = context.turn.reading, context.team.services.fabric.inventory
    if site in (reading.site, *reading.sites, *reading.site_choices, *grounds.sites):
        return True
    if any(
        site == inventory.site_of(port.system_ip) for one in grounds.addresses for port in inventory.connected(str(one))
    ):
        return True
    typed = " ".join(context.typed())
    if _OTHER_SCRIPT.search(typed):
        return True
    if re.search(rf"(?i)(?<!vpn )(?<!vrf )(?<!port )(?<![\w.:/-]){site}(?![\w/]|[.:]\d)", typed):
        return True
    names = {part for edge in inventory.sites[site] for part in parts(f"{edge.site_name} {edge.name}") if len(part) > 3}
    words = set(re.findall(r"[^\W\d_]{4,}", fold(typed)))
    return any(
        word[0] == name[0] and SequenceMatcher(None, word, name).ratio() >= _ALIKE for word in words for name in names
    )

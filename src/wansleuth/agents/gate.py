"""The gate on a model's calls. It checks values and never intent. Limits and approval come after it."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any

from langchain_core.messages import ToolCall

from wansleuth.agents.briefing import sites_text
from wansleuth.agents.context import TurnContext
from wansleuth.agents.coverage import ends_in_the_past, misses, sites_of
from wansleuth.agents.known_values import KnownValues
from wansleuth.conversation.state import Call
from wansleuth.facts.obstacles import Failure
from wansleuth.names.everyday_words import EVERYDAY
from wansleuth.names.site_words import COUNTRIES
from wansleuth.names.spelling import fold, parts
from wansleuth.network.inventory import network
from wansleuth.toolkit.arguments import PLACES
from wansleuth.toolkit.tool import Tool, all_tools, tool_named

# Lissabon and Lisbon are 0.86 alike, München and Munich 0.77, and Madrid and Munich 0.33.
_ALIKE = 0.7
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]")
# No message gives this many of a trace's arguments, so a model that does has only filled them in.
_FILLED_IN = 8
_SITES_OFFERED = 12


class Refusal(Exception):
    """The text tells the model how to mend its call. A `final` one leaves nothing to mend."""

    def __init__(self, guard: str, advice: str, *, final: bool = False) -> None:
        super().__init__(advice)
        self.guard, self.final = guard, final


class Gate:
    """For the calls of one round."""

    def __init__(self, context: TurnContext, calls: Sequence[ToolCall]) -> None:
        self._context = context
        self._round = [Call(call["name"], call["args"]) for call in calls if call["name"] in all_tools()]
        self._doubted = {step.guard for step in context.turn.steps}
        self._traces: list[Call] = []

    @cached_property
    def _known(self) -> KnownValues:
        return KnownValues.of(self._context)

    def admitted(self, call: Call) -> Call:
        """The call to run. Raises Refusal."""
        tool = tool_named(call.name)
        if tool.loads_router:
            call = Call(call.name, self._without_inventions(tool, call.arguments))
        for name, value in call.arguments.items():
            if tool.covers.get(name) in PLACES:
                self._check_the_place(tool, name, str(value))
        self._check_the_subject(tool, call)
        return call

    def check_the_limit(self, trace: Call) -> None:
        """A trace that failed may be tried again, and one that ran may not."""
        turn = self._context.turn
        failed = {record.id for record in turn.records if isinstance(record.fact, Failure)}
        ran = [
            one.arguments for one in turn.calls if one.records and not one.refused and failed.isdisjoint(one.records)
        ]
        if trace.arguments in ran or trace in self._traces:
            raise Refusal("repeated trace", "That trace has run. Go on with what it found.", final=True)
        begun = [arguments for arguments in turn.traces if arguments and arguments != trace.arguments]
        if len(begun) >= self._context.budget.traces or turn.awaiting or turn.watch:
            raise Refusal("two traces a turn", "No further trace can run for this message.", final=True)
        self._traces.append(trace)

    def _without_inventions(self, tool: Tool, given: dict[str, Any]) -> dict[str, Any]:
        """A wider filter hides nothing, so a value that only narrows the trace is left out if nobody gave it."""
        invented = [name for name in given if not self._is_given(tool, name, given)]
        if "port" in invented and not self._known.has_name(given.get("protocol", "")):
            invented += tool.covering("protocol")
        if "minutes" in invented and len(given) >= _FILLED_IN:
            invented.append("watch")
        proposed = {name: str(value)[:80] for name, value in given.items()}
        left_out = ", ".join(name for name in invented if name in given)
        self._context.note("arguments", guard=f"not the user's: {left_out}" if left_out else "", proposed=proposed)
        return self._without_repeats({name: value for name, value in given.items() if name not in invented})

    def _is_given(self, tool: Tool, name: str, given: dict[str, Any]) -> bool:
        known, value = self._known, str(given[name])
        match tool.covers.get(name):
            case "port":
                return int(value) in known.ports
            case "vpn":
                number = value.rpartition(" ")[2]
                is_named = any(not one.value.isdecimal() for one in self._context.turn.entities if one.kind == "vpn")
                return (number in known.numbers or is_named) if number.isdecimal() else known.has_name(number)
            case "minutes":
                return any(abs(int(value) - minutes) <= 1 for minutes in known.minutes)
            case "application":
                # Alone it may be the model's name for what was described, but beside a server it only narrows.
                return "destination" not in given or (known.has_name(value) and "port" not in given)
        return True

    def _without_repeats(self, given: dict[str, Any]) -> dict[str, Any]:
        """A small model fills each argument with a value that it has already used for another."""
        site, source, destination = (given.get(key) for key in ("site", "source", "destination"))
        is_a_site = bool(site and not network(site) and self._context.services.fabric.sites.match(site))
        repeats = {
            "site": site == source and not is_a_site,
            "source": is_a_site and source in (site, destination),
            "destination": is_a_site and destination == site,
        }
        return {key: value for key, value in given.items() if not repeats.get(key)}

    def _check_the_place(self, tool: Tool, name: str, value: str) -> None:
        """A look-up may be of any site that exists. A name that fits nothing must at least be the user's."""
        services, known = self._context.services, self._known
        sites = services.fabric.sites.match(value)
        if sites:
            stands = not tool.loads_router or any(map(self._is_named, sites))
        elif prefix := network(value):
            stands = prefix in known.addresses or not tool.loads_router
        else:
            stands = services.resolver.lists(value) or known.has_words_of(value) or not tool.looks
        if not stands:
            some = sites_text(self._context, list(services.fabric.inventory.sites)[:_SITES_OFFERED], _SITES_OFFERED)
            advice = f"Nobody gave the {name} {value[:80]}. Use the user's own word, or leave it out. Sites: {some}."
            raise Refusal("invented site" if sites else "invented name", advice)

    def _is_named(self, site: str) -> bool:
        """By its id, a name or an address there; or by a word that only a model can tell to mean it."""
        typed = " ".join(self._context.typed())
        words = set(re.findall(r"[^\W\d_]{3,}", fold(typed)))
        if site in self._known.sites or _OTHER_SCRIPT.search(typed) or not words.isdisjoint(COUNTRIES):
            return True
        edges = self._context.services.fabric.inventory.sites[site]
        names = {part for edge in edges for part in parts(f"{edge.site_name} {edge.name}") if len(part) > 3}
        return any(
            word[0] == name[0] and SequenceMatcher(None, word, name).ratio() >= _ALIKE
            for word in words - EVERYDAY
            for name in names
        )

    def _check_the_subject(self, tool: Tool, call: Call) -> None:
        """A call that misses the message's only site or time goes back once. If it stays, the reply says so."""
        context, calls = self._context, [*self._context.turn.calls, *self._round]
        named = [one for one in context.turn.entities if one.kind in ("site", "place")]
        times = [one for one in context.turn.entities if one.kind == "time" and one.window]
        if len({one.sites for one in named}) == 1 and named[0].sites and "another site" not in self._doubted:
            looked_at = {site for one in calls for site in sites_of(context.spotter, one)}
            if sites_of(context.spotter, call) and looked_at.isdisjoint(context.turn.named_sites):
                advice = f"The message names only {sites_text(context, named[0].sites)}."
                raise Refusal("another site", f"{advice} Call again: with that, or as before if you are sure.")
        if not times and context.thread.time and ends_in_the_past(context, call):
            # A follow-up that names no time is about the conversation's, or about now.
            times = [context.thread.time]
        asks_of_a_time = len(times) == 1 and tool.covering("since") and "another time" not in self._doubted
        if asks_of_a_time and all(misses(context, one, times[0]) for one in calls):
            since, until = (context.words.time(at, "%Y-%m-%dT%H:%M%z") for at in times[0].window or ())
            advice = f'"{times[0].text}" is from {since} to {until}.'
            raise Refusal("another time", f"{advice} Call again: with that, or as before if you are sure.")

"""The commands that one part of a free message may mean, filled in from its entities and the conversation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from wansleuth.commands.catalog import Command, all_commands
from wansleuth.commands.ends import Ends, ends_of, is_denied, is_excepted
from wansleuth.commands.filling import amended, filled, wordings
from wansleuth.commands.grammar import command_of
from wansleuth.commands.notation import written
from wansleuth.commands.ranking import masked, ranker
from wansleuth.conversation.state import Call, Thread
from wansleuth.names.entities import Spotter
from wansleuth.names.entity import Entity
from wansleuth.names.everyday_words import ENGLISH, FOREIGN, SPANISH
from wansleuth.names.spelling import fold, fold_in_place
from wansleuth.toolkit.arguments import PLACES
from wansleuth.toolkit.follow_ups import CLIENT, SERVER, changed
from wansleuth.toolkit.tool import Tool, tool_named
from wansleuth.toolkit.traffic import CONTEXT_SECONDS, arguments_of

_LEAST_CHANCE = 0.02
_LONGEST_QUERY = 120
_MOST_TERMS = 3
_WORDS_OF_AN_ANSWER = 8
_ANSWER_CHANCE = 0.8
_AGAINST_IGNORING = 0.05
_HOSTS = ("address", "name")
_WORD = re.compile(r"(?i)[0-9][0-9:.]{0,4} [ap]m\b|\w(?:[\w:.-]*\w)?")
_ANY_WORD = "xyzzy"
_LEAD_IN = re.compile(
    r"\W*(?:(?:please|pls|(?:can|could|would) you|(?:can|could) i (?:get|see|have)|i (?:need|want)"
    r"|what(?: is| are|['’]s) the|(?:show|give|get|tell|send) (?:me|us)|show|check|list|the|a|all"
    r"|por favor|puedes|dame|muestrame|el|la|los|las) )+"
)
_POINTS_BACK = re.compile(
    r"\b(?:(?:this|that) (?:one|site|branch|circuit|link|router)|its|alli|ahi|est?e (?:sitio|circuito|enlace|router))\b"
    r"|\bthere[?.! ]*$"
)


@dataclass(frozen=True)
class Part:
    """Some of a message. Its entities' positions are within its own `text`."""

    text: str
    entities: tuple[Entity, ...]

    def between(self, start: int, end: int) -> "Part":
        inside = (one for one in self.entities if start <= one.start and one.end <= end)
        moved = tuple(replace(one, start=one.start - start, end=one.end - start) for one in inside)
        return Part(self.text[start:end], moved)

    @property
    def wording(self) -> str:
        return masked(self.text, self.entities)

    @cached_property
    def meant(self) -> list[Entity]:
        """Without what it takes back or makes an exception of. "Not Oslo" by itself still means Oslo."""
        named = [one for one in self.entities if not is_excepted(one, self.text)]
        denied = {one for one in named if is_denied(one, self.text)}
        given = {_family(one) for one in named if one not in denied}
        return [one for one in named if one not in denied or _family(one) not in given]


@dataclass(frozen=True)
class Candidate:
    """`text` is the call as a command, or None if a value is lacking. Its values may be `doubtful` by themselves."""

    command: Command
    chance: float
    call: Call | None = None
    text: str | None = None
    doubtful: bool = False

    @property
    def tool(self) -> Tool | None:
        return tool_named(self.call.name) if self.call else None


class Candidates:
    def __init__(self, thread: Thread, spotter: Spotter) -> None:
        self._thread, self._spotter = thread, spotter
        self._ends: dict[Part, Ends] = {}

    def of(self, part: Part, least: float = _LEAST_CHANCE) -> list[Candidate]:
        """The likeliest first. Commands that come to the same call add up."""
        merged: dict[object, Candidate] = {}
        for command, chance in self._ranked(part):
            if chance >= least:
                candidate = self.filled_in(self._applicable(command), chance, part)
                key = candidate.text or command
                merged[key] = replace(merged[key], chance=merged[key].chance + chance) if key in merged else candidate
        ranked = sorted(merged.values(), key=lambda one: -one.chance)
        return [*self._as_an_answer(part, ranked), *ranked]

    def _ranked(self, part: Part) -> list[tuple[Command, float]]:
        """A client and a server speak against each command that would leave them aside."""
        if look := self._look_named_in(part):
            return [(look, 1.0)]
        ranked = ranker().ranked(part.wording)
        if not self.names_traffic(part):
            return ranked
        weighed = [(one, chance * (1 if _may_take_traffic(one) else _AGAINST_IGNORING)) for one, chance in ranked]
        total = sum(chance for _, chance in weighed)
        return [(one, chance / total) for one, chance in weighed]

    def _look_named_in(self, part: Part) -> Command | None:
        """A look's own form, bare or as in "can you show me the status of Oslo". "Status:" is a ticket's heading."""
        if part.text.rstrip().endswith(":") or ranker().example_of(part.wording):
            return None
        lead_in = _LEAD_IN.match(fold_in_place(part.text))
        for rest in (part, part.between(lead_in.end() if lead_in else 0, len(part.text))):
            command = command_of(rest.text, rest.entities, self._thread)
            if command and (tool := tool_named(command.tool)).looks and not tool.loads_router:
                return command
        return None

    def names_traffic(self, part: Part) -> bool:
        """Whether it has both ends of some traffic of the present. Two sites alone may be a tunnel's ends."""
        ends = self._ends_of(part)
        is_past = any(one.kind == "time" and not one.onset for one in part.meant)
        return bool(ends.sure and ends.client and ends.server and ends.server.kind in _HOSTS and not is_past)

    def _ends_of(self, part: Part) -> Ends:
        """Each command that a part may mean has the same ends."""
        if part not in self._ends:
            self._ends[part] = ends_of(part.text, part.meant, self._spotter.sites.central)
        return self._ends[part]

    def _as_an_answer(self, part: Part, ranked: list[Candidate]) -> list[Candidate]:
        """A few words that give the value which we asked for answer our question, unless they surely ask another."""
        pending = self._thread.pending
        if (
            not pending
            or len(part.text.split()) > _WORDS_OF_AN_ANSWER
            or (ranked and ranked[0].chance > _ANSWER_CHANCE)
        ):
            return []
        answer = self.filled_in(next(one for one in all_commands() if one.role == "amend"), _ANSWER_CHANCE, part)
        return [answer] if part.entities and answer.call and answer.call.name == pending.call.name else []

    def filled_in(self, command: Command, chance: float, part: Part) -> Candidate:
        thread, entities = self._thread, part.meant
        ends = self._ends_of(part)
        if not command.applies(thread) or command.role in ("filler", "works"):
            return Candidate(command, chance)
        if command.role == "amend":
            call = amended(part.text, entities, thread)
            return Candidate(
                command, chance, call, self.written(call) if call else None, bool(ends.server) and not ends.sure
            )
        tool = tool_named(command.tool)
        if command.instead:
            # In a complaint, a length of time is how long to trace only after "for": not in "every 5 minutes".
            entities = [
                one for one in entities if one.kind != "length" or fold(one.text).startswith(("for ", "durante "))
            ]
        if command.needs == "traffic" and command.given.get("follow_up") == "again":
            # In "I changed it at the DC, try now", the site is not the client's.
            clients = {one.scope.site for one in thread.faults if one.scope}
            entities = [one for one in entities if one.kind != "site" or not clients.isdisjoint(one.sites)]
            ends = Ends(tuple(one for one in entities if one.kind == "site")[:1])
        own: dict[str, Any] = filled(tool, command.slots, entities, ends)
        own |= self._plain_values(tool, command, part)
        arguments, borrowed = (
            (own, False) if "follow_up" in command.given else self._with_context(tool, command, own, part.text)
        )
        call = Call(tool.name, {**arguments, **command.given})
        doubtful = borrowed or (_has_two_ends(tool) and not ends.sure and bool(own))
        return Candidate(command, chance, call, self.written(call, command), doubtful)

    def written(self, call: Call, command: Command | None = None) -> str | None:
        """As the tool's command that has these fixed arguments and leaves out fewest of the others."""
        tool = tool_named(call.name)
        own = (one for one in all_commands() if one.tool == call.name and one.needs is None)
        fitting = (one for one in own if one.given.items() <= call.arguments.items())
        command = command or min(
            fitting, key=lambda one: len(call.arguments.keys() - {*one.given, *one.slots}), default=None
        )
        form = command and command.shown_form(self._thread.language)
        named = {
            name: self._site_name(value) if tool.covers.get(name) in PLACES else value
            for name, value in call.arguments.items()
        }
        return written(form, wordings(tool, named, self._thread.language, self._spotter.now)) if form else None

    def reversed(self, candidate: Candidate, part: Part) -> Candidate | None:
        """The same with its two ends swapped, for when they are in doubt."""
        ends, tool = self._ends_of(part), candidate.tool
        if not (tool and ends.client and ends.server) or ends.server.kind in ("name", "application"):
            return None
        values = filled(tool, candidate.command.slots, part.meant, Ends((ends.server,), ends.client[-1]))
        call = Call(tool.name, {**values, **candidate.command.given})
        return replace(candidate, call=call, text=self.written(call, candidate.command))

    def _applicable(self, command: Command) -> Command:
        """A wording means whichever command its form would mean in this conversation."""
        alike = (one for one in all_commands() if command.en[:1] and one.en[:1] == command.en[:1])
        return next((one for one in alike if one.applies(self._thread)), command)

    def _with_context(
        self, tool: Tool, command: Command, own: dict[str, Any], text: str
    ) -> tuple[dict[str, Any], bool]:
        """Also whether the client's end was borrowed from what was no traffic of this conversation."""
        thread = self._thread
        if _has_two_ends(tool):
            return self._with_earlier_traffic(tool, own)
        site = [name for name in command.slots if tool.covers.get(name) == "site"][:1]
        form = command.shown_form("en")
        needs_a_site = (
            command.follows_the_site or _POINTS_BACK.search(fold(text)) or (form and written(form, own) is None)
        )
        return dict.fromkeys(site if thread.site and needs_a_site else (), thread.site) | own, False

    def _with_earlier_traffic(self, tool: Tool, own: dict[str, Any]) -> tuple[dict[str, Any], bool]:
        thread = self._thread
        has_client, has_server = (not own.keys().isdisjoint(end) for end in (CLIENT, SERVER))
        recent = self._spotter.now.timestamp() - thread.requested_at < CONTEXT_SECONDS
        last = arguments_of(thread.request) if thread.request and recent else {}
        if thread.pending and thread.pending.call.name == tool.name:
            last = thread.pending.call.arguments
        looked_for = thread.last_call and tool_named(thread.last_call.name).covering("host")
        if thread.last_call and looked_for and has_client and not has_server:
            # After "where is SAP?", that is what the client cannot reach.
            own, has_server = {"destination": thread.last_call.arguments.get(looked_for[0])} | own, True
        if has_client and has_server:
            return own, False
        if tool.loads_router and not thread.pending:
            # A new complaint is probably about the same people, but not about the same traffic.
            same_people: dict[str, Any] = {
                key: last[key] for key in ("site", "source") if key in last and not has_client
            }
            return changed(same_people, own), bool(same_people) and thread.site != last.get("site")
        values = last | own if thread.pending else changed(last, own)
        if tool.requires("source") and "site" in values:
            values.setdefault("source", values.pop("site"))
        return {name: value for name, value in values.items() if name in tool.parameters}, False

    def _plain_values(self, tool: Tool, command: Command, part: Part) -> dict[str, str]:
        """For an argument that stands for no entity: one of its few choices, a word with a digit, or the question."""
        taken = {one.text for one in part.entities if one.kind in ("site", "address", "name")}
        words = [one for one in _WORD.findall(part.text) if one not in taken]
        values = {}
        for name in (name for name in command.slots if name not in tool.covers):
            is_open = tool.accepts(name, _ANY_WORD)
            fitting = (one for one in words if tool.accepts(name, one))
            if any(f"<{name}...>" in form for form in command.en):
                values[name] = _query(part.text)
            elif word := next((one for one in fitting if not is_open or re.search("[0-9]", one)), None):
                values[name] = word
                words.remove(word)
        return values

    def _site_name(self, value: Any) -> Any:
        """A site's id as people would say it."""
        edges = self._spotter.inventory.sites.get(str(value))
        if not edges:
            return value
        name = edges[0].site_name
        is_plain = name and self._spotter.sites.match(name) == (value,) and not fold(name).startswith("site")
        spotted = is_plain and [one.text for one in self._spotter.entities(f"at {name} to")] == [name]
        return name if spotted else f"site {value}"


def _query(text: str) -> str:
    """A question's own terms, where it has few."""
    words = re.findall(r"[^\W_][\w'’-]*", text)
    common = ENGLISH | SPANISH | FOREIGN
    terms = [word for word in words if len(word) > 2 and re.sub("['’]", "", fold(word)) not in common]
    return " ".join(terms if 0 < len(terms) <= _MOST_TERMS else words)[:_LONGEST_QUERY]


def _family(entity: Entity) -> str:
    return "port" if entity.kind == "number" else entity.kind


def _may_take_traffic(command: Command) -> bool:
    """One may also say that some traffic works, have it written up, or ask for what cannot be done to it."""
    if command.role:
        return command.role != "filler"
    if "phrase" in command.given:
        return command.given["phrase"] in ("cannot", "read_only")
    tool = tool_named(command.tool)
    return not tool.looks or _has_two_ends(tool) or {"site", "host"} <= set(tool.covers.values())


def _has_two_ends(tool: Tool) -> bool:
    return {"client", "server"} <= set(tool.covers.values())


def is_vague(call: Call) -> bool:
    """Whether a call about traffic has nothing but the client's end, or not even that."""
    return _has_two_ends(tool_named(call.name)) and call.arguments.keys() <= {"site"}


def entities_of(parts: Sequence[Part]) -> tuple[Entity, ...]:
    return tuple(entity for part in parts for entity in part.meant)

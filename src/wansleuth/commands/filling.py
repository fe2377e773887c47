"""From a message's entities to a tool's arguments, and from those to the words of its command."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from wansleuth.commands.ends import Ends, ends_of
from wansleuth.commands.notation import Values
from wansleuth.conversation.state import Call, Thread
from wansleuth.facts.obstacles import Question
from wansleuth.names.entity import Entity, Kind
from wansleuth.toolkit.arguments import PLACES, Subject
from wansleuth.toolkit.follow_ups import changed
from wansleuth.toolkit.tool import Tool, tool_named

_ENDS: tuple[Kind, ...] = ("address", "name", "site", "place")
_KINDS: dict[Subject, tuple[Kind, ...]] = {
    "site": ("site", "place"),
    "client": _ENDS,
    "server": (*_ENDS, "application"),
    "host": (*_ENDS, "application"),
    "application": ("application",),
    "port": ("port", "protocol"),
    "vpn": ("vpn",),
    "color": ("color",),
    "since": ("time",),
    "minutes": ("length",),
    "deadline": ("length",),
}
# The kind of value that answers each of our questions. The others ask for a site, or for whatever they quote.
_ASKED_FOR: dict[str, Kind] = {
    "no_vpn": "vpn",
    "unknown_vpn": "vpn",
    "vpn": "vpn",
    "which_vpn": "vpn",
    "port": "port",
    "minutes": "length",
}
_WORDINGS = {"en": ("for {} minutes", "until {}", "port {}"), "es": ("durante {} minutos", "hasta las {}", "puerto {}")}


def values_of(tool: Tool, argument: str, entity: Entity) -> Values:
    """The arguments that an entity gives when it stands for this one. None, if it cannot."""
    subject = tool.covers.get(argument)
    if entity.kind == "number" and (subject == "port" or (subject in PLACES and entity.sites)):
        return {argument: entity.value}
    if subject is None or entity.kind not in _KINDS.get(subject, ()):
        return {}
    if entity.kind == "protocol":
        return dict.fromkeys(tool.covering("protocol"), entity.value)
    if subject == "port" and entity.protocol:
        return {argument: entity.value} | dict.fromkeys(tool.covering("protocol"), entity.protocol)
    if subject == "since":
        return dict.fromkeys((argument, *tool.covering("until")), entity.value)
    if subject == "deadline" and entity.window:
        return {argument: datetime.fromtimestamp(int(entity.window[1]), UTC).isoformat()}
    return {_best_argument(tool, argument, entity): entity.value}


def _best_argument(tool: Tool, argument: str, entity: Entity) -> str:
    """A tool may have an argument of its own for an end that is a site, or an application."""
    own = {("client", "site"): "site", ("client", "place"): "site", ("server", "application"): "application"}
    subject = own.get((tool.covers[argument], entity.kind))
    better = [name for name, covered in tool.covers.items() if covered == subject]
    return better[0] if better and not tool.requires(argument) else argument


def filled(tool: Tool, slots: Iterable[str], entities: Sequence[Entity], ends: Ends) -> Values:
    """Each slot takes the first entity that fits it. Where a tool has two ends, `ends` says which is which."""
    slots, values = list(slots), Values()
    near = [name for name in slots if tool.covers.get(name) in ("client", "site")]
    far = [name for name in slots if tool.covers.get(name) in ("server", "host")]
    if near and far:
        near.sort(key=lambda name: tool.covers[name] != "client")
        for entity in sorted(ends.client, key=lambda one: one.kind == "address"):
            values |= values_of(tool, near[0], entity) or values_of(tool, far[0], entity)
        values |= values_of(tool, far[0], ends.server) if ends.server else {}
        slots = [name for name in slots if tool.covers.get(name) not in (*PLACES, "application")]
    left = sorted(
        _usable(tool, entities),
        key=lambda one: (one.kind in ("place", "protocol"), one.text.isalpha() and one.kind == "port"),
    )
    for name in slots:
        if fitting := next((one for one in left if values_of(tool, name, one)), None):
            values |= values_of(tool, name, fitting)
            left.remove(fitting)
    return values


def _usable(tool: Tool, entities: Sequence[Entity]) -> list[Entity]:
    """A number by itself says too little, and a past time is no duration. Of several ports, a filter could hide one."""
    times = [one for one in entities if one.kind == "time" and not tool.covering("deadline")]
    ports = [
        {one.value for one in entities if one.kind == "port" and one.text.isalpha() == named} for named in (True, False)
    ]
    unusable = ("number", "port") if any(len(values) > 1 for values in ports) else ("number",)
    return [
        one
        for one in entities
        if one.kind not in unusable and not (one.kind == "length" and any(map(one.overlaps, times)))
    ]


def amended(text: str, entities: Sequence[Entity], thread: Thread) -> Call | None:
    """The call that waits for an answer, or else the latest that takes the message's values, with those values."""
    calls = [thread.pending.call, *thread.calls] if thread.pending else thread.calls
    return next(filter(None, (_amended(call, text, entities, thread) for call in calls)), None)


def _asked_for(question: Question) -> Kind:
    is_of_one_site = len(question.choices) > 1 and len({one.site for one in question.choices}) == 1
    return "vpn" if is_of_one_site else _ASKED_FOR.get(question.problem, "site")


def _amended(last: Call, text: str, entities: Sequence[Entity], thread: Thread) -> Call | None:
    tool = tool_named(last.name)
    question = thread.pending.question if thread.pending and thread.pending.call is last else None
    wanted = _asked_for(question) if question else "port"
    entities = [_as_asked_for(one, wanted) if question or one.kind == "number" else one for one in entities]
    ends, asks_where = ends_of(text, entities), question is not None and question.problem == "no_site"
    if not (ends.sure or ends.server or asks_where) and thread.site not in ends.client[0].sites:
        # An address by itself is the server's, unless it lies at the client's site.
        ends = Ends((), ends.client[0])
    own = filled(tool, tool.covers, entities, ends)
    if entities and not own:
        return None
    arguments = {name: value for name, value in last.arguments.items() if name in tool.parameters and name != "widen"}
    wrong = [name for name, value in arguments.items() if question and str(value) == question.subject]
    if wrong and len(own) == 1 and entities[0].kind in ("address", "name") and tool.covers.get(wrong[0]) in PLACES:
        own = dict.fromkeys(wrong[:1], *own.values())
    elif question and question.problem == "source_elsewhere" and not _names(entities, question.choices[0].site):
        arguments.pop("source", None)
    if question:
        return Call(last.name, arguments | own)
    arguments = {
        name: value for name, value in arguments.items() if thread.approval or name not in ("minutes", "watch")
    }
    follow_up = {"follow_up": "changed"} if "follow_up" in tool.parameters and own else {}
    return Call(last.name, changed(arguments, own) | follow_up)


def _names(entities: Sequence[Entity], site: str) -> bool:
    return any(site in entity.sites for entity in entities)


def _as_asked_for(entity: Entity, kind: Kind) -> Entity:
    """A bare number is whatever was asked for."""
    is_bare = entity.kind in ("number", "port") and entity.text.isdecimal()
    if not is_bare or (kind == "site" and entity.kind == "port"):
        return entity
    return Entity(kind, entity.start, entity.end, entity.text, entity.value, entity.sites if kind == "site" else ())


def wordings(tool: Tool, arguments: Mapping[str, Any], language: str, now: datetime) -> dict[str, str]:
    """How each argument is written in a command, so that reading the command gives it back."""
    length, _, port = _WORDINGS[language]
    protocol = next((arguments[name] for name in tool.covering("protocol") if name in arguments), None)
    texts = dict.fromkeys(tool.covering("port"), protocol) if protocol else {}
    for name, value in arguments.items():
        match tool.covers.get(name):
            case "port":
                texts[name] = f"{protocol}/{value}" if protocol else port.format(value)
            case "vpn":
                texts[name] = f"vpn {value}"
            case "minutes":
                texts[name] = length.format(value)
            case "deadline":
                texts[name] = _deadline(str(value), language, now)
            case _:
                texts[name] = str(value).removesuffix("/32")
    return texts


def _deadline(value: str, language: str, now: datetime) -> str:
    """A clock alone says it only within a day. What a model gave in other words stays as it is."""
    length, until, _ = _WORDINGS[language]
    try:
        end = datetime.fromisoformat(value).astimezone(now.tzinfo)
    except ValueError:
        return value
    if end - now < timedelta(hours=23):
        return until.format(f"{end:%H:%M}")
    return length.format(round((end - now) / timedelta(minutes=1)))

"""The names, addresses, numbers and commands that stand in the facts, the conversation and the runbooks."""

import re
from collections.abc import Iterator
from functools import cached_property

from wansleuth.agents.context import TurnContext
from wansleuth.agents.planner import known
from wansleuth.facts.runbooks import Runbooks
from wansleuth.facts.trace import TraceResult
from wansleuth.names.services import ports_named
from wansleuth.names.spelling import fold
from wansleuth.network.inventory import Network, full_interface, network
from wansleuth.report.facts.wording import digest

ADDRESS = re.compile(
    r"(?<![0-9A-Za-z_.])(?:(?:[0-9]{1,3}\.){3}[0-9]{1,3}|(?=[0-9a-fA-F:]*::|(?:[0-9a-fA-F]{1,4}:){7})[0-9a-fA-F:]*[0-9][0-9a-fA-F:]*)"
    r"(?:/[0-9]{1,3})?(?![0-9A-Za-z_]|\.[0-9])"
)
# Latin letters only, since scripts without spaces put their words right beside a name.
TOKEN = re.compile(r"[0-9A-Za-z_\u00c0-\u024f]+(?:(?:[./-]|(?<=[0-9]),(?=[0-9]))[0-9A-Za-z_\u00c0-\u024f]+)*")
FIGURE = re.compile(r"([0-9]+(?:[.,][0-9]+)?)(?:[a-zµ]{1,4})?")


def figure(text: str) -> str:
    """One spelling for 7,50 and 07.5."""
    whole, _, fraction = text.replace(",", ".").partition(".")
    return f"{whole.lstrip('0') or '0'}.{fraction.rstrip('0')}".rstrip(".")


class Grounds:
    def __init__(self, text: str) -> None:
        self.text = fold(text)
        self.addresses: set[Network] = set(filter(None, map(network, ADDRESS.findall(text))))
        self.tokens = set(TOKEN.findall(ADDRESS.sub(" ", self.text)))

    @cached_property
    def words(self) -> set[str]:
        """Whole names, and the parts by which people shorten them."""
        return {part for token in self.tokens for part in (token, *re.split(r"[./_-]", token)) if not part.isdigit()}

    @cached_property
    def numbers(self) -> set[str]:
        """Those that stand alone: the digits in an address or a router's name are no figure."""
        pieces = (piece for token in self.tokens if "_" not in token for piece in _figures(token))
        return {figure(found[1]) for piece in pieces if (found := FIGURE.fullmatch(piece))}

    @cached_property
    def ports(self) -> set[int]:
        return {int(number) for number in self.numbers if number.isdigit()} | ports_named(self.text)

    @cached_property
    def sites(self) -> set[str]:
        return set(re.findall(r"\b(?:site|sitio) ([0-9]+)", self.text))

    def has_name(self, name: str) -> bool:
        name = fold(name).rstrip("/.")
        if name.count(".") == 2 and name[0].isdigit():
            # Release 17.09.04a is also written 17.9.4a.
            return name.replace(".0", ".") in self.text.replace(".0", ".")
        return name in self.words or full_interface(name).lower() in self.words or ("." in name and name in self.text)


def _figures(token: str) -> list[str]:
    """As in tcp/22, vpn10, 2026-01-05 and 80,443."""
    if glued := re.fullmatch(r"(?:vpn|vrf|site|port|tcp|udp)-?([0-9]+)", token):
        return [glued[1]]
    pieces = re.split(r"/" if re.search(r"[a-z]-[0-9]", token) else r"[/t-]", token)
    return [token, *pieces, *(part for piece in pieces for part in piece.split(",")), token.replace(",", "")]


def grounds_of(context: TurnContext) -> Grounds:
    return Grounds("\n".join(_texts(context)))


def _texts(context: TurnContext) -> Iterator[str]:
    turn, thread, reading = context.turn, context.thread, context.turn.reading
    yield from context.typed()
    yield from (text for role, text in thread.history if role == "assistant")
    yield from known(context)
    # As the rules read them: 10.1.0.0 255.255.0.0 is 10.1.0.0/16.
    requests = filter(None, (thread.request, context.team.rules.request(context)))
    yield from (f"site {one.site} {one.vpn} {one.source} {one.destination} {one.port}" for one in requests)
    yield f"{reading.source} {reading.destination}"
    memory = context.memory()
    flows = (one.witness for one in (memory.latest, memory.subject) if one)
    yield from (f"{flow.source} {flow.destination} {flow.port}" for flow in flows if flow)
    for record in (*turn.records, *thread.records):
        # A question quotes the very value that was refused, and lists sites only to choose from.
        if record.kind != "question":
            yield digest(fact := record.fact, context.words)
            excerpts = (
                fact.excerpts if isinstance(fact, Runbooks) else fact.runbooks if isinstance(fact, TraceResult) else ()
            )
            yield from (excerpt.text for excerpt in excerpts)

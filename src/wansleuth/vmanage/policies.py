"""The reads behind a prediction: running configs, routing tables and centralized policy."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from typing import Any
from urllib.parse import quote

from wansleuth.bulk import in_bulk
from wansleuth.network.edge_policy import Applied, CentralPolicy, ConfigText, EdgePolicy, NextHop, lan_extents
from wansleuth.network.inventory import Edge, full_interface
from wansleuth.network.policy import Policy, is_named
from wansleuth.network.spans import Span, Spans, common, extent, spans
from wansleuth.vmanage import central_policy, wire
from wansleuth.vmanage.central_policy import KINDS, Assembled, Listed
from wansleuth.vmanage.client import Manager, if_supported, listing
from wansleuth.vmanage.config_tree import config_tree, policy_sections
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.policy_text import read_cli_policy
from wansleuth.vmanage.running_config import parse_config, without_secrets

Get = Callable[[str, dict[str, str] | None], Awaitable[Any]]

_POLICY = "/template/policy"
_LARGE_CONFIG = 20_000
_LONGEST_CONFIG = 20_000_000


async def edge_policy(manager: Manager, edge: Edge) -> EdgePolicy:
    """For a diagnosis. The config's filters are recorded for a capture."""
    raw = await _running_config(manager, edge)
    _, policy = await parsed(raw)
    manager.record("config", edge.system_ip, await asyncio.to_thread(lambda: policy_sections(config_tree(raw))))
    return policy


async def edge_config(manager: Manager, edge: Edge) -> tuple[ConfigText, EdgePolicy]:
    return await parsed(await _running_config(manager, edge))


async def parsed(raw: str, *, already_cut: bool = False) -> tuple[ConfigText, EdgePolicy]:
    """A large config takes long enough to hold up other answers, so it is parsed on a thread."""

    def parse() -> tuple[ConfigText, EdgePolicy]:
        config = ConfigText(raw) if already_cut else without_secrets(config_tree(raw))
        return config, parse_config(config.text)

    if len(raw) > _LONGEST_CONFIG:
        raise ManagerError("too_large", "the config is larger than 20 MB")
    return await asyncio.to_thread(parse) if len(raw) > _LARGE_CONFIG else parse()


async def _running_config(manager: Manager, edge: Edge) -> str:
    config, device_id = "", manager.device_id(edge.system_ip)
    # Which of the two the first call takes for a device's id has not been seen.
    for id in filter(None, (edge.uuid, device_id)):
        config = config or _config(await if_supported(manager.session.get(f"/template/config/running/{quoted(id)}")))
    config = config or _config(await manager.session.get("/device/config", {"deviceId": device_id}))
    if not config:
        raise ManagerError("malformed", "the reply holds no config text")
    return config


def _config(reply: Any) -> str:
    """Empty for XML, which holds no lines to read."""
    config = reply.get("config") if isinstance(reply, dict) else reply
    return config if isinstance(config, str) and "\n" in config.strip() and not config.lstrip().startswith("<") else ""


def quoted(id: str) -> str:
    return quote(id, safe="").replace("..", "%2E%2E")


async def routing_table(manager: Manager, edge: Edge, toward: Spans | None = None) -> tuple[NextHop, ...]:
    reply = await manager.live("ip/ipRoutes", edge.system_ip)
    return await in_bulk(wire.count(reply), read_routing_table, reply, toward)


def read_routing_table(reply: Any, toward: Spans | None = None) -> tuple[NextHop, ...]:
    """With `toward`, OMP routes are kept only to those addresses and to the router's LANs. The rest are most rows."""
    local: list[NextHop] = []
    learnt: list[tuple[Span, wire.Json]] = []
    for row in wire.rows(reply):
        span = _extent(row.get("route-destination-prefix"))
        if "omp" in wire.text(row.get("route-source-protocol")).lower():
            learnt.append((span, row))
        elif route := _route(span, row):
            local.append(route)
    if toward is not None:
        wanted = spans([*toward, *lan_extents(local)])
        learnt = [(span, row) for span, row in learnt if common(wanted, (span,))]
    return (*local, *filter(None, (_route(span, row) for span, row in learnt)))


def _route(span: Span, row: wire.Json) -> NextHop | None:
    source = wire.text(row.get("route-source-protocol")).lower()
    interface = full_interface(wire.text(row.get("next-hop-outgoing-interface")))
    hops = (wire.text(row.get(key)) for key in ("next-hop-next-hop-address", "next-hop-next-hop-address-list"))
    via = tuple(dict.fromkeys(hop for hop in " ".join(hops).replace(",", " ").split() if hop != "0.0.0.0"))
    vpn, connected = wire.identifier(row.get("routing-instance-name")), source in ("direct", "connected", "local")
    if "omp" in source or interface.lower().startswith("sdwan"):
        return NextHop(vpn, span, "overlay", via=via)
    if "nat" in source or interface == "Null0":
        return NextHop(vpn, span, "internet" if "nat" in source else "null")
    if interface or via:
        return NextHop(vpn, span, "lan", interface or None, via)
    if connected and span[0] == span[1]:
        # This is the router's own address.
        return None
    return NextHop(vpn, span, "lan" if connected else "other")


def _extent(prefix: Any) -> Span:
    """A route that cannot be read might be the best match for anything."""
    try:
        return extent(wire.text(prefix))
    except ValueError:
        raise ManagerError("malformed", "a route has no prefix that I can read") from None


async def omp_table(manager: Manager, edge: Edge) -> tuple[NextHop, ...]:
    reply = await manager.live("omp/routes/received", edge.system_ip)
    return await in_bulk(wire.count(reply), _read_omp_table, reply, edge)


def _read_omp_table(reply: Any, edge: Edge) -> tuple[NextHop, ...]:
    """The routes that can be used. `ip` is the TLOC's router, which is the hub where control policy says so."""
    found = []
    for row in wire.rows(reply):
        status = (wire.text(row.get("status")) or "I").replace(",", " ").split()
        peer = wire.text(row.get("ip")) or wire.text(row.get("originator"))
        if peer != edge.system_ip and {"I", "R"}.intersection(status):
            where = wire.identifier(row.get("vpn-id")), _extent(row.get("prefix"))
            found.append(NextHop(*where, "overlay", via=(peer,), installed="I" in status))
    return tuple(dict.fromkeys(found))


async def active_policy(get: Get, sites: Spans | None = None, *, names: bool = False) -> CentralPolicy:
    """Of the builder's definitions, only those that may bear on `sites` are read.

    `names` also looks up application lists and SLA classes. Raises ManagerError if nothing can be told.
    """
    rows = wire.rows(listing(await get(f"{_POLICY}/vsmart", None)))
    flags = [wire.flag(row.get("isPolicyActivated")) for row in rows]
    if True not in flags:
        if None in flags:
            raise ManagerError("malformed", "the list of policies does not say which is active")
        return CentralPolicy()
    active = rows[flags.index(True)]
    definition = active.get("policyDefinition")
    if "assembly" not in wire.record(definition) and not _is_text(definition):
        reply = await get(f"{_POLICY}/vsmart/definition/{quoted(wire.text(active.get('policyId')))}", None)
        definition = wire.record(reply).get("policyDefinition", reply)
    if _is_text(definition):
        return read_cli_policy(str(definition))
    if not isinstance(wire.record(definition).get("assembly"), list):
        raise ManagerError("malformed", "the active policy has no assembly")
    return await _assembled(get, central_policy.assembled_parts(definition), sites, names)


def _is_text(definition: Any) -> bool:
    return isinstance(definition, str) and bool(definition.strip()) and not definition.lstrip().startswith("{")


async def _assembled(get: Get, parts: list[wire.Json], sites: Spans | None, names: bool) -> CentralPolicy:
    if not parts:
        return CentralPolicy()
    kinds = ["site", "vpn", "dataprefix", *(("app", "sla") if names else ())]
    if any(wire.text(part.get("type")) == "control" for part in parts):
        kinds.append("prefix")
    if any(entry.get("regionLists") for part in parts for entry in wire.records(part.get("entries"))):
        kinds.append("region")
    lists = await _lists(get, kinds)
    wanted = [part for part in central_policy.read_assembly(parts, lists) if _bears_on(part, sites)]
    found = await asyncio.gather(*(_part(get, part, lists) for part in wanted))
    return CentralPolicy(
        tuple(applied for one in found for applied in one.applied),
        tuple(rule for one in found for rule in one.control),
        tuple(gap for one in found for gap in one.gaps),
    )


def _bears_on(part: Assembled, sites: Spans | None) -> bool:
    """An inbound control policy changes the routes of its sites for every other site."""
    everywhere = sites is None or not part.sites or (part.type == "control" and part.side == "in")
    return everywhere or bool(sites and common(part.sites, sites))


async def _part(get: Get, part: Assembled, lists: dict[str, Listed]) -> CentralPolicy:
    try:
        reply = await get(f"{_POLICY}/definition/{part.type}/{quoted(part.id)}", None)
        if not isinstance(wire.record(reply).get("sequences"), list):
            raise ManagerError("malformed", "a definition of the active policy holds no sequences")
        if part.type == "control":
            return CentralPolicy(control=tuple(central_policy.read_control(reply, part, lists)))
        policy = central_policy.read_definition(reply, KINDS[part.type], lists)
        return CentralPolicy((Applied(policy, part.sites, part.vpns, part.origin, part.vpn_list, part.regions),))
    except ManagerError as error:
        everywhere = part.type == "control" and part.side == "in"
        return CentralPolicy(gaps=((() if everywhere else part.sites, str(error)),))


async def _lists(get: Get, kinds: Collection[str]) -> dict[str, Listed]:
    replies = await asyncio.gather(*(if_supported(get(f"{_POLICY}/list/{kind}", None)) for kind in kinds))
    return {id: listed for reply in replies for id, listed in central_policy.read_lists(reply).items()}


async def definitions(manager: Manager, policies: Collection[str]) -> tuple[Policy, ...]:
    """The definitions that may be behind policies as routers name them, active or not."""
    found: list[Policy] = []
    for folder, kind in KINDS.items():
        for row in wire.rows(await manager.session.get(f"{_POLICY}/definition/{folder}")):
            id, name = wire.text(row.get("definitionId")), wire.text(row.get("name"))
            if id and any(is_named(policy, name) for policy in policies):
                reply = await manager.session.get(f"{_POLICY}/definition/{folder}/{quoted(id)}")
                manager.record("definitions", f"{kind} {len(found)}", reply)
                found.append(central_policy.read_definition(reply, kind))
    return tuple(found)

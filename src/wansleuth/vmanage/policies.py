"""The reads behind a prediction: running configs, routing tables, centralized policy, and who manages an edge."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from typing import Any
from urllib.parse import quote

from wansleuth.network.inventory import Edge, full_interface, network
from wansleuth.network.policy import Applied, EdgePolicy, Management, NextHop, Policy, is_named
from wansleuth.network.spans import common, extent, only
from wansleuth.vmanage import central_policy, wire
from wansleuth.vmanage.central_policy import Kind, Listed
from wansleuth.vmanage.client import Manager, if_supported, listing
from wansleuth.vmanage.config_tree import config_tree, policy_sections
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.running_config import read_config

Get = Callable[[str], Awaitable[Any]]

_POLICY = "/template/policy"
_FOLDERS: dict[Kind, str] = {"data_policy": "data", "app_route": "approute"}
_LARGE_CONFIG = 20_000


async def edge_policy(manager: Manager, edge: Edge) -> EdgePolicy:
    config, device_id = "", manager.device_id(edge.system_ip)
    # Which of the two the first call takes for a device's id has not been seen.
    for id in filter(None, (edge.uuid, device_id)):
        config = config or _config(await if_supported(manager.session.get(f"/template/config/running/{_quoted(id)}")))
    config = config or _config(await manager.session.get("/device/config", {"deviceId": device_id}))
    if not config:
        raise ManagerError("malformed", "the reply holds no config text")
    sections, policy = await asyncio.to_thread(_parsed, config) if len(config) > _LARGE_CONFIG else _parsed(config)
    manager.record("config", edge.system_ip, sections)
    return policy


def _parsed(config: str) -> tuple[str, EdgePolicy]:
    root = config_tree(config)
    return policy_sections(root), read_config(root)


def _config(reply: Any) -> str:
    """Empty for XML, which holds no lines to read."""
    config = reply.get("config") if isinstance(reply, dict) else reply
    return config if isinstance(config, str) and "\n" in config.strip() and not config.lstrip().startswith("<") else ""


def _quoted(id: str) -> str:
    return quote(id, safe="").replace("..", "%2E%2E")


async def routing_table(manager: Manager, edge: Edge) -> tuple[NextHop, ...]:
    return read_routing_table(await manager.live("ip/ipRoutes", edge.system_ip))


def read_routing_table(reply: Any) -> tuple[NextHop, ...]:
    found = []
    for row in wire.rows(reply):
        if not network(prefix := wire.text(row.get("route-destination-prefix"))):
            continue
        source = wire.text(row.get("route-source-protocol")).lower()
        interface = full_interface(wire.text(row.get("next-hop-outgoing-interface")))
        hops = (
            f"{wire.text(row.get('next-hop-next-hop-address'))},{wire.text(row.get('next-hop-next-hop-address-list'))}"
        )
        via = tuple(dict.fromkeys(hop for hop in hops.replace(",", " ").split() if hop != "0.0.0.0"))
        where = wire.identifier(row.get("routing-instance-name")), extent(prefix)
        if "omp" in source or interface.lower().startswith("sdwan"):
            found.append(NextHop(*where, "overlay", via=via))
        elif "nat" in source or interface == "Null0":
            found.append(NextHop(*where, "internet" if "nat" in source else "null"))
        elif interface or via or (source in ("direct", "connected") and not prefix.endswith("/32")):
            found.append(NextHop(*where, "lan", interface or None, via))
        # What is left as a /32 is the router's own address.
        elif not prefix.endswith("/32"):
            found.append(NextHop(*where, "other"))
    return tuple(found)


async def omp_table(manager: Manager, edge: Edge) -> tuple[NextHop, ...]:
    """`ip` is the TLOC's router, which is the hub where control policy says so."""
    return tuple(
        NextHop(wire.identifier(row.get("vpn-id")), extent(prefix), "overlay", via=(peer,))
        for row in wire.rows(await manager.live("omp/routes/received", edge.system_ip))
        if network(prefix := wire.text(row.get("prefix")))
        and "I" in (wire.text(row.get("status")) or "I").replace(",", " ").split()
        and (peer := wire.text(row.get("ip")) or wire.text(row.get("originator"))) != edge.system_ip
    )


async def management(manager: Manager, edge: Edge) -> Management | None:
    """None when the Manager does not say. An edge in a configuration group reports the mode `cli` all the same."""
    listed = await if_supported(manager.session.get("/system/device/vedges", {"deviceIP": edge.system_ip}))
    row = _own_row(wire.rows(listed), edge)
    by, mode = wire.text(row.get("managed-by")), wire.text(row.get("configOperationMode")).lower()
    grouped = by.lower().replace(" ", "-").startswith("config-group")
    if grouped or not row:
        health = await if_supported(manager.session.get("/health/devices", {"site-id": edge.site}))
        row |= _own_row(wire.records(wire.record(health).get("devices")), edge)
    group = wire.text(by[len("config-group") :]) if grouped else wire.text(row.get("configGroupName"))
    if grouped or group:
        return Management("group", group, wire.text(row.get("policyGroupName")))
    if mode == "vmanage" or by.lower().startswith("template"):
        return Management("template", wire.text(row.get("template")) or wire.text(by.partition(" ")[2]))
    return Management("cli") if mode or by else None


def _own_row(rows: list[wire.Json], edge: Edge) -> wire.Json:
    keys = ("uuid", "system-ip", "system_ip", "deviceIP", "configuredSystemIP")
    own = {edge.uuid, edge.system_ip} - {""}
    return next((dict(row) for row in rows if own & {wire.text(row.get(key)) for key in keys}), {})


async def applied_at(get: Get, site: str, *, names: bool = False) -> tuple[Applied, ...]:
    """What the active centralized policy applies at a site. `names` also looks up application lists and SLA classes."""
    rows = wire.rows(listing(await get(f"{_POLICY}/vsmart")))
    active = next((row for row in rows if wire.flag(row.get("isPolicyActivated"))), None)
    if active is None or not site.isdecimal():
        return ()
    here, definition = only(int(site)), active.get("policyDefinition")
    if "assembly" not in wire.record(definition):
        if isinstance(definition, str) and "apply-policy" in definition:
            return tuple(one for one in central_policy.read_cli_policy(definition) if common(one.sites, here))
        definition = await get(f"{_POLICY}/vsmart/definition/{_quoted(wire.text(active.get('policyId')))}")
        definition = wire.record(definition).get("policyDefinition", definition)
        if "assembly" not in wire.record(definition):
            raise ManagerError("malformed", "the active policy has no assembly")
    if not central_policy.assembled_parts(definition):
        return ()
    lists = await _lists(get, ("site", "vpn", "dataprefix", *(("app", "sla") if names else ())))
    parts = [part for part in central_policy.read_assembly(definition, lists) if common(part.sites, here)]
    replies = await asyncio.gather(*(get(_definition_path(part.kind, part.id)) for part in parts))
    if not all(isinstance(wire.record(reply).get("sequences"), list) for reply in replies):
        raise ManagerError("malformed", "a definition of the active policy holds no sequences")
    return tuple(
        Applied(
            central_policy.read_definition(reply, one.kind, lists), one.sites, one.vpns, one.direction, one.vpn_list
        )
        for one, reply in zip(parts, replies, strict=True)
    )


async def _lists(get: Get, kinds: Collection[str]) -> dict[str, Listed]:
    replies = await asyncio.gather(*(if_supported(get(f"{_POLICY}/list/{kind}")) for kind in kinds))
    return {id: listed for reply in replies for id, listed in central_policy.read_lists(reply).items()}


def _definition_path(kind: Kind, id: str) -> str:
    return f"{_POLICY}/definition/{_FOLDERS[kind]}/{_quoted(id)}"


async def definitions(manager: Manager, policies: Collection[str]) -> tuple[Policy, ...]:
    """The definitions that may be behind policies as routers name them, active or not."""
    found: list[Policy] = []
    for kind, folder in _FOLDERS.items():
        for row in wire.rows(await manager.session.get(f"{_POLICY}/definition/{folder}")):
            id, name = wire.text(row.get("definitionId")), wire.text(row.get("name"))
            if id and any(is_named(policy, name) for policy in policies):
                reply = await manager.session.get(_definition_path(kind, id))
                manager.record("definitions", f"{kind} {len(found)}", reply)
                found.append(central_policy.read_definition(reply, kind))
    return tuple(found)

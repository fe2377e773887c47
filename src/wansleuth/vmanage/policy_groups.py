"""Who manages an edge, whether it is in a policy group, and that group's traffic policies."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from wansleuth.network.edge_policy import Applied, Management
from wansleuth.network.inventory import Edge
from wansleuth.vmanage import traffic_policy, wire
from wansleuth.vmanage.central_policy import Listed
from wansleuth.vmanage.client import listing
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.policies import Get, quoted

_GROUPS = "/v1/policy-group"
_PROFILES = "/v1/feature-profile/sdwan"
_ADDRESS_KEYS = ("local_system_ip", "local-system-ip", "system-ip", "system_ip", "deviceIP", "configuredSystemIP")
# A firewall is in the running config, and the others hold lists, name servers, or tunnels that the config shows.
_WITHOUT_TRAFFIC_RULES = ("embedded-security", "policy-object", "dns-security", "sig-security", "sse")
_PARCELS_WITHOUT_RULES = ("qos-policy", "policy-settings", "cloud-probe")
_BY_CLI = Management("cli")


@dataclass(frozen=True)
class Membership:
    """`management` is None when the Manager does not say. `unread` says why its policy group is not known.

    With `topology_group`, the Manager has such groups, or may have, and they may apply to the edge.
    """

    management: Management | None
    unread: str = ""
    topology_group: bool = False


def rows_by_edge(rows: Iterable[wire.Json]) -> dict[str, wire.Json]:
    """By UUID, and by each address."""
    return {id: row for row in rows for key in (*_ADDRESS_KEYS, "uuid") if (id := wire.text(row.get(key)))}


async def device_rows(get: Get, edge: Edge | None = None) -> dict[str, wire.Json]:
    """Of one edge or of all. Empty if they cannot be read, since two other reads may tell as much."""
    params = {"deviceIP": edge.system_ip} if edge else None
    return rows_by_edge(wire.rows(await _or_none(get, "/system/device/vedges", params)))


async def membership(get: Get, edge: Edge, devices: dict[str, wire.Json]) -> Membership:
    found = await _membership(get, edge, devices)
    if found.management and found.management.by != "group":
        return found
    return replace(found, topology_group=wire.listed(await _or_none(get, "/v1/topology-group", None)) != [])


async def _membership(get: Get, edge: Edge, devices: dict[str, wire.Json]) -> Membership:
    """Only an edge in a configuration group can be in a policy group. It may report the mode `cli` all the same."""
    row = _row_of(edge, devices)
    owners = _owners(wire.text(row.get("managed-by")))
    mode = wire.text(row.get("configOperationMode")).lower()
    if owners.keys() & {"template", "unmanaged"} and "config-group" not in owners:
        template = wire.text(row.get("template")) or owners.get("template", "")
        return Membership(Management("template", template) if "template" in owners or mode == "vmanage" else _BY_CLI)
    if "policy-group" in owners:
        return Membership(Management("group", owners.get("config-group", ""), owners["policy-group"]))
    reply = await _or_none(get, "/health/devices", {"site-id": edge.site})
    health = _row_of(edge, rows_by_edge(wire.records(wire.record(reply).get("devices"))))
    config_group = owners.get("config-group") or wire.text(health.get("configGroupName"))
    policy_group, unread = wire.text(health.get("policyGroupName")), ""
    if not isinstance(health.get("policyGroupName"), str):
        try:
            policy_group = await group_listing(get, edge)
        except ManagerError as error:
            unread = str(error)
    if config_group or policy_group or "config-group" in owners:
        return Membership(Management("group", config_group, policy_group), unread)
    if mode == "vmanage":
        return Membership(Management("template", wire.text(row.get("template"))), "" if row.get("template") else unread)
    return Membership(_BY_CLI if mode else None, unread)


def is_in_sync(edge: Edge, devices: dict[str, wire.Json]) -> bool:
    """Unless the Manager says otherwise, its newest copy of the config is what the router runs."""
    return wire.text(_row_of(edge, devices).get("configStatusMessage")).lower() in ("", "in sync")


def _row_of(edge: Edge, rows: dict[str, wire.Json]) -> wire.Json:
    return rows.get(edge.uuid) or rows.get(edge.system_ip) or {}


def _owners(managed_by: str) -> dict[str, str]:
    """`Config-Group A, Policy-Group B` by its kinds."""
    parts = (part.strip().replace(" Group", "-Group", 1).partition(" ") for part in managed_by.split(","))
    return {kind.lower(): name for kind, _, name in parts}


async def _or_none(get: Get, path: str, params: dict[str, str] | None) -> Any:
    try:
        return await get(path, params)
    except ManagerError:
        return None


async def group_listing(get: Get, edge: Edge) -> str:
    """The name of the group that lists the edge, or nothing. Raises ManagerError if that cannot be told."""
    for group in wire.rows(listing(await get(_GROUPS, None))):
        members = [wire.text(wire.record(one).get("id", one)) for one in wire.items(group.get("devices"))]
        if edge.uuid and edge.uuid in members:
            return wire.text(group.get("name"))
        if wire.integer(group.get("numberOfDevices")) != len(members) or (members and not edge.uuid):
            raise ManagerError("malformed", "the policy groups do not list their routers")
    return ""


@dataclass(frozen=True)
class PolicyGroup:
    applied: tuple[Applied, ...]
    has_firewall: bool


async def policy_group(get: Get, name: str) -> PolicyGroup:
    """Raises ManagerError unless the rules that its routers run were read whole."""
    group = next((one for one in wire.rows(listing(await get(_GROUPS, None))) if one.get("name") == name), {})
    if not isinstance(group.get("profiles"), list):
        raise ManagerError("malformed", "the Manager does not list its profiles")
    profiles = [(wire.text(one.get("type")), wire.text(one.get("id"))) for one in wire.records(group["profiles"])]
    for kind, _ in profiles:
        if kind not in ("application-priority", *_WITHOUT_TRAFFIC_RULES):
            raise ManagerError("malformed", f"it has a profile of the type {kind}")
    found = await asyncio.gather(*(_parcels(get, id) for kind, id in profiles if kind == "application-priority"))
    parcels = [parcel for of_profile in found for parcel in of_profile]
    applied: list[Applied] = []
    if parcels:
        deployed, members = (wire.integer(group.get(key)) for key in ("numberOfDevicesUpToDate", "numberOfDevices"))
        if deployed is not None and members is not None and deployed < members:
            raise ManagerError("malformed", "it has changes that are not deployed to all its routers")
        lists, vpns = await asyncio.gather(_prefix_lists(get, profiles), _vpn_numbers(get, parcels))
        applied += [one for parcel in parcels for one in traffic_policy.read_traffic_policy(parcel, name, lists, vpns)]
    return PolicyGroup(tuple(applied), any(kind == "embedded-security" for kind, _ in profiles))


async def _parcels(get: Get, profile: str) -> list[Any]:
    path = f"{_PROFILES}/application-priority/{quoted(profile)}"
    listed = wire.record(await get(path, None)).get("associatedProfileParcels")
    if not isinstance(listed, list):
        raise ManagerError("malformed", "its application priority profile lists no parcels")
    parcels = [one for one in map(wire.record, listed) if one.get("parcelType") not in _PARCELS_WITHOUT_RULES]
    for parcel in parcels:
        if parcel.get("parcelType") != "traffic-policy":
            raise ManagerError("malformed", f"it has a parcel of the type {wire.text(parcel.get('parcelType'))}")
    paths = (f"{path}/traffic-policy/{quoted(wire.text(parcel.get('parcelId')))}" for parcel in parcels)
    return list(await asyncio.gather(*(get(path, None) for path in paths)))


async def _prefix_lists(get: Get, profiles: list[tuple[str, str]]) -> dict[str, Listed]:
    """A match on a list that could not be read stays opaque."""
    ids = [id for kind, id in profiles if kind == "policy-object"]
    if not ids:
        ids = _profile_ids(await _or_none(get, f"{_PROFILES}/policy-object", None))
    paths = (f"{_PROFILES}/policy-object/{quoted(id)}/data-prefix" for id in ids)
    replies = await asyncio.gather(*(_or_none(get, path, None) for path in paths))
    return {id: listed for reply in replies for id, listed in traffic_policy.read_data_prefixes(reply).items()}


async def _vpn_numbers(get: Get, parcels: list[Any]) -> dict[str, set[int]]:
    found: dict[str, set[int]] = defaultdict(set)
    if not all(name.isdecimal() for parcel in parcels for name in traffic_policy.target_vpns(parcel)):
        ids = _profile_ids(await get(f"{_PROFILES}/service", None))
        for reply in await asyncio.gather(*(get(f"{_PROFILES}/service/{quoted(id)}/lan/vpn", None) for id in ids)):
            for name, number in traffic_policy.read_vpn_names(reply):
                found[name].add(number)
    return found


def _profile_ids(reply: Any) -> list[str]:
    return [wire.text(row.get("profileId")) for row in wire.rows(reply)]

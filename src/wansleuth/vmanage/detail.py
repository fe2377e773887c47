"""Packet detail as types. No raw reply was ever published, so every part of it is optional here."""

import html
import re
from typing import Any

from wansleuth.network.flow import DIRECTIONS, Direction
from wansleuth.network.packet import Feature, Snapshot
from wansleuth.vmanage import wire
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.flows import read_policy_key, undecorated, unwrapped
from wansleuth.vmanage.wire import Json

_LINE_BREAK = re.compile(r"\r\n|[\r\n]|\\n|<br\s*/?>", re.IGNORECASE)
_LONGEST_DETAIL = 8000


def read_detail(reply: Any) -> tuple[Snapshot, ...]:
    if wire.listed(reply) is None:
        raise ManagerError("malformed", "the reply holds no list of packets")
    found = [unwrapped(row) for row in wire.rows(reply)]
    directions = {
        (undecorated(data.get("device_name"))[0], wire.text(data.get("packet_id"))): _direction(data["event_direction"])
        for data in found
        if "event_direction" in data
    }
    snapshots = (_snapshot(data, directions) for data in found if "packet" in data)
    return tuple(snapshot for snapshot in snapshots if snapshot.features)


def _snapshot(data: Json, directions: dict[tuple[str, str], Direction | None]) -> Snapshot:
    packet = wire.record(data["packet"])
    lists = wire.record(packet.get("packet")) or packet
    features = tuple(_feature(row) for key in ("ingress_fia", "egress_fia") for row in wire.records(lists.get(key)))
    device = undecorated(data.get("device_name"))[0]
    told = (_direction(feature.get("nwpi dir")) for feature in features)
    events = packet.get("event_name")
    return Snapshot(
        device=device,
        system_ip=wire.text(data.get("system_ip")) or None,
        direction=directions.get((device, wire.text(packet.get("packet_id")))) or next(filter(None, told), None),
        event="/".join(filter(None, map(wire.text, wire.items(events) or [events]))).replace("EVENT_", ""),
        features=features,
    )


def _direction(value: Any) -> Direction | None:
    return next((direction for direction in DIRECTIONS if direction in wire.text(value).lower()), None)


def _feature(row: Json) -> Feature:
    detail = row.get("feature_detail")
    lines = _LINE_BREAK.split(html.unescape(detail[:_LONGEST_DETAIL])) if isinstance(detail, str) else []
    fields: dict[str, str] = {}
    for line in lines:
        # A key may hold a colon ("VRF ID:Name : 4:20"), and so may a value.
        key, colon, value = line.partition(" : " if " : " in line else ":")
        key, value = (" ".join(key.lower().split()), value) if colon else ("", line)
        if value := wire.text(" ".join(value.split())):
            fields[key] = f"{fields[key]}, {value}" if fields.get(key, value) != value else value
    return Feature(wire.text(row.get("feature_name")), fields, read_policy_key(row.get("policy_key")))

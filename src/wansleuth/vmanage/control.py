"""Why a router's control connections fail: its history of them, the controllers' events, and the Manager's checks."""

import re
from urllib.parse import quote

from wansleuth.network.history import Window
from wansleuth.network.neighbor import ControlCause, ControlFailure, Neighbor
from wansleuth.vmanage import wire
from wansleuth.vmanage.client import Manager, listing
from wansleuth.vmanage.listing import Listing, Shape, cut_short
from wansleuth.vmanage.logs import details_of
from wansleuth.vmanage.query import among, during, moment, search
from wansleuth.vmanage.wire import Json

_REJECTIONS = ("vbond-reject-vedge-connection", "control-connection-auth-fail")
_ROUTINE = ("NOERR", "DISCVBD", "XTVMTRDN", "XTVSTRDN", "STNMODETD", "RXTRDWN")
# A connection's history has the short codes, and an event spells them out, as in ERR_BID_NOT_VERIFIED.
_CAUSES: dict[ControlCause, str] = {
    "expired": "CERTEXPRD|EXPIRED",
    "organization": "CTORGNMMIS|ORG_NAME",
    "not_listed": "BIDNTVRFD|SERNTPRES|CRTREJSER|BID_NOT_VERIFIED|SER(IAL)?_NUM",
    "certificate": "CRTVERFL|CERT_VER",
    "duplicate": "DUPSYSIPDEL",
    "no_path": "DCONFAIL|DHSTMO|V[BSM]_TMO|NOACTVB",
    "local": "DISTLOC|SYSIPCHNG",
}
_ENDED_CONNECTION = Shape(texts=("local_enum|local-enum",), numbers=("downtime-date",), optional=("downtime-date",))
_STEP = Shape(texts=("operation",), words={"status": ("success", "error", "unknown", "na", "")})
_STEPS = ("vBondAuth", "SoftwareImageUpdate", "RouterConfiguration", "ControlPlane", "DataPlane")


def _cause(code: str) -> ControlCause:
    return next((cause for cause, codes in _CAUSES.items() if re.search(codes, code.upper())), "other")


async def ended_connections(manager: Manager, system_ip: str) -> Listing[ControlFailure]:
    """Of an edge or a controller. Each failure has the system IP of the other end."""
    reply = await manager.live("control/connectionshistory", system_ip)
    rows = wire.rows(reply)
    failures = [
        ControlFailure(
            _cause(code),
            code,
            at=moment(row.get("downtime-date")),
            system_ip=wire.text(row.get("system-ip")),
            chassis=wire.text(row.get("uuid")),
            color=wire.color(row.get("local-color")) or "",
            description=wire.text(row.get(f"{end}_enum-desc")),
        )
        for row in rows
        for end in ("local", "remote")
        if (code := wire.text(row.get(f"{end}_enum") or row.get(f"{end}-enum"))) and code.upper() not in _ROUTINE
    ]
    return Listing(failures, not cut_short(reply), _ENDED_CONNECTION.doubts(rows))


async def rejections(manager: Manager, window: Window) -> Listing[ControlFailure]:
    """The routers that a controller turned away. No router is asked."""
    found = await search(manager, "/event", during(window, manager), among("eventname", _REJECTIONS))
    rows = [row | details_of(row) for row in found.rows if row.get("eventname") in _REJECTIONS]
    return Listing([_rejection(manager, row) for row in rows], found.complete, Shape(texts=("reason",)).doubts(rows))


def _rejection(manager: Manager, row: Json) -> ControlFailure:
    reason = wire.text(row.get("reason"))
    # An edge reports a controller that it cannot trust in the same way.
    by_an_edge = wire.text(row.get("peer-type")) in ("vbond", "vsmart", "vmanage")
    address = wire.text(row.get("system_ip" if by_an_edge else "peer-system-ip"))
    chassis = "" if by_an_edge else wire.text(row.get("uuid")) if "uuid" in details_of(row) else ""
    return ControlFailure(_cause(reason), reason, moment(row.get("entry_time")), manager.system_ip(address), chassis)


async def failed_steps(manager: Manager, chassis: str) -> Listing[str]:
    """What the Manager says of each step of a router's bring-up that has not succeeded, in the order of the steps."""
    rows = wire.rows(listing(await manager.session.get("/troubleshooting/devicebringup", {"uuid": chassis})))
    by_step = {wire.text(row.get("operation")): row for row in rows}
    ordered = [by_step.pop(step) for step in _STEPS if step in by_step] + list(by_step.values())
    failed = [row for row in ordered if str(row.get("status")).lower() not in ("success", "na")]
    return Listing([_said(row) for row in failed], True, _STEP.doubts(rows))


def _said(step: Json) -> str:
    message = step.get("message")
    last = wire.text(message[-1] if isinstance(message, list) and message else message)
    return (last or f"{wire.text(step.get('name'))}: {step.get('status')}").rstrip(".")


async def checked_connections(manager: Manager, chassis: str) -> Listing[Neighbor]:
    """The Manager's own view of them. Its total of connections was 0 with all of them up, so only its rows count."""
    circuits = wire.rows(listing(await manager.session.get(f"/troubleshooting/control/{quote(chassis, safe='')}")))
    return Listing(
        [
            Neighbor(
                "control",
                peer=wire.text(row.get("host-name") or row.get("system-ip")),
                up={"up": True, "down": False}.get(wire.text(row.get("state")).lower()),
                state=wire.text(row.get("state")),
                interface=wire.color(circuit.get("color")) or "",
                detail=wire.text(row.get("peer-type")),
            )
            for circuit in circuits
            for row in wire.records(circuit.get("control"))
        ]
    )

"""The Manager's lists of allowed devices, with their certificates, and its counts of restarts."""

from datetime import UTC, datetime

from wansleuth.lab.past import Past
from wansleuth.lab.wire import definitions
from wansleuth.lab.wire.envelope import Json
from wansleuth.lab.wire.inventory import CONTROLLERS, EDGE_MODEL, reachability

# With this, anyone could join a router to the fabric.
UNUSED_TOKEN = "5f0c7ab1d2e94c6b8a3f1e7d9b204c6e"


def chassis_of(newcomer: str) -> str:
    return f"C8K-LAB-{newcomer.upper()}"


def certificate_days(past: Past, name: str) -> float:
    router = past.router(name)
    return min(router.certificate_days, -1) if router.control_failure == "certificate" else router.certificate_days


def _certificate(past: Past, days: float, zone: str, *, numeric: bool) -> Json:
    end = past.began + days * 86400
    row: Json = {
        "validity": "valid",
        "expirationDate": datetime.fromtimestamp(end, UTC).strftime(f"%b %d %H:%M:%S %Y {zone}"),
    }
    status = "normal" if days > 60 else "warning" if days > 0 else "expired"
    return row | {"expirationDateLong": int(end) * 1000, "expirationStatus": status} if numeric else row


def edges(past: Past, *, numeric: bool) -> list[Json]:
    """Only the list that came with 20.18 has each date as a number too."""
    topology, rows = past.topology, []
    for row in definitions.managed(topology, {}):
        name = row["host-name"]
        row |= {
            "deviceType": "vedge",
            "deviceModel": f"vedge-{past.router(name).model}",
            "site-id": str(topology.edges[name].site),
            "reachability": reachability(topology, name),
            "version": topology.version(name),
            "vedgeCertificateState": "certinstalled",
            "configStatusMessage": "In Sync" if past.router(name).in_sync else "Out of Sync",
        }
        rows.append(row | _certificate(past, certificate_days(past, name), "UTC", numeric=numeric))
    unused = {"deviceType": "vedge", "deviceModel": EDGE_MODEL, "validity": "valid", "expirationDate": "NA"}
    unused |= {"vedgeCertificateState": "tokengenerated", "serialNumber": UNUSED_TOKEN}
    for name, newcomer in topology.scenario.newcomers.items():
        rows.append(unused | {"uuid": chassis_of(name), "host-name": name, "site-id": str(newcomer.site)})
    return [*rows, unused | {"uuid": chassis_of("unused")}]


def controllers(past: Past) -> list[Json]:
    scenario = past.topology.scenario
    certificate = _certificate(past, scenario.controller_certificate_days, "GMT", numeric=True)
    return [
        {"deviceType": kind, "host-name": kind, "local-system-ip": address, "version": f"{scenario.release}.1"}
        | certificate
        for kind, address in CONTROLLERS.items()
    ]


def summary(past: Past) -> list[Json]:
    days = [certificate_days(past, name) for name in past.topology.scenario.routers]
    days += [past.topology.scenario.controller_certificate_days] * len(CONTROLLERS)
    return [{"invalid": sum(one <= 0 for one in days), "warning": sum(0 < one <= 60 for one in days), "revoked": 0}]


def counters(past: Past) -> list[Json]:
    rows = [{"system-ip": address, "rebootCount": 0, "crashCount": 0} for address in CONTROLLERS.values()]
    for name in past.topology.edges:
        router, address = past.router(name), past.topology.device_id(name)
        count = router.reboots + len(past.reboots(name))
        rows.append({"system-ip": address, "rebootCount": count, "crashCount": router.crashes, "isMTEdge": False})
    return rows


def reboot_history(past: Past, name: str) -> list[Json]:
    """Newest first. A factory reset counts as abnormal, although it is no crash."""
    router = past.router(name)
    first = past.began - router.uptime_days * 86400
    reboots = [(at, "reload", "normal") for at in sorted(past.reboots(name), reverse=True)]
    reboots += [(first, router.reboot_reason, "abnormal" if router.crashes else "normal")]
    reboots += [(first - 86400, "factory-reset", "abnormal")]
    return [
        {
            "reload-time": datetime.fromtimestamp(int(at), UTC).isoformat(),
            "reload-time-date": int(at) * 1000,
            "reload-desc": reason,
            "reload-severity": severity,
        }
        for at, reason, severity in reboots
    ]

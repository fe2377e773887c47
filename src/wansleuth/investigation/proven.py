"""What recent traces proved, for the next person who asks about such traffic."""

import re
import time
from dataclasses import dataclass, replace
from typing import Any

from wansleuth.diagnosis.finding import Diagnosis, Finding
from wansleuth.diagnosis.sampling import asked_about
from wansleuth.network.evidence import Evidence
from wansleuth.network.flow import Flow
from wansleuth.network.inventory import Inventory, network
from wansleuth.network.trace import Scope
from wansleuth.plain import dump, load
from wansleuth.vmanage.lockout import Notes

_KEPT_SECONDS = 900
_MOST_FINDINGS = 12
_MOST_FLOWS = 30


@dataclass(frozen=True)
class Proven:
    """A cause that a trace proved `at` that time, in the asker's own scope and with no trace's id.

    It is `exact` if it was seen on the very traffic asked about, and not on a neighbor's to the same server.
    """

    diagnosis: Diagnosis
    at: float
    exact: bool


@dataclass(frozen=True)
class _Kept:
    """It holds what the routers reported, and nothing of who asked or how."""

    cause: Finding
    flows: tuple[Flow, ...]
    at: float


class ProvenFindings:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes

    async def keep(self, diagnosis: Diagnosis, evidence: Evidence) -> None:
        """What this trace saw of some traffic replaces what earlier ones proved about it."""
        scope, at = diagnosis.scope, diagnosis.read_at or time.time()
        if scope is None or not diagnosis.asked:
            return
        flows = {flow.key: _bare(flow) for flow in evidence.flows if asked_about(flow, evidence)}
        retried = set(map(_traffic, flows.values()))
        new = [
            _Kept(_unattached(cause), _distinct([flows[key] for key in cause.flows if key in flows]), at)
            for cause in diagnosis.causes
            if cause.proven
        ]

        def changed(saved: Any) -> Any:
            old = [
                replace(one, flows=tuple(f for f in one.flows if _traffic(f) not in retried)) for one in _recent(saved)
            ]
            kept = [one for one in new + old if one.flows][:_MOST_FINDINGS]
            return list(map(dump, kept)) or None

        if new or await self._notes.get(_key(scope)):
            await self._notes.change(_key(scope), changed)

    async def find(self, scope: Scope, inventory: Inventory) -> Proven | None:
        """A failure before mere suffering, the asker's own traffic before a neighbor's, and then the newest."""
        neighbors = replace(scope, source=_subnet(scope.source))
        found = [
            (one, flow, scope.covers(flow))
            for one in _recent(await self._notes.get(_key(scope)))
            for flow in one.flows
            if (scope.covers(flow) or (neighbors.covers(flow) and not _singles_out(one.cause, flow)))
            and _is_meant(flow, scope, inventory)
        ]
        if not found:
            return None
        one, flow, exact = max(found, key=lambda match: (match[0].cause.fatal, match[2], match[0].at))
        # No address is shown that lies outside what this person asked about.
        client = flow.source if exact else (scope.source or "").removesuffix("/32").removesuffix("/128")
        host = flow.destination if one.cause.direction == "upstream" else client
        about = {"client": client, "host": host, "port": str(flow.port or "")}
        cause = replace(one.cause, facts=one.cause.facts | {key: about[key] for key in about if key in one.cause.facts})
        diagnosis = Diagnosis("fault" if cause.fatal else "degraded", (cause,), scope=scope, read_at=one.at)
        return Proven(diagnosis, one.at, exact)


def _key(scope: Scope) -> str:
    return f"proven:{scope.site}:{scope.vpn}"


def _recent(saved: Any) -> list[_Kept]:
    kept = (load(_Kept, one) for one in saved or [])
    return [one for one in kept if one.at > time.time() - _KEPT_SECONDS]


def _traffic(flow: Flow) -> tuple[object, ...]:
    return flow.source, flow.destination, flow.protocol, flow.port


def _bare(flow: Flow) -> Flow:
    return Flow(0, 0, flow.source, flow.destination, flow.protocol, port=flow.port, app=flow.app, domain=flow.domain)


def _distinct(flows: list[Flow]) -> tuple[Flow, ...]:
    return tuple({_traffic(flow): flow for flow in flows}.values())[:_MOST_FLOWS]


def _unattached(cause: Finding) -> Finding:
    return replace(cause, flows=cause.flows[:1], signatures=(), attempts=())


def _subnet(source: str | None) -> str | None:
    """Hosts this close to each other are usually treated alike."""
    if not source or not (found := network(source)):
        return source
    return str(found.supernet(new_prefix=min(found.prefixlen, 24 if found.version == 4 else 64)))


def _singles_out(cause: Finding, flow: Flow) -> bool:
    """A rule that names the one client says nothing about its neighbors."""
    told = [cause.evidence, *(text for key, text in cause.facts.items() if key not in ("client", "host"))]
    return flow.source in re.findall(r"[\w.:]*\w", " ".join(told))


def _is_meant(flow: Flow, scope: Scope, inventory: Inventory) -> bool:
    """The asker's own trace gives a nameless flow the benefit of the doubt. Another's must not."""
    if scope.application and not (scope.servers or scope.port or flow.app or flow.domain):
        return False
    if scope.toward is None or scope.destination:
        return True
    return any(
        inventory.site_of(port.system_ip) == scope.toward for port in inventory.connected(flow.destination, scope.vpn)
    )

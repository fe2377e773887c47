"""The Manager's policy, running-config and audit endpoints, and the record of changes behind them."""

from collections.abc import Mapping

from starlette.responses import JSONResponse, PlainTextResponse, Response

from wansleuth.lab.config_versions import ConfigVersions
from wansleuth.lab.fabric import AuditEntry
from wansleuth.lab.fabric_api import refusal_of_edge
from wansleuth.lab.query import Query
from wansleuth.lab.scenario import Change
from wansleuth.lab.topology import Topology
from wansleuth.lab.wire import definitions, policy_groups
from wansleuth.lab.wire.envelope import Json, error, rows
from wansleuth.lab.wire.running_config import running_config

HISTORY = "device/history/config"
RUNNING_CONFIG = "template/config/running/"


class PolicyApi:
    def __init__(self, topology: Topology, now: float) -> None:
        scenario = topology.scenario
        self._audit = [(now - entry.minutes_ago * 60, entry) for entry in scenario.audit]
        pushes = scenario.before_its_pushes()
        states = [*(Topology(state) for _, state in pushes), topology]
        self._topology, self._versions = (
            topology,
            ConfigVersions(states[0], now - pushes[0][0].minutes_ago * 60 if pushes else now),
        )
        for (push, _), state in zip(pushes, states[1:], strict=True):
            at = now - push.minutes_ago * 60
            for name in self._versions.push(state, at):
                self._audit.append(
                    (at, AuditEntry(message=f"Configuration pushed to {name}", user=push.user, edge=name))
                )

    def use(self, topology: Topology, change: Change, now: float) -> None:
        """Take on a changed scenario. A change to an edge or a policy also appears in the audit log.

        Where the change brings an audit entry of its own about one, that entry says who made it.
        """
        before, self._topology = self._topology.scenario, topology
        entries = [entry for entry in topology.scenario.audit if entry not in before.audit]
        told = {entry.edge for entry in entries if not entry.minutes_ago}
        self._versions.push(topology, now)
        for name in (name for name in change.get("edges") or () if name not in told):
            entries.append(AuditEntry(message=f"Configuration pushed to {name}", edge=name))
        for key in ("data_policies", "app_route_policies", "policy_groups") if None not in told else ():
            entries += [
                AuditEntry(message=f"Policy definition {name} updated and activated") for name in change.get(key) or ()
            ]
        self._audit += [(now - entry.minutes_ago * 60, entry) for entry in entries]

    def answer(self, now: float, method: str, path: str, query: Mapping[str, str], body: Json) -> Response | None:
        if path == "auditlog":
            return self._audit_log(now, body)
        if method != "GET":
            return None
        if path == "device/config" or path.startswith(RUNNING_CONFIG):
            return self._config(path, query)
        if path.startswith(HISTORY):
            return self._versions.answer(now, path.removeprefix(HISTORY).strip("/"), query)
        if path.startswith("template/policy/"):
            found = definitions.lookup(self._topology.scenario, path.removeprefix("template/policy/"))
            return None if found is None else rows(found, now) if isinstance(found, list) else JSONResponse(found)
        if path.startswith(("v1/policy-group", "v1/topology-group", "v1/feature-profile/")):
            reply = policy_groups.lookup(self._topology, path.removeprefix("v1/"))
            return None if reply is None else JSONResponse(reply)
        if path == "system/device/vedges":
            return rows(definitions.managed(self._topology, query), now)
        return None

    def _config(self, path: str, query: Mapping[str, str]) -> Response:
        topology = self._topology
        by_uuid = path.startswith(RUNNING_CONFIG)
        wanted = path.removeprefix(RUNNING_CONFIG) if by_uuid else query.get("deviceId", "")
        name = (topology.by_uuid if by_uuid else topology.by_device_id).get(wanted, "")
        if refusal := refusal_of_edge(topology, name, wanted):
            return refusal
        config = running_config(topology, name)
        return JSONResponse({"config": config}) if by_uuid else PlainTextResponse(config)

    def _audit_log(self, now: float, body: Json) -> Response:
        try:
            since, until = Query.model_validate(body).window(now, 86400)
        except ValueError as problem:
            return error(400, "Invalid query", str(problem))
        edges = self._topology.edges
        found = [
            {
                "entry_time": int(moment * 1000),
                "loguser": entry.user,
                "logmessage": entry.message,
                "logmodule": "template" if entry.edge else "policy",
                "logfeature": "device-config" if entry.edge else "vsmart",
                "logdeviceid": str(edges[entry.edge].system_ip) if entry.edge in edges else "Unknown",
            }
            for moment, entry in sorted(self._audit, key=lambda pair: -pair[0])
            if since <= moment <= until
        ]
        return rows(found, now)

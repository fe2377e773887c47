"""Configs from the Manager's store. Our own copy, which holds no secret, is used until a router has a new version."""

from contextlib import suppress

from wansleuth.investigation.notes import Notes
from wansleuth.investigation.router_reads import Config
from wansleuth.network.config_change import Version
from wansleuth.network.inventory import Edge, Inventory
from wansleuth.vmanage import config_history, policies
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.shown_lines import SHOWN_LINES_DIGEST

_TEN_YEARS = 10 * 365 * 24


class StoredConfigs:
    """For one look at the fabric."""

    def __init__(self, manager: Manager, notes: Notes) -> None:
        self._manager, self._notes = manager, notes
        self._newest: dict[str, Version] = {}
        self._has_history = True

    async def list_versions(self, inventory: Inventory) -> None:
        """One call tells the newest version of most routers. The others are asked about one by one."""
        with suppress(ManagerError):
            any_edge = next(iter(inventory.edges.values()))
            for version in await config_history.recent_versions(self._manager, any_edge, _TEN_YEARS):
                if edge := inventory.edge(version.system_ip):
                    self._newest.setdefault(edge.system_ip, version)

    async def config(self, edge: Edge, *, in_sync: bool = True) -> Config:
        """The router itself is asked only where the Manager has no copy to trust. Raises ManagerError."""
        version = await self._version(edge) if in_sync else None
        if version is None:
            return await policies.edge_config(self._manager, edge)
        key = f"config:{edge.system_ip}"
        kept = await self._notes.get(key)
        if kept and kept["id"] == version.id and kept.get("lines") == SHOWN_LINES_DIGEST:
            return await policies.parsed(kept["text"], already_cut=True)
        try:
            source, policy = await policies.parsed(await config_history.version_text(self._manager, version))
        except ManagerError as error:
            if not error.unsupported:
                raise
            source, policy = await policies.edge_config(self._manager, edge)
        await self._notes.put(key, {"id": version.id, "text": source.text, "lines": SHOWN_LINES_DIGEST})
        return source, policy

    async def _version(self, edge: Edge) -> Version | None:
        if edge.system_ip in self._newest or not self._has_history:
            return self._newest.get(edge.system_ip)
        try:
            return next(iter(await config_history.versions(self._manager, edge)), None)
        except ManagerError as error:
            self._has_history = error.trouble not in ("missing", "forbidden")
            return None

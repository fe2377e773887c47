"""Who a system IP is: by the Manager's health list, or else by the inventory."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from wansleuth.network.alarm import Alarm
from wansleuth.network.health import Health
from wansleuth.network.inventory import Edge, Inventory, given_name
from wansleuth.status.problem import MOST_NAMES, Kind, Problem


class Routers:
    def __init__(
        self,
        inventory: Inventory,
        health: Iterable[Health] = (),
        called_hub: Callable[[Edge], bool] = lambda edge: False,
    ) -> None:
        self.inventory, self._called_hub = inventory, called_hub
        self.health = {device.system_ip: self._placed(device) for device in health}
        self._unlisted: dict[str, Health] = {}

    def _placed(self, device: Health) -> Health:
        """Which site a router is at must not depend on which list one asks."""
        edge = self.inventory.edges.get(device.system_ip)
        if edge is None or (edge.site == device.site and device.name != device.system_ip):
            return device
        return replace(device, site=edge.site, name=edge.name)

    def __getitem__(self, system_ip: str) -> Health:
        if system_ip in self.health:
            return self.health[system_ip]
        if system_ip not in self._unlisted:
            self._unlisted[system_ip] = self._by_inventory(system_ip)
        return self._unlisted[system_ip]

    def _by_inventory(self, system_ip: str) -> Health:
        if edge := self.inventory.edges.get(system_ip):
            return Health(system_ip, edge.name, edge.site, edge.site_name, False, edge.reachable, edge.version)
        return Health(system_ip, system_ip, "")

    def edges(self, site: str | None = None) -> list[str]:
        """Of one site, or of the fabric."""
        if site is not None:
            return [edge.system_ip for edge in self.inventory.sites.get(site, [])]
        listed = (system_ip for system_ip, device in self.health.items() if device.site and not device.controller)
        return list(dict.fromkeys([*self.inventory.edges, *listed]))

    def site_of(self, system_ip: str) -> str:
        """A stranger counts as a site of its own."""
        return self[system_ip].site or system_ip

    def site_name(self, site: str) -> str:
        """Nothing for a name that the Manager made up, such as `SITE_100`."""
        return given_name(self[edge].site_name for edge in self.edges(site))

    def label(self, site: str) -> str:
        """A site's name, or its id where it has none."""
        return self.site_name(site) or site

    def named_as_hub(self, system_ip: str) -> bool:
        edge = self.inventory.edges.get(system_ip)
        return edge is not None and self._called_hub(edge)

    def concerned(self, alarm: Alarm) -> list[str]:
        """The edges that an alarm is about: none if it is a controller's."""
        if not alarm.system_ip:
            return self.edges(alarm.site) if alarm.site else []
        device = self[alarm.system_ip]
        return [alarm.system_ip] if device.site and not device.controller else []

    def problem(self, kind: Kind, system_ip: str, peers: Iterable[str] = (), **values: Any) -> Problem:
        device, others = self[system_ip], list(dict.fromkeys(filter(None, peers)))
        names = tuple(self[peer].name for peer in others[:MOST_NAMES])
        place = device.site or None, self.site_name(device.site), device.name, system_ip
        if values.get("side") == "peer" and len(sites := {self.site_of(peer) for peer in others}) == 1:
            values["peer_site"] = self.label(sites.pop())
        contract = self.inventory.circuits.of(system_ip, values.get("color"))
        values |= {"carrier": contract.carrier, "circuit_id": contract.circuit_id}
        return Problem(kind, *place, peers=names, peer_count=len(others), **values)

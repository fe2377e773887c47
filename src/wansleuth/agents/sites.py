"""The inventory's sites as the reader knows them."""

import asyncio

from wansleuth.investigation.locator import Locator
from wansleuth.network.inventory import Inventory
from wansleuth.reader.places import Place, Places
from wansleuth.reader.reading import Expecting, Reading
from wansleuth.reader.request import read
from wansleuth.vmanage.errors import ManagerError

# These mean the same whatever the sites are called, and are answered even while the Manager is away.
SMALL_TALK = ("greeting", "thanks", "help", "stop", "no", "shorter", "why", "write_up", "explain", "change_request")


class Sites:
    def __init__(self, locator: Locator) -> None:
        self._locator = locator
        self._indexing = asyncio.Lock()
        self.inventory, self.places = Inventory(), Places(())

    async def read(self, text: str, expecting: Expecting | None) -> Reading:
        reading = read(text, self.places, expecting)
        if reading.intent in SMALL_TALK and (self.inventory.edges or len(text.split()) <= 4):
            return reading
        return read(text, self.places, expecting) if await self._refresh(bool(reading.unknown_site)) else reading

    def name(self, site: str) -> str:
        return ", ".join(edge.name for edge in self.inventory.sites.get(site, [])[:2])

    async def _refresh(self, recheck: bool) -> bool:
        known = self.inventory
        try:
            inventory = await self._locator.inventory(recheck=recheck)
        except ManagerError:
            # Whichever tool needs the Manager will say what is wrong with it.
            return False
        async with self._indexing:
            if inventory is not self.inventory:
                self.places, self.inventory = await asyncio.to_thread(_places, inventory), inventory
        return inventory is not known


def _places(inventory: Inventory) -> Places:
    return Places(
        Place(
            site,
            tuple(dict.fromkeys(name for edge in edges for name in (edge.site_name, edge.name) if name)),
            tuple(edge.system_ip for edge in edges),
        )
        for site, edges in inventory.sites.items()
    )

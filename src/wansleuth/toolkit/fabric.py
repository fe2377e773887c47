"""The inventory with an index of its names, which is rebuilt only when the inventory is read anew."""

import asyncio

from wansleuth.investigation.locator import Locator
from wansleuth.names.sites import SiteIndex
from wansleuth.network.inventory import Inventory


class Fabric:
    def __init__(self, locator: Locator) -> None:
        self._locator = locator
        self._indexing = asyncio.Lock()
        self.inventory, self.sites = Inventory(), SiteIndex()

    async def refresh(self, *, recheck: bool = False) -> None:
        """`recheck` is for a name that is not in it, and may have been added since. Raises ManagerError."""
        inventory = await self._locator.inventory(recheck=recheck)
        async with self._indexing:
            if inventory is not self.inventory:
                self.sites, self.inventory = await asyncio.to_thread(SiteIndex.of, inventory), inventory

"""The lines that changed in the newest stored versions."""

import asyncio
import math
import time

from wansleuth.facts.config_changes import ConfigChange, ConfigChanges
from wansleuth.investigation.router_reads import or_error
from wansleuth.network.config_change import ChangedBlock, Version
from wansleuth.network.history import Window
from wansleuth.network.inventory import Edge, Inventory
from wansleuth.vmanage import config_history
from wansleuth.vmanage.client import Manager
from wansleuth.vmanage.config_diff import changed_blocks
from wansleuth.vmanage.config_tree import config_tree
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.shown_lines import shown_lines

_MOST_VERSIONS = 4


async def recent_changes(manager: Manager, inventory: Inventory, site: str | None, window: Window) -> ConfigChanges:
    """Of one site, or of the fabric. A router's first version has nothing to be compared with."""
    try:
        recent = await _recent(manager, inventory, site, window)
    except ManagerError as error:
        return ConfigChanges((), unread=str(error))
    found = await asyncio.gather(*(or_error(_change(manager, *one)) for one in recent[:_MOST_VERSIONS]))
    changes = tuple(one for one in found if isinstance(one, ConfigChange) and one.blocks)
    unread = next((str(one) for one in found if isinstance(one, ManagerError)), "")
    return ConfigChanges(changes, len(recent[_MOST_VERSIONS:]), unread)


async def _recent(
    manager: Manager, inventory: Inventory, site: str | None, window: Window
) -> list[tuple[Edge, Version]]:
    if site is None:
        hours = math.ceil((time.time() - window.since) / 3600) + 1
        versions = await config_history.recent_versions(manager, next(iter(inventory.edges.values())), hours)
    else:
        lists = await asyncio.gather(*(config_history.versions(manager, edge) for edge in inventory.sites[site]))
        versions = sorted((version for found in lists for version in found), key=lambda version: -version.at)
    within = (one for one in versions if window.overlaps(one.at - 60, one.at))
    return [(edge, one) for one in within if (edge := inventory.edge(one.system_ip))]


async def _change(manager: Manager, edge: Edge, version: Version) -> ConfigChange | None:
    ids = [one.id for one in await config_history.versions(manager, edge)]
    if version.id not in ids[:-1]:
        return None
    earlier = Version(ids[ids.index(version.id) + 1], edge.system_ip, 0)
    texts, user = await asyncio.gather(
        config_history.version_texts(manager, earlier, version), or_error(config_history.author(manager, edge, version))
    )
    blocks = await asyncio.to_thread(changes_between, *texts)
    return ConfigChange(edge.name, blocks, version.at, None if isinstance(user, ManagerError) else user)


def changes_between(old: str, new: str) -> tuple[ChangedBlock, ...]:
    """Of two whole configs, with their secrets."""
    return changed_blocks(shown_lines(config_tree(old)), shown_lines(config_tree(new)))

"""What people ask the bot to do later: a notification, a mute or a digest. Stored, so a new field needs a default."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from wansleuth.network.trace import Scope

Kind = Literal["notify", "mute", "digest"]


@dataclass(frozen=True)
class Address:
    """Where a reply goes. `parent` is the thread's root, which in a direct chat is usually none."""

    room: str
    parent: str | None = None
    direct: bool = False

    @property
    def conversation(self) -> str:
        return self.parent if self.parent and not self.direct else self.room


@dataclass(frozen=True)
class Trouble:
    """One problem of a site, by what tells it from the others. `where` has its router, color and port."""

    kind: str
    where: str
    loss: float = 0


@dataclass(frozen=True)
class Awaited:
    """How a site was when a notification was asked for. With a `scope`, it waits for the block at `culprit` to go.

    `signs` sums up the routers' health, and `unread` has the reads that failed then too.
    """

    troubles: tuple[Trouble, ...] = ()
    signs: str = ""
    unread: tuple[str, ...] = ()
    scope: Scope | None = None
    culprit: str = ""


@dataclass(frozen=True)
class Schedule:
    """At `due_at` a notification or a mute ends, or a digest is sent. `by` is who asked, and `ended_by` who unmuted.

    A digest is sent each day at `clock`. The last one covered the time up to `covered_until`, and found each of
    `reachable`, a site with a service.
    """

    id: str
    kind: Kind
    address: Address
    by: str
    language: str
    created_at: float
    due_at: float
    site: str = ""
    site_name: str = ""
    awaited: Awaited = Awaited()
    reason: str = ""
    ended_by: str = ""
    clock: str = ""
    covered_until: float | None = None
    reachable: tuple[tuple[str, str], ...] | None = None


class Schedules(Protocol):
    """Where they are kept, for all replicas."""

    async def all(self, kind: Kind | None = None) -> list[Schedule]: ...

    async def get(self, id: str) -> Schedule | None: ...

    async def muted_sites(self) -> dict[str, float]: ...

    async def put(self, schedule: Schedule, has_room: Callable[[Sequence[Schedule]], bool] | None = None) -> bool:
        """It replaces one with the same id. `has_room` is given all the others, and may refuse."""

    async def remove(self, id: str) -> None: ...

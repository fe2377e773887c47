"""Which traces are ours, who asked for them, and who still needs them."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, delete, exists, insert, select, update

from wansleuth.network.slot import Claim, Slot, SlotLimits
from wansleuth.network.trace import Scope, Trace
from wansleuth.store.database import Database, claims, traces

# A trace is asked to last a minute longer than its first claim listens, so a claim may join within that minute.
_SHARE_SECONDS = 60


class TraceLedger:
    """A claim holds a lease that its holder renews. A trace with no live lease is an orphan."""

    def __init__(self, database: Database, limits: SlotLimits, lease_seconds: float = 45) -> None:
        self._database, self._limits, self.lease_seconds = database, limits, lease_seconds

    async def claim(self, claim: Claim, running: Sequence[Trace]) -> Slot | None:
        """The slot that serves the claim, or None when all are taken. `running` is what the Manager lists."""
        scope = json.dumps(asdict(claim.scope))

        def work(connection: Connection) -> Slot | None:
            now = time.time()
            lease = {"lease_until": now + self.lease_seconds}
            if connection.execute(update(claims).where(claims.c.name == claim.name).values(lease)).rowcount:
                return self._again(connection, claim, running)
            joinable = (traces.c.scope == scope) & (traces.c.seconds >= claim.seconds) & traces.c.closed_at.is_(None)
            recent = traces.c.stopped_at.is_(None) & (traces.c.created_at > now - _SHARE_SECONDS)
            shared = None if claim.fresh else connection.scalar(select(traces.c.name).where(joinable, recent))
            if shared is None:
                if not self._has_room(connection, claim, running):
                    return None
                row = {"site": claim.scope.site, "scope": scope, "seconds": claim.seconds, "created_at": now}
                connection.execute(insert(traces).values(name=claim.name, **row))
            asker = {"requested_by": claim.requested_by, "conversation": claim.conversation, "created_at": now}
            connection.execute(insert(claims).values(name=claim.name, trace=shared or claim.name, **asker, **lease))
            return _slot(connection, claim.name) if shared else Slot(claim.name, True, True, claimed_at=now)

        return await self._database.write(work)

    async def renew(self, name: str) -> None:
        held = (claims.c.name == name) & (claims.c.lease_until > 0)
        statement = update(claims).where(held).values(lease_until=time.time() + self.lease_seconds)
        await self._database.read(lambda connection: connection.execute(statement))

    async def started(self, name: str, trace: Trace) -> None:
        statement = update(traces).where(traces.c.name == name).values(trace_id=trace.id, entry_time=trace.entry_time)
        await self._database.write(lambda connection: connection.execute(statement))

    async def release(self, name: str) -> Slot | None:
        """Give up a claim. Returns its slot if nobody else needs the trace, which the caller must then stop."""

        def work(connection: Connection) -> Slot | None:
            if not connection.execute(update(claims).where(claims.c.name == name).values(lease_until=0)).rowcount:
                return None
            slot = _slot(connection, name)
            unneeded = (traces.c.name == slot.name) & traces.c.stopped_at.is_(None) & ~_needed()
            closed = connection.execute(update(traces).where(unneeded).values(closed_at=time.time()))
            return slot if closed.rowcount else None

        return await self._database.write(work)

    async def stopped(self, name: str) -> None:
        running = (traces.c.name == name) & traces.c.stopped_at.is_(None)
        statement = update(traces).where(running).values(stopped_at=time.time())
        await self._database.write(lambda connection: connection.execute(statement))

    async def unneeded(self, since: float) -> list[str]:
        """Traces with no live lease that are not known to be stopped, or that were created since that time."""
        query = select(traces.c.name).where(traces.c.stopped_at.is_(None) | (traces.c.created_at > since), ~_needed())
        return list(await self._database.read(lambda connection: connection.scalars(query).all()))

    async def scope_of(self, name: str) -> Scope | None:
        query = select(traces.c.scope).where(traces.c.name == name)
        saved = await self._database.read(lambda connection: connection.scalar(query))
        return Scope(**json.loads(saved)) if saved else None

    async def audit(self, most: int) -> list[dict[str, Any]]:
        """Newest first."""
        asker = (claims.c.created_at.label("at"), claims.c.requested_by, claims.c.conversation)
        trace = (traces.c.trace_id, traces.c.name, traces.c.scope, traces.c.stopped_at)
        query = select(*asker, *trace).join_from(claims, traces, claims.c.trace == traces.c.name)
        query = query.order_by(claims.c.created_at.desc()).limit(most)
        rows = await self._database.read(lambda connection: connection.execute(query).mappings().all())
        return [{**row, "scope": json.loads(row["scope"])} for row in rows]

    async def prune(self, before: float) -> None:
        def work(connection: Connection) -> None:
            old = traces.c.stopped_at < before
            connection.execute(delete(claims).where(claims.c.trace.in_(select(traces.c.name).where(old))))
            connection.execute(delete(traces).where(old))

        await self._database.write(work)

    def _again(self, connection: Connection, claim: Claim, running: Sequence[Trace]) -> Slot | None:
        slot = _slot(connection, claim.name)
        if slot.over and not slot.trace_id:
            # It was given up before it was known to have started, and needs a slot again.
            if not self._has_room(connection, claim, running):
                return None
            connection.execute(update(traces).where(traces.c.name == slot.name).values(stopped_at=None))
            return _slot(connection, claim.name)
        return slot

    def _has_room(self, connection: Connection, claim: Claim, running: Sequence[Trace]) -> bool:
        # The ledger knows our own traces better than a listing that may be a second old.
        listed = traces.c.name.in_([trace.name for trace in running])
        ours = set(connection.scalars(select(traces.c.name).where(listed)))
        sites = [trace.scope.site if trace.scope else "" for trace in running if trace.name not in ours]
        sites += connection.scalars(select(traces.c.site).where(traces.c.stopped_at.is_(None)))
        spare = 1 if claim.background else 0
        # A trace runs on every edge of its site, so a site's count is each edge's.
        here = sites.count(claim.scope.site)
        return here + spare < self._limits.per_edge and len(sites) + spare < self._limits.total


def _needed() -> Any:
    return exists().where(claims.c.trace == traces.c.name, claims.c.lease_until > time.time())


def _slot(connection: Connection, name: str) -> Slot:
    joined = select(traces, claims.c.created_at.label("claimed_at")).join_from(
        claims, traces, claims.c.trace == traces.c.name
    )
    row = connection.execute(joined.where(claims.c.name == name)).one()
    live = select(claims.c.name).where(claims.c.trace == row.name, claims.c.lease_until > time.time())
    first = connection.scalar(live.order_by(claims.c.created_at, claims.c.name).limit(1))
    over = row.stopped_at is not None
    return Slot(row.name, first == name, False, row.trace_id, row.entry_time, row.claimed_at, over)

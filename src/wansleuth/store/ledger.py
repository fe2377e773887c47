"""Which traces are ours, who asked for them, and who still needs them."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import Connection, Row, Select, delete, exists, insert, select, update

from wansleuth.network.slot import Claim, Slot, SlotLimits
from wansleuth.network.trace import Scope, Trace
from wansleuth.store.database import Database, claims, notes, traces
from wansleuth.store.notes import Notes

_IDLE = "idle:"


class TraceLedger:
    """A claim holds a lease that its holder renews. A trace with no live lease is an orphan.

    A trace is closed, to new claims, once it is about to be stopped: nobody needs it, or it must yield its slot.
    """

    def __init__(self, database: Database, limits: SlotLimits, lease_seconds: float = 45) -> None:
        self._database, self._limits, self.lease_seconds = database, limits, lease_seconds
        self.notes = Notes(database)

    async def claim(self, claim: Claim, running: Sequence[Trace]) -> Slot | None:
        """The slot that serves the claim, or None when all are taken. `running` is what the Manager lists."""

        def work(connection: Connection) -> Slot | None:
            now = time.time()
            lease = {"lease_until": now + self.lease_seconds}
            if connection.execute(update(claims).where(claims.c.name == claim.name).values(lease)).rowcount:
                return self._again(connection, claim, running)
            joinable = (
                (traces.c.site == claim.scope.site) & traces.c.closed_at.is_(None) & traces.c.stopped_at.is_(None)
            )
            rows = connection.execute(select(traces).where(joinable, _needed()).order_by(traces.c.created_at.desc()))
            shared = next((row.name for row in rows.all() if _slot(row, now).serves(claim, now)), None)
            if shared is None:
                if not self._find_room(connection, claim, running):
                    return None
                scope = json.dumps(asdict(claim.scope) | ({"sampled": True} if claim.sampled else {}))
                row = {"site": claim.scope.site, "scope": scope, "seconds": claim.seconds, "created_at": now}
                connection.execute(insert(traces).values(name=claim.name, **row))
            asker = {"requested_by": claim.requested_by, "conversation": claim.conversation, "created_at": now}
            connection.execute(insert(claims).values(name=claim.name, trace=shared or claim.name, **asker, **lease))
            if shared:
                return _slot_of(connection, claim.name)
            return Slot(claim.name, claim.scope, claim.seconds, claim.sampled, now, now, starts=True, new=True)

        return await self._database.write(work)

    async def slot_of(self, name: str) -> Slot | None:
        """The slot of a claim that has been made."""
        return await self._database.read(lambda connection: _slot_of(connection, name))

    async def offer(self, name: str) -> None:
        """A trace whose claims have all offered their slot may be closed for a claim that waits."""
        await self.notes.put(_IDLE + name, True)

    async def keep(self, name: str, trace: str) -> None:
        """Take a claim's offer back, even if it has just been taken up."""

        def work(connection: Connection) -> None:
            connection.execute(delete(notes).where(notes.c.key == _IDLE + name))
            connection.execute(update(traces).where(traces.c.name == trace).values(closed_at=None))

        await self._database.write(work)

    async def closed(self, name: str) -> bool:
        query = select(traces.c.closed_at).where(traces.c.name == name)
        return await self._database.read(lambda connection: connection.scalar(query)) is not None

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
            if not (slot := _slot_of(connection, name)):
                return None
            connection.execute(update(claims).where(claims.c.name == name).values(lease_until=0))
            connection.execute(delete(notes).where(notes.c.key == _IDLE + name))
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
        return _scope(saved)[0] if saved else None

    async def audit(self, most: int) -> list[dict[str, Any]]:
        """Newest first."""
        asker = (claims.c.created_at.label("at"), claims.c.requested_by, claims.c.conversation)
        trace = (traces.c.trace_id, traces.c.name, traces.c.scope, traces.c.stopped_at)
        query = select(*asker, *trace).join_from(claims, traces, claims.c.trace == traces.c.name)
        query = query.order_by(claims.c.created_at.desc()).limit(most)
        rows = await self._database.read(lambda connection: connection.execute(query).mappings().all())
        return [{**row, "scope": asdict(_scope(row["scope"])[0])} for row in rows]

    async def prune(self, before: float) -> None:
        def work(connection: Connection) -> None:
            old = traces.c.stopped_at < before
            connection.execute(delete(claims).where(claims.c.trace.in_(select(traces.c.name).where(old))))
            connection.execute(delete(traces).where(old))

        await self._database.write(work)

    def _again(self, connection: Connection, claim: Claim, running: Sequence[Trace]) -> Slot | None:
        slot = _slot_of(connection, claim.name)
        connection.execute(delete(notes).where(notes.c.key == _IDLE + claim.name))
        if slot and not slot.trace_id:
            # It may have been given up before it was known to have started, and then needs a slot again.
            if slot.over and not self._find_room(connection, replace(claim, scope=slot.scope), running, slot.name):
                return None
            connection.execute(update(traces).where(traces.c.name == slot.name).values(stopped_at=None, closed_at=None))
            return replace(slot, over=False)
        return slot

    def _find_room(self, connection: Connection, claim: Claim, running: Sequence[Trace], own: str = "") -> bool:
        """Where there is none for a person who waits, the oldest idle trace that is in the way is closed."""
        listed = traces.c.name.in_([trace.name for trace in running])
        rows = connection.execute(select(traces).where(listed | traces.c.stopped_at.is_(None))).all()
        # The ledger knows our own traces better than a listing that may be a second old, unless it never saw one start.
        ours = {own} | {row.name for row in rows if row.trace_id or row.stopped_at is None}
        theirs = [trace.scope.site if trace.scope else "" for trace in running if trace.name not in ours]
        open = [row for row in rows if row.stopped_at is None]

        def fits(rows: list[Row[Any]]) -> bool:
            sites, spare = theirs + [row.site for row in rows], 1 if claim.background else 0
            # A trace runs on every edge of its site, so a site's count is each edge's.
            here = sites.count(claim.scope.site)
            return here + spare < self._limits.per_edge and len(sites) + spare < self._limits.total

        if fits(open):
            return True
        staying = [row for row in open if row.closed_at is None]
        if not (claim.background or claim.patient or fits(staying)):
            idle = connection.scalars(_idle_traces()).all()
            if name := next((name for name in idle if fits([row for row in staying if row.name != name])), None):
                connection.execute(update(traces).where(traces.c.name == name).values(closed_at=time.time()))
        return False


def _needed() -> Any:
    return exists().where(claims.c.trace == traces.c.name, claims.c.lease_until > time.time())


def _idle_traces() -> Select[Any]:
    offered = exists().where(notes.c.key == _IDLE + claims.c.name)
    in_use = exists().where(claims.c.trace == traces.c.name, claims.c.lease_until > time.time(), ~offered)
    return select(traces.c.name).where(traces.c.stopped_at.is_(None), _needed(), ~in_use).order_by(traces.c.created_at)


def _scope(saved: str) -> tuple[Scope, bool]:
    """With whether the trace is sampled."""
    fields = json.loads(saved)
    sampled = fields.pop("sampled", False)
    return Scope(**fields), sampled


def _slot(row: Row[Any], claimed_at: float) -> Slot:
    scope, sampled = _scope(row.scope)
    started = {"trace_id": row.trace_id, "entry_time": row.entry_time, "over": row.stopped_at is not None}
    return Slot(row.name, scope, row.seconds, sampled, row.created_at, claimed_at, **started)


def _slot_of(connection: Connection, name: str) -> Slot | None:
    joined = select(traces, claims.c.created_at.label("claimed_at")).join_from(
        claims, traces, claims.c.trace == traces.c.name
    )
    if not (row := connection.execute(joined.where(claims.c.name == name)).first()):
        return None
    slot = _slot(row, row.claimed_at)
    if slot.trace_id:
        return slot
    live = select(claims.c.name).where(claims.c.trace == row.name, claims.c.lease_until > time.time())
    return replace(slot, starts=connection.scalar(live.order_by(claims.c.created_at, claims.c.name).limit(1)) == name)

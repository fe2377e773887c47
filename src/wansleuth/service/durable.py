"""Durable queues and steps, on DBOS.

Unfinished workflows must resume after an upgrade. So a workflow keeps its name, and the names and order of its steps;
and its arguments and results are plain JSON, to which keys are only added.
"""

import asyncio
import itertools
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, suppress
from datetime import UTC, datetime
from typing import Any, Literal, TypeVar

from dbos import DBOS, SetEnqueueOptions, SetWorkflowID

from wansleuth.service.logs import turn_id
from wansleuth.service.presence import Replica, SoleProcess
from wansleuth.store.database import FROZEN_SECONDS

log = logging.getLogger(__name__)

T = TypeVar("T")
Json = dict[str, Any]
Workflow = Callable[[Json], Coroutine[Any, Any, None]]
Queue = Literal["intake", "turn", "watch", "alarm", "alarm_check"]

# Pinned, because DBOS resumes only the workflows of its own version, and the default is a hash of the code.
_APPLICATION_VERSION = "1"
_UNFINISHED = ["PENDING", "ENQUEUED"]
_DRAIN_SECONDS = 5


class Durable:
    """Each queue runs one workflow, in order within a partition. DBOS allows one instance in a process."""

    def __init__(self, url: str, presence: SoleProcess | Replica) -> None:
        self._url, self.presence = url, presence
        self._workflows: dict[Queue, Workflow] = {}
        self._running: dict[asyncio.Task[Any], Queue] = {}
        self._order = itertools.count(1)
        self._launched = asyncio.Event()

    def define(self, queue: Queue, workflow: Workflow) -> None:
        async def run(job: Json) -> None:
            await self._launched.wait()
            task = asyncio.current_task()
            assert task
            self._running[task] = queue
            turn_id.set(DBOS.workflow_id)
            try:
                await workflow(job)
            finally:
                del self._running[task]
                # The partition's next workflow need not wait for the poll.
                asyncio.get_running_loop().call_later(0.02, self._wake, queue)

        run.__name__ = run.__qualname__ = queue
        self._workflows[queue] = DBOS.workflow(name=queue, max_recovery_attempts=1000)(run)

    @asynccontextmanager
    async def running(self, leaving: Callable[[], None]) -> AsyncIterator[None]:
        """`leaving` is called before unfinished workflows are cut off, to be resumed by the next process."""
        if self._url.startswith("sqlite"):
            with closing(sqlite3.connect(self._url.removeprefix("sqlite:///"))) as connection:
                connection.execute("PRAGMA journal_mode=WAL")
        try:
            DBOS(
                config={
                    "name": "wansleuth",
                    "system_database_url": self._url,
                    "application_version": _APPLICATION_VERSION,
                    "executor_id": self.presence.executor_id,
                    "max_executor_threads": 16,
                    "sys_db_pool_size": 16,
                    "sys_db_idle_transaction_timeout_sec": FROZEN_SECONDS,
                    "enable_otlp": False,
                    "log_level": "WARNING",
                }
            )
            DBOS.launch()
            unfinished = await DBOS.list_workflows_async(status=_UNFINISHED, load_input=False, load_output=False)
            self._order = itertools.count(max((one.priority or 0 for one in unfinished), default=0) + 1)
            for queue in self._workflows:
                await DBOS.register_queue_async(
                    queue, partition_concurrency=1, worker_concurrency=2000, polling_interval_sec=0.5
                )
            self._launched.set()
            yield
            await self._drain()
        finally:
            leaving()
            self._launched.clear()
            # Before anything that a step needs is closed, or the step's failure would be recorded for good.
            await asyncio.to_thread(DBOS.destroy, destroy_registry=True)
            # DBOS had replaced the loop's executor with its own.
            asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor())
            for task in self._running:
                task.cancel()
            await asyncio.gather(*self._running, return_exceptions=True)

    async def enqueue(self, queue: Queue, id: str, partition: str, job: Json) -> None:
        """An id runs once, however often it is enqueued."""
        # SQLite before 3.42 keeps whole seconds, and DBOS breaks ties by id, so there the order is given as priority.
        priority = next(self._order) if isinstance(self.presence, SoleProcess) else None
        with SetWorkflowID(id), SetEnqueueOptions(queue_partition_key=partition, priority=priority):
            await DBOS.enqueue_workflow_async(queue, self._workflows[queue], job)
        self._wake(queue)

    async def step(self, work: Callable[..., Coroutine[Any, Any, T]], *arguments: Any, name: str) -> T:
        """Runs `work` until it succeeds once, with a few retries. Cancelling the workflow cancels it."""
        return await DBOS.run_step_async(
            {"name": name, "retries_allowed": True, "max_attempts": 4, "preemptible": True}, work, *arguments
        )

    async def sleep(self, seconds: float) -> None:
        await DBOS.sleep_async(seconds)

    async def unfinished(self, prefix: str) -> list[str]:
        found = await DBOS.list_workflows_async(
            workflow_id_prefix=prefix, status=_UNFINISHED, load_input=False, load_output=False
        )
        return [one.workflow_id for one in found]

    async def cancel(self, ids: list[str]) -> None:
        if ids:
            await DBOS.cancel_workflows_async(ids)

    async def take_over(self) -> None:
        """Resume the workflows of replicas that are dead."""
        presence = self.presence
        if not isinstance(presence, Replica):
            return
        presence.check()
        pending = await DBOS.list_workflows_async(status="PENDING", load_input=False, load_output=False)
        for executor in {one.executor_id for one in pending if one.executor_id} - {presence.executor_id}:
            if await asyncio.to_thread(presence.seize, executor):
                try:
                    taken = await DBOS.recover_workflows_async([executor])
                    log.warning("Took over %s workflows from the dead replica %s", len(taken), executor)
                finally:
                    await asyncio.to_thread(presence.release, executor)

    async def prune(self, before: float) -> None:
        cutoff = datetime.fromtimestamp(before, UTC).isoformat()
        while old := await DBOS.list_workflows_async(
            completed_before=cutoff, limit=500, load_input=False, load_output=False
        ):
            await DBOS.delete_workflows_async([one.workflow_id for one in old])

    async def _drain(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                while {"intake", "turn"} & set(self._running.values()):
                    await asyncio.sleep(0.05)
                # A workflow's outcome is recorded just after it returns.
                await asyncio.sleep(0.05)

    def _wake(self, queue: Queue) -> None:
        if self._launched.is_set():
            DBOS.wake_queue(queue)

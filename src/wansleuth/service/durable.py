"""Durable queues and steps, on DBOS.

Unfinished workflows must resume after an upgrade. So a workflow keeps its name, and the names and order of its steps;
and its arguments and results are plain JSON, to which keys are only added.
"""

import asyncio
import itertools
import logging
import re
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any, Literal, TypeVar

from dbos import DBOS, SetEnqueueOptions, SetWorkflowID, StepOptions, WorkflowStatus

from wansleuth.service.logs import turn_id
from wansleuth.service.presence import Replica, SoleProcess
from wansleuth.service.workflow_json import JsonSerializer, RecordedError, refuse_pickles
from wansleuth.store.database import FROZEN_SECONDS
from wansleuth.store.errors import is_unavailable, reason, when_available

log = logging.getLogger(__name__)

T = TypeVar("T")
Json = dict[str, Any]
Workflow = Callable[[Json], Coroutine[Any, Any, None]]
Queue = Literal["intake", "turn", "late_flows", "watch", "alarm_check", "schedule"]

# Pinned, because DBOS resumes only the workflows of its own version, and the default is a hash of the code.
_APPLICATION_VERSION = "1"
_UNFINISHED = ["PENDING", "ENQUEUED"]
_DRAIN_SECONDS = 5
# Whatever gives a queue work also wakes it, and `recover` wakes it for the rest, so DBOS's own poll is a last resort.
_POLL_SECONDS = 30
_WAIT_SECONDS = 0.2
# DBOS retries a failed step after 1, 2 and 4 times this.
RETRY_SECONDS = 1.0
_CUT_OFF = re.compile("^Asyncio task cancelled|new futures after shutdown$")

_steps: ContextVar[Iterator[int]] = ContextVar("steps")
_step_id: ContextVar[str] = ContextVar("step_id")


class Durable:
    """Each queue runs one workflow, in order within a partition. DBOS allows one instance in a process."""

    def __init__(self, url: str, presence: SoleProcess | Replica) -> None:
        self._url, self.presence = url, presence
        self._workflows: dict[Queue, Workflow] = {}
        self._running: dict[str, tuple[asyncio.Task[Any], Queue]] = {}
        # By step. If recording a step fails, its repeat finds the result here, and does nothing twice.
        self._unrecorded: dict[str, Any] = {}
        self._stalled: set[str] = set()
        self._unqueued: set[str] = set()
        self._order = itertools.count(1)
        self._launched = asyncio.Event()
        self.finished = 0

    def define(self, queue: Queue, workflow: Workflow) -> None:
        async def run(job: Json) -> None:
            await self._launched.wait()
            id, task = DBOS.workflow_id, asyncio.current_task()
            assert id and task
            # A workflow that was slow to start may have been taken for stalled, and resumed.
            while earlier := self._running.get(id):
                await asyncio.wait([earlier[0]])
            self._running[id] = task, queue
            turn_id.set(id)
            _steps.set(itertools.count())
            # By then its outcome is recorded, and the partition's next workflow may start.
            task.add_done_callback(lambda _: self._ended(id, queue))
            with _left_pending_while_unavailable():
                await workflow(job)

        run.__name__ = run.__qualname__ = queue
        self._workflows[queue] = DBOS.workflow(name=queue, max_recovery_attempts=1000)(run)

    @asynccontextmanager
    async def running(self, leaving: Callable[[], None]) -> AsyncIterator[None]:
        """`leaving` is called before unfinished workflows are cut off, to be resumed by the next process."""
        logging.getLogger("dbos").addFilter(_is_no_cancellation)
        refuse_pickles()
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
                    # A file cannot drop a connection, so asking it before each use would only cost time.
                    "db_engine_kwargs": {"pool_pre_ping": isinstance(self.presence, Replica)},
                    "serializer": JsonSerializer(),
                    "enable_otlp": False,
                    "log_level": "WARNING",
                }
            )
            DBOS.launch()
            unfinished = await _listed(status=_UNFINISHED)
            self._order = itertools.count(max((one.priority or 0 for one in unfinished), default=0) + 1)
            for queue in self._workflows:
                await DBOS.register_queue_async(
                    queue, partition_concurrency=1, worker_concurrency=2000, polling_interval_sec=_POLL_SECONDS
                )
            self._launched.set()
            self._wake(*self._workflows)
            yield
            await self._drain()
        finally:
            leaving()
            self._launched.clear()
            # Before anything that a step needs is closed, or the step's failure would be recorded for good.
            await asyncio.to_thread(DBOS.destroy, destroy_registry=True)
            # DBOS had replaced the loop's executor with its own.
            asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor())
            tasks = [task for task, _ in self._running.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def enqueue(self, queue: Queue, id: str, partition: str, job: Json, *, delay: float = 0) -> None:
        """An id runs once, however often it is enqueued. While it is delayed, it waits in the database alone."""
        # SQLite before 3.42 keeps whole seconds, and DBOS breaks ties by id, so there the order is given as priority.
        priority = next(self._order) if isinstance(self.presence, SoleProcess) else None
        delay_seconds = delay if delay > 0 else None
        options = SetEnqueueOptions(queue_partition_key=partition, priority=priority, delay_seconds=delay_seconds)
        with SetWorkflowID(id), options:
            await DBOS.enqueue_workflow_async(queue, self._workflows[queue], job)
        self._wake(queue)

    async def start(self, queue: Queue, id: str, job: Json) -> None:
        """Runs the queue's workflow here and now, in no order with others, but as durably and only once.

        The queue itself would be a third of the cost of a short turn.
        """
        self._unqueued.add(id)
        with SetWorkflowID(id):
            await DBOS.start_workflow_async(self._workflows[queue], job)

    async def step(self, work: Callable[..., Coroutine[Any, Any, T]], *arguments: Any, name: str) -> T:
        """Runs `work` until it succeeds once: a few times if it fails, and for as long as a database is unavailable.

        Cancelling the workflow cancels it.
        """
        key = f"{DBOS.workflow_id} {next(_steps.get())}"
        options: StepOptions = {
            "name": name,
            "retries_allowed": True,
            "max_attempts": 4,
            "interval_seconds": RETRY_SECONDS,
            "preemptible": True,
        }

        async def once() -> T:
            _step_id.set(key)
            if key not in self._unrecorded:
                self._unrecorded[key] = await when_available(lambda: work(*arguments))
            result: T = self._unrecorded[key]
            return result

        with _left_pending_while_unavailable():
            while True:
                try:
                    result = await DBOS.run_step_async(options, once)
                except RecordedError as error:
                    # When DBOS fails to record a step, it may yet record that failure as the step's own, and raise it
                    # at each replay. The step must then be taken again.
                    if not error.unavailable:
                        raise
                else:
                    self._unrecorded.pop(key, None)
                    return result

    async def sleep(self, seconds: float) -> None:
        await DBOS.sleep_async(seconds)

    @property
    def step_id(self) -> str:
        """Names the step that calls this, and is the same when that step is repeated."""
        return _step_id.get()

    async def unfinished(self, prefix: str) -> list[str]:
        """A workflow must call this in a step."""
        return [one.workflow_id for one in await _listed(workflow_id_prefix=prefix, status=_UNFINISHED)]

    async def unfinished_places(self, prefix: str) -> dict[str, bool]:
        """The unfinished workflows, each with whether it went through its queue."""
        found = await _listed(workflow_id_prefix=prefix, status=_UNFINISHED)
        return {one.workflow_id: one.queue_name == one.name for one in found}

    async def wait_for(self, ids: Sequence[str]) -> None:
        """Until they have finished, here or on another replica. Not to be called from a workflow, but from a step."""
        while ids and await _listed(workflow_ids=list(ids), status=_UNFINISHED):
            if here := [self._running[id][0] for id in ids if id in self._running]:
                await asyncio.wait(here)
            else:
                await asyncio.sleep(_WAIT_SECONDS)

    async def cancel(self, ids: list[str]) -> None:
        if ids:
            await DBOS.cancel_workflows_async(ids)
            self._wake("turn")

    async def recover(self) -> None:
        """Resumes the workflows of dead replicas, and those of our own that an unavailable database cut off."""
        unfinished = await _listed(status=_UNFINISHED)
        owners = {one.workflow_id: one.executor_id for one in unfinished if one.status == "PENDING"}
        ours = self.presence.executor_id
        if isinstance(self.presence, Replica):
            for executor in set(filter(None, owners.values())) - {ours}:
                async with self.presence.holding(executor) as dead:
                    if dead:
                        taken = await DBOS.recover_workflows_async([executor])
                        log.warning("Took over %s workflows from the dead replica %s", len(taken), executor)
                        self._wake(*self._workflows)
        # One that is only about to start looks the same, so it must be seen twice.
        idle = {id for id, owner in owners.items() if owner == ours and id not in self._running}
        stalled, self._stalled = idle & self._stalled, idle - self._stalled
        if stalled:
            await DBOS.resume_workflows_async(list(stalled))
            log.warning("Resumed %s workflows that the database had held up", len(stalled))
        waiting = {one.name for one in unfinished if one.status == "ENQUEUED" or one.workflow_id in stalled}
        self._wake(*(queue for queue in self._workflows if queue in waiting))

    async def prune(self, before: float, keep: int = 0) -> None:
        """Deletes the workflows that finished before that time, but for the newest `keep` of them."""
        self.finished, cutoff = 0, datetime.fromtimestamp(before, UTC).isoformat()
        while old := await _listed(completed_before=cutoff, sort_desc=True, offset=keep, limit=500):
            await DBOS.delete_workflows_async([one.workflow_id for one in old])

    async def _drain(self) -> None:
        if tasks := [task for task, queue in self._running.values() if queue in ("intake", "turn")]:
            await asyncio.wait(tasks, timeout=_DRAIN_SECONDS)

    def _ended(self, id: str, queue: Queue) -> None:
        del self._running[id]
        self.finished += 1
        if id not in self._unqueued:
            self._wake(queue)
        self._unqueued.discard(id)

    def _wake(self, *queues: Queue) -> None:
        if self._launched.is_set():
            for queue in queues:
                DBOS.wake_queue(queue)


@contextmanager
def _left_pending_while_unavailable() -> Iterator[None]:
    """DBOS would record an error as the workflow's end. It records no cancellation, and `recover` then resumes it."""
    try:
        yield
    except Exception as error:
        if not is_unavailable(error):
            raise
        log.warning("The workflow is held up by the database: %s", reason(error))
        raise asyncio.CancelledError from None


def _is_no_cancellation(record: logging.LogRecord) -> bool:
    """DBOS logs a cancelled workflow as trouble, but that is how "stop" and a shutdown work."""
    error = record.exc_info[1] if record.exc_info else None
    return "Cancelled" not in type(error).__name__ and not _CUT_OFF.search(str(record.msg))


async def _listed(**which: Any) -> list[WorkflowStatus]:
    return await DBOS.list_workflows_async(**which, load_input=False, load_output=False)

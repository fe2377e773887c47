"""The lab's Manager in another process, so that a benchmark's CPU time and memory are the product's alone."""

import asyncio
import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection

from wansleuth.lab.manager import SimulatedManager
from wansleuth.lab.scenario import Scenario
from wansleuth.lab.server import serving


@contextmanager
def lab_process(fabric: Callable[[int], Scenario], size: int) -> Iterator[tuple[str, Callable[[], list[str]]]]:
    """Its address, and a function that gives the paths called since the last time."""
    ours, theirs = multiprocessing.Pipe()
    lab = multiprocessing.Process(target=_serve, args=(fabric, size, theirs), daemon=True)
    lab.start()

    def calls() -> list[str]:
        ours.send(True)
        return list(ours.recv())

    yield ours.recv(), calls
    ours.send(False)
    lab.join()


def _serve(fabric: Callable[[int], Scenario], size: int, pipe: Connection) -> None:
    async def run() -> None:
        manager = SimulatedManager(fabric(size))
        async with serving(manager.app) as url:
            pipe.send(url)
            while await asyncio.to_thread(pipe.recv):
                pipe.send([path for _, path in manager.calls])
                manager.calls.clear()

    asyncio.run(run())

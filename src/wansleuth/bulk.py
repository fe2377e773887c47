"""Work on thousands of rows, kept off the event loop so that webhooks are acknowledged meanwhile."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_FEW_ROWS = 200
# Threads share the interpreter, so a second one would finish no sooner, and would leave the loop a third of the time.
_thread = ThreadPoolExecutor(1, "bulk")


async def in_bulk(rows: int, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """`rows` is about how many the work goes through. A few are done at once, and never wait behind thousands."""
    if rows <= _FEW_ROWS:
        return work(*args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(_thread, partial(work, *args, **kwargs))

"""Work on many rows leaves the event loop free."""

import asyncio
import threading

from wansleuth.bulk import in_bulk


async def test_a_few_rows_do_not_wait_behind_thousands_and_thousands_take_turns():
    go_on, done = threading.Event(), []
    first = asyncio.create_task(in_bulk(5000, lambda: done.append(go_on.wait(20) and "first")))
    second = asyncio.create_task(in_bulk(5000, done.append, "second"))
    await asyncio.sleep(0.05)
    await in_bulk(10, done.append, "few")
    go_on.set()
    await asyncio.gather(first, second)
    assert done == ["few", "first", "second"]

import asyncio
import itertools

from wansleuth.investigation.shared_reads import SharedReads


async def test_an_asker_who_needs_a_fresh_read_leaves_it_for_those_who_do_not():
    shared, numbers = SharedReads(), itertools.count()

    async def read():
        return next(numbers)

    assert await shared.get("routes", read, max_age=60) == 0
    assert await shared.get("routes", read, max_age=0) == 1
    await asyncio.sleep(0.01)
    assert await shared.get("routes", read, max_age=60) == 1

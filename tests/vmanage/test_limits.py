import asyncio

import pytest

from wansleuth.vmanage.limits import Limits


@pytest.mark.parametrize(
    ("path", "at_once", "in_all"),
    [("statistics/approute", 2, 60), ("device/bfd/sessions", 8, 60), ("data/device/state/BFDSessions", 8, 48)],
)
async def test_each_kind_of_call_keeps_to_its_limit(path, at_once, in_all):
    limits, running, seen = Limits(1000), set(), []

    async def call(number):
        async with limits.admitted(f"/dataservice/{path}"):
            running.add(number)
            seen.append(len(running))
            await asyncio.sleep(0)
            running.remove(number)

    calls = [asyncio.create_task(call(number)) for number in range(60)]
    await asyncio.gather(*calls[:in_all])
    await asyncio.sleep(0.01)
    assert (max(seen), len(seen)) == (at_once, in_all)
    for waiting in calls[in_all:]:
        waiting.cancel()

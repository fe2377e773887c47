"""A digest, a mute and a notification while the clocks change, in time zones made up to change within minutes.

Usage: python -m benchmarks.clock_change
"""

import asyncio
import json
import struct
import tempfile
import time
from pathlib import Path

from tests.rig import rigged, until
from wansleuth.lab.scenario import load_scenario

MPLS_DOWN = {"links": {"mpls": {"sender": "Lisbon_10-1", "color": "mpls", "up": False}}}
ORDERS = ("digest 02:01", "mute Munich until 02:03", "notify Lisbon")
NEWS = {"digest": "Digest since", "mute": "The mute of", "notify": "The trouble at"}
# Minute 0 is 01:59. Each night has the minute at which the clocks change, and by how many: 02:01 is skipped or doubled.
NIGHTS = {"forward": (1, 2), "back": (3, -2)}
MINUTES = 7


def zone_file(began, change_at, shift):
    """In the format of RFC 8536, version 1, with one transition."""
    offset = (119 * 60 - began + 43200) % 86400 - 43200
    head = b"TZif" + bytes(16) + struct.pack(">6l", 0, 0, 0, 1, 2, 8)
    transition = struct.pack(">lB", began + 60 * change_at, 1)
    return head + transition + struct.pack(">lBBlBB", offset, 0, 0, offset + 60 * shift, 0, 4) + b"OLD\0NEW\0"


async def night(name, zones, began):
    """The service is killed just before the change, and Lisbon's circuit comes back at it."""
    (change_at, _), told = NIGHTS[name], {kind: [] for kind in NEWS}

    def note(post):
        for kind in (kind for kind, words in NEWS.items() if words in post.markdown[:40]):
            told[kind].append(round((time.time() - began) / 60, 1))

    async def sleep_until(minute):
        await asyncio.sleep(began + 60 * minute - time.time())

    settings = {"PYTHONTZPATH": zones, "WANSLEUTH_TIMEZONE": name, "WEBEX_ALERT_ROOM_ID": ""}
    async with rigged(load_scenario("healthy").changed(MPLS_DOWN), **settings) as rig:
        service, asked = await rig.service(Path(__file__).parents[1]), {}
        await sleep_until(0)
        for order in ORDERS:
            await service.send(question := rig.webex.say(order))
            await until(lambda id=question.id: id in rig.answers(), 30)
            asked[order] = rig.answers()[question.id][0].markdown.splitlines()[0]
        rig.webex.on_change = note
        await sleep_until(change_at - 0.05)
        await service.kill()
        await service.start()
        rig.lab.apply({"links": {"mpls": {"up": True}}})
        await sleep_until(MINUTES)
    return {"asked": asked, "posted_at_minutes": told}


async def both_nights(zones, began):
    return await asyncio.gather(*(night(name, zones, began) for name in NIGHTS))


def main():
    began = int(time.time() + 20) // 60 * 60 + 60
    with tempfile.TemporaryDirectory() as zones:
        for name, change in NIGHTS.items():
            Path(zones, name).write_bytes(zone_file(began, *change))
        told = asyncio.run(both_nights(zones, began))
    print(json.dumps(dict(zip(NIGHTS, told, strict=True)), indent=2, ensure_ascii=False))


if __name__ == "__main__":
    main()

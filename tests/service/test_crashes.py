"""The service as a process of its own, killed and replaced."""

import asyncio
import json
import os
import signal
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.chaos import chaos
from tests.rig import distinct_question, is_answer, rigged, until
from tests.stage import QUESTION, tells_the_reference
from tests.troubles import locked_file
from wansleuth.lab.scenario import load_scenario
from wansleuth.store.database import Database
from wansleuth.store.schedules import ScheduleStore

QUICK = {"WANSLEUTH_POLL_SECONDS": 0.1}


def delayed(seconds):
    return load_scenario("reference").changed({"flow_delay": seconds, "traces_per_edge": 50})


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
async def test_random_kills_lose_nothing(database, request):
    told = await chaos(3, 7, request.getfixturevalue("database_url") if database == "postgres" else None, troubles=())
    assert told["acknowledged"] >= 2
    faults = "unanswered", "second_traces", "traces_not_stopped", "blocked_conversations", "untrue_alarm_threads"
    assert [told[fault] for fault in faults] == [0] * 5


async def test_sigterm_hands_an_unfinished_turn_and_its_trace_to_the_next_process():
    async with rigged(delayed(3600), **QUICK) as rig:
        service = await rig.service(constants={"wansleuth.service.durable._DRAIN_SECONDS": 0.2})
        await service.send(rig.webex.say(QUESTION))
        await until(lambda: any(post.markdown.startswith("🔎") for post in rig.webex.posts))
        service.process.terminate()
        await asyncio.to_thread(service.process.join, 20)
        assert service.process.exitcode == 0 and not rig.answers()
        rig.lab.apply({"flow_delay": 0})
        await service.start()
        assert tells_the_reference((await rig.webex.wait_for(is_answer)).markdown)
        assert [trace.stopped_by_request for trace in rig.lab.traces] == [True]
        assert sum(post.markdown.startswith("🔎") for post in rig.webex.posts) == 1
        entries = list(map(json.loads, rig.log().splitlines()))
        assert any(entry.get("turn", "").startswith("turn-") for entry in entries)
        assert [entry for entry in entries if entry["level"] == "error"] == []


async def test_sigterm_ends_the_service_in_time_though_its_databases_are_locked():
    async with rigged(delayed(3600), **QUICK) as rig:
        service = await rig.service(constants={"wansleuth.service.shutdown.EXIT_SECONDS": 1})
        await service.send(rig.webex.say(QUESTION))
        await until(lambda: rig.lab.traces)
        files = [Path(rig.folder, f"{name}.sqlite") for name in ("wansleuth", "workflows")]
        async with locked_file(files[0]), locked_file(files[1]):
            sending = asyncio.create_task(service.send(rig.webex.say("hi")))
            await asyncio.sleep(0.3)
            service.process.terminate()
            await asyncio.to_thread(service.process.join, 15)
            assert service.process.exitcode == 0 and "without waiting longer" in rig.log()
        await sending


async def test_a_second_process_on_one_sqlite_directory_is_refused():
    async with rigged(delayed(0)) as rig:
        await rig.service()
        second = await rig.service(wait=False)
        await asyncio.to_thread(second.process.join, 30)
        assert second.process.exitcode == 2 and "Another wansleuth" in rig.log()


async def test_replicas_share_the_limits_and_take_over_from_one_that_dies_for_good(database_url):
    async with rigged(delayed(3600), DATABASE_URL=database_url, **QUICK) as rig:
        doomed = await rig.service()
        questions = [rig.webex.say(distinct_question(number)) for number in range(4)]
        for question in questions[:2]:
            await doomed.send(question)
        await until(lambda: len(rig.lab.traces) == 2)
        survivor = await rig.service()
        for question in questions:
            await survivor.send(question)
        await until(lambda: sum("waiting" in post.markdown for post in rig.webex.posts) == 2)
        await doomed.kill()
        rig.lab.apply({"flow_delay": 0})
        await until(lambda: len(rig.answers()) == 4, 60)
        assert [tells_the_reference(post.markdown) for posts in rig.answers().values() for post in posts] == [True] * 4
        assert (len(rig.lab.traces), rig.lab.peak_per_site) == (4, 2)


async def test_a_replica_that_was_frozen_exits_instead_of_answering_twice(database_url):
    async with rigged(delayed(3600), DATABASE_URL=database_url, **QUICK) as rig:
        soon = {"FROZEN_SECONDS": 5, "_SILENCE_UNTIL_EXIT": 4, "_PING_SECONDS": 0.5}
        frozen = await rig.service(constants={f"wansleuth.service.presence.{name}": soon[name] for name in soon})
        await frozen.send(rig.webex.say(QUESTION))
        await until(lambda: rig.webex.posts)
        os.kill(frozen.process.pid, signal.SIGSTOP)
        rig.lab.apply({"flow_delay": 0})
        await rig.service()
        await rig.webex.wait_for(is_answer, 60)
        os.kill(frozen.process.pid, signal.SIGCONT)
        await asyncio.to_thread(frozen.process.join, 20)
        assert frozen.process.exitcode == 70 and sum(map(is_answer, rig.webex.posts)) == 1


async def test_each_schedule_fires_once_on_two_replicas_that_are_both_killed(database_url):
    down = {"links": {"mpls": {"sender": "Lisbon_10-1", "color": "mpls", "up": False}}}
    quick = {"wansleuth.cli.serve.RECOVERY_SECONDS": 0.3, "wansleuth.service.outbox.EVENT_SECONDS": 1}
    async with rigged(load_scenario("healthy").changed(down), DATABASE_URL=database_url) as rig:
        replicas = await asyncio.gather(rig.service(constants=quick), rig.service(constants=quick))
        for text in ("notify Lisbon", "mute Munich for 1 hour", "digest 08:00"):
            await replicas[0].send(rig.webex.say(text))
        await until(lambda: len(rig.answers()) == 4)
        with closing(Database(database_url.replace("postgresql", "postgresql+psycopg"))) as database:
            store = ScheduleStore(database)
            for schedule in await store.all():
                await store.put(replace(schedule, due_at=time.time() + 1))
            rig.lab.hang()
            await asyncio.sleep(2.5)
            await asyncio.gather(*(replica.kill() for replica in replicas))
            rig.lab.recover()
            await asyncio.gather(*(replica.start() for replica in replicas))
            async with asyncio.timeout(30):
                while [one.due_at > time.time() for one in await store.all()] != [True]:
                    await asyncio.sleep(0.1)
        for told in ("stopped waiting", "The mute of", "Digest since"):
            assert sum(told in post.markdown for post in rig.webex.posts) == 1, told

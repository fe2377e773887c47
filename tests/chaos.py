"""Kills the service at random moments while the Manager, Webex, the model and the database misbehave."""

import asyncio
import itertools
import random
import re
from collections import Counter
from contextlib import nullcontext, suppress

from tests.rig import correlated, distinct_question, rigged, until
from tests.troubles import TROUBLES
from wansleuth.lab.model import Call
from wansleuth.lab.scenario import load_scenario

FAILURE_RATE = 0.05
TRACE_LIMIT = 10
KILLS_BETWEEN_TROUBLES = 25
# About as long as a turn takes, so that most turns are cut off, and at any point.
LONGEST_LIFE = 2.5
TROUBLE_SECONDS = 6
# On a slow machine turns would pile up unstarted, and no kill would meet one in its later stages.
MOST_UNANSWERED = 4
ALARM_SITE = 77
FOLLOW_UP = "thanks"
SETTINGS = {
    "WANSLEUTH_POLL_SECONDS": 0.2,
    "WANSLEUTH_SETTLE_SECONDS": 1,
    "WANSLEUTH_TRACES_PER_EDGE": TRACE_LIMIT,
    "WANSLEUTH_MANAGER_TIMEOUT": 2,
    "WANSLEUTH_MODEL_TIMEOUT": 2,
    "WANSLEUTH_WEBEX_TIMEOUT": 2,
    "WANSLEUTH_REQUESTS_PER_MINUTE": 1000,
}


def model(request):
    """Traces what was asked for, and answers a follow-up without a trace."""
    newest = next(message["content"] for message in reversed(request.messages) if message["role"] == "user")
    asked = FOLLOW_UP not in newest and re.search(r"from (\S+) to (\S+/\d+)", newest)
    if request.agent == "supervisor":
        return Call("route", next="Tracer" if asked and "Tracer" in request.choices else "Reviewer")
    if request.agent == "Tracer" and asked and not request.results:
        return Call("run_trace", site=10, vpn="10", source=asked[1], destination=asked[2])
    return "That is all that I found."


class Run:
    """One process on SQLite, or two replicas on PostgreSQL, and what they have acknowledged."""

    def __init__(self, rig, seed):
        self.rig, self.dice = rig, random.Random(seed)
        self.sent, self.acknowledged = [], {}

    async def live(self, service, seconds):
        """A new message and an alarm are sent while the server lives or just as it dies, and an older message again."""
        room = f"room {self.dice.randrange(5)}"
        self.sent.append((self.rig.webex.say(distinct_question(len(self.sent)), room=room), room))

        async def send(delivery, room, delay):
            await asyncio.sleep(delay)
            if await self.rig.announce(delivery, service):
                self.acknowledged[delivery.id] = room

        sending = [send(*one, self.dice.uniform(0, seconds)) for one in (self.sent[-1], self.dice.choice(self.sent))]
        sending.append(service.notify(self.next_alarm()))
        pending = asyncio.gather(*sending)
        await asyncio.sleep(seconds)
        return pending

    def next_alarm(self):
        """A new color goes down at one site, so that its thread has something to say each time."""
        return correlated("Control_TLOC_Down", ALARM_SITE, f"private{len(self.sent) % 6}")

    async def catch_up(self, unanswered, seconds):
        with suppress(TimeoutError):
            await until(lambda: len(self.acknowledged.keys() - self.rig.answers().keys()) <= unanswered, seconds)

    async def kill(self, kills, troubles):
        """A trouble lasts through one life and its kill."""
        kinds, sending = itertools.cycle(troubles), []
        for number in range(1, kills + 1):
            victim, troubled = self.dice.choice(self.rig.services), troubles and number % KILLS_BETWEEN_TROUBLES == 0
            await self.catch_up(MOST_UNANSWERED, 10)
            async with next(kinds)(self.rig, self.dice) if troubled else nullcontext():
                sending.append(await self.live(victim, self.dice.uniform(0.05, LONGEST_LIFE)))
                await victim.kill()
            await victim.start()
        await asyncio.gather(*sending)

    async def endure(self, trouble):
        """With turns under way and no restart after it, so that the service must recover by itself."""
        await self.catch_up(0, 30)
        service = self.dice.choice(self.rig.services)
        await (await self.live(service, 0.3))
        async with trouble(self.rig, self.dice):
            sending = [await self.live(service, TROUBLE_SECONDS / 3) for _ in range(3)]
        await asyncio.gather(*sending)

    async def blocked_conversations(self):
        """Those that do not answer one more message."""
        rig, earlier = self.rig, Counter({id: len(posts) for id, posts in self.rig.answers().items()})
        follow_ups = [rig.webex.say(FOLLOW_UP, room=room, parent_id=id) for id, room in self.acknowledged.items()]
        for delivery in follow_ups:
            await rig.announce(delivery, self.dice.choice(rig.services))

        def blocked():
            threads = rig.answers()
            return sum(len(threads.get(id, [])) <= earlier[id] for id in self.acknowledged)

        with suppress(TimeoutError):
            await until(lambda: not blocked(), 120)
        return blocked()

    async def alarm_thread_is_true(self):
        """Whether it ends on the all-clear once every color is back."""
        for color in range(6):
            await self.rig.services[0].notify(correlated("Control_TLOC_Up", ALARM_SITE, f"private{color}"))
        room = self.rig.webex.room_id("alerts")
        with suppress(TimeoutError):
            await until(
                lambda: [one.markdown[0] for one in self.rig.webex.posts if one.room_id == room][-1:] == ["✅"], 60
            )
            return True
        return False


async def chaos(kills, seed, database_url=None, troubles=TROUBLES, websocket=False):
    scenario = load_scenario("reference").changed({"flow_delay": 0.5, "traces_per_edge": 50, "traces_total": 50})
    async with rigged(scenario, model, DATABASE_URL=database_url or "", **SETTINGS) as rig:
        socket = rig.use_websocket() if websocket else None
        await asyncio.gather(*(rig.service() for _ in range(2 if database_url else 1)))
        await until(lambda: socket is None or socket.connected, 60)
        for upstream in (rig.lab, rig.webex, rig.model):
            upstream.chaos(FAILURE_RATE, seed, hang_seconds=3)
        rig.webex.lost_answers = FAILURE_RATE
        rig.announce_own_posts()
        run = Run(rig, seed)
        await run.kill(kills, troubles)
        for trouble in troubles:
            await run.endure(trouble)
        for upstream in (rig.lab, rig.webex, rig.model):
            upstream.chaos(0)
        rig.webex.lost_answers = 0
        await run.catch_up(0, 300)
        with suppress(TimeoutError):
            await until(lambda: not any(trace.running for trace in rig.lab.traces), 90)
        answers = [[post.markdown for post in rig.answers().get(id, [])] for id in run.acknowledged]
        traces, firsts = rig.lab.traces, [posts[0] for posts in answers if posts]
        # A verdict may be followed by another message, such as the change that caused the fault.
        repeats = [max(Counter(posts).values(), default=0) for posts in answers]
        return {
            "kills": kills,
            "acknowledged": len(answers),
            "unanswered": len(answers) - len(firsts),
            "answered_with_the_cause": sum("ACL_Drop_172_16_10_0" in text for text in firsts),
            "other_answers": Counter(text[:60] for text in firsts if "ACL_Drop" not in text),
            "answered_twice": repeats.count(2),
            "answered_more_than_twice": sum(count > 2 for count in repeats),
            "other_posts": Counter(text[:40] for posts in answers for text in set(posts[1:]) - {posts[0]}),
            "traces": len(traces),
            "second_traces": len(traces) - len({trace.name for trace in traces}),
            # One that ran out by itself counts too.
            "traces_not_stopped": sum(not trace.stopped_by_request for trace in traces),
            "blocked_conversations": await run.blocked_conversations(),
            "untrue_alarm_threads": int(not await run.alarm_thread_is_true()),
            "most_traces_at_once": rig.lab.peak_running,
        }

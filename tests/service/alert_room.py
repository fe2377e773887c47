"""The alarms' whole way to their room, with the real store and a clock that is moved by hand."""

import math
from contextlib import ExitStack, asynccontextmanager
from types import SimpleNamespace
from unittest.mock import patch

from wansleuth.network.inventory import Inventory
from wansleuth.report.wording import Words
from wansleuth.service.alarms.announcer import Announcer
from wansleuth.service.alarms.batches import Alarms
from wansleuth.service.alarms.catch_up import CatchUp
from wansleuth.service.alarms.check import AlertRoom
from wansleuth.service.alarms.records import Records
from wansleuth.service.outbox import Outbox
from wansleuth.store.database import Database
from wansleuth.store.inbox import Inbox
from wansleuth.store.notes import Notes
from wansleuth.store.posts import Posts
from wansleuth.vmanage.alarms import read_alarm
from wansleuth.webex.client import Draft
from wansleuth.webex.errors import WebexError

_CLOCKED = ("alarms.announcer", "alarms.batches", "alarms.catch_up", "outbox")


class Room:
    """Stands in for Webex, the Manager's list of alarms (`rows`), the inventory, the checks, the mutes and the lock."""

    def __init__(self, database, queues, clock):
        self.posts, self.checks, self.rows, self.away = [], [], [], False
        self.clock, self.inventory, self.muted = clock, Inventory(), {}
        self.notes, self.inbox, self.sent = Notes(database), Inbox(queues), Posts(database)
        records, outbox = Records(self.notes), Outbox(self, self.sent, self.notes, self.inbox, self)
        announcer = Announcer(self, outbox, AlertRoom("room", Words("en"), 0), records, self, self)
        self.alarms = Alarms(self.inbox, self, records, announcer, self, lambda edge: "hub" in edge.name, self)
        self.catch_up = CatchUp(self.read_list, self.inbox, self.notes, self, 0)

    @property
    def now(self):
        return self.clock.now

    async def post(self, room, text, parent):
        if self.away:
            raise WebexError("away", 503, temporary=True)
        self.posts.append(SimpleNamespace(id=str(len(self.posts)), text=text, parent=parent, edits=0))
        return self.posts[-1].id

    async def post_one(self, room, text, parent, sender):
        return await sender(Draft(room, parent, text), lambda: self.post(room, text, parent))

    async def muted_sites(self):
        return self.muted

    async def check_posting(self, room):
        pass

    async def read_list(self, window):
        return list(map(read_alarm, self.rows)), 0

    async def edit(self, id, room, text):
        post = self.posts[int(id)]
        post.text, post.edits = text, post.edits + 1
        assert post.edits <= 10

    async def start(self, id, job):
        self.checks.append(job)

    def known(self):
        return self.inventory

    def check(self):
        pass

    @asynccontextmanager
    async def holding(self, name):
        yield True

    async def forget(self):
        await self.notes.prune(math.inf)
        await self.sent.prune(math.inf)

    async def send(self, *rows, then=(1, 3)):
        for row in rows:
            await self.alarms.accept(read_alarm(row), self.now)
        await self.wait(*then)

    async def wait(self, *pauses):
        for seconds in pauses:
            self.clock.now += seconds
            await self.alarms.work()

    @property
    def roots(self):
        return [post for post in self.posts if post.parent is None]

    def last_word(self, root=None):
        root = root or self.roots[-1]
        return [post for post in self.posts if root.id in (post.id, post.parent)][-1].text


@asynccontextmanager
async def alert_room(folder):
    databases = Database(f"sqlite:///{folder}/notes"), Database(f"sqlite:///{folder}/queues", queues=True)
    clock = SimpleNamespace(now=1.8e9, time=lambda: clock.now)
    with ExitStack() as stack:
        for database in databases:
            stack.callback(database.close)
            await database.open()
            await database.read(lambda connection: connection.exec_driver_sql("PRAGMA synchronous=OFF"))
        for module in _CLOCKED:
            stack.enter_context(patch(f"wansleuth.service.{module}.time", clock))
        yield Room(*databases, clock)

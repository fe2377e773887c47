"""What tests and benchmarks stand on: the lab in this process, `wansleuth serve` in others, and a PostgreSQL."""

import asyncio
import glob
import importlib
import multiprocessing
import os
import random
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

import httpx

from wansleuth.lab.manager import SimulatedManager
from wansleuth.lab.model import Call, ScriptedModel
from wansleuth.lab.server import serving
from wansleuth.lab.webex import SimulatedWebex

SECRET = "a-webhook-secret"
ALARM_LOGIN = ("manager", "an-alarm-password")
_PRELOADED = [
    *("wansleuth.cli.main", "wansleuth.cli.serve", "wansleuth.store.sqlite_saver", "tests.rig"),
    *("langchain_openai", "langgraph.checkpoint.postgres.aio", "webexteamssdk"),
]
_OURS = ("VMANAGE_", "WEBEX_", "OPENAI_", "LANGSMITH_", "LANGCHAIN_", "WANSLEUTH_", "DATABASE_URL")


def is_setting(name):
    return name.upper().startswith(_OURS)


def good_model(request):
    """What a capable model does with the reference question."""
    if request.agent == "supervisor":
        return Call("route", next=next(move for move in ("Tracer", "Reviewer") if move in request.choices))
    if request.agent == "read-back":
        return Call("read_back", claims=[{"subject": "traffic", "state": "trouble"}], removes_control=False)
    if request.agent == "Tracer":
        return Call("run_trace", site=10, vpn="10", source="172.16.10.0/24", destination="172.16.100.0/24")
    return "The block covers every port, so SSH is not the only service affected."


def is_answer(post):
    return not post.file and not post.markdown.startswith(("🔎", "⏳"))


def distinct_question(number):
    """The reference traffic under 25 filters, of which none holds another, so that no two share a trace."""
    source, destination = 8 + number % 25, 32 - number % 25
    return f"Trace site 10, VPN 10, from 172.16.10.11/{source} to 172.16.100.11/{destination}."


def correlated(name, site, color=None, at=None):
    """A TLOC, node or site alarm such as `BFD_TLOC_Down`, in the shape that real Managers give it."""
    component, what, way = name.split("_")
    router = {"system-ip": f"10.{255 - site // 250}.0.{site % 250}", "host-name": f"edge-{site}"}
    values = {"site-id": str(site)} | ({} if what == "Site" else router) | ({"color": color} if color else {})
    return {
        "uuid": str(uuid.uuid4()),
        "type": f"{what}_{way}".lower(),
        "eventname": "rulename",
        "rule_name_display": name,
        "component": component,
        "severity": "Major" if way == "Down" else "Medium",
        "active": way == "Down",
        "message": f"{component} for the {what.lower()} went {way.lower()}",
        "entry_time": round(1000 * (at or time.time())),
        "devices": [{"system-ip": router["system-ip"]}],
        "values": [values],
    }


async def until(condition, seconds=20):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.02)


def peak_megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) // 1024


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def postgres_programs():
    found = sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb")) or [shutil.which("initdb")]
    return Path(found[-1]).parent if found[-1] else None


@contextmanager
def postgres():
    """Yields a DATABASE_URL. PostgreSQL refuses to run as root."""
    programs, port, user = postgres_programs(), free_port(), "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="wansleuth-pg-", dir="/tmp") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "wansleuth", "-A", "trust", "-E", "UTF8", "--no-sync")
        run(
            "pg_ctl",
            "-w",
            "-l",
            f"{folder}/log",
            "-o",
            f"-h 127.0.0.1 -p {port} -k {folder} -c max_connections=200",
            "start",
        )
        try:
            yield f"postgresql://wansleuth@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


def _serve(settings, port, folder, checkout, constants):
    os.chdir(folder)
    os.dup2(os.open("log", os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
    for name in filter(is_setting, list(os.environ)):
        del os.environ[name]
    os.environ.update(settings)
    sys.argv = ["wansleuth", "serve", "--port", str(port)]
    if checkout:
        os.environ["PYTHONPATH"] = str(Path(checkout, "src"))
        os.execv(sys.executable, [sys.executable, "-m", *sys.argv])
    from wansleuth.cli.main import main

    for name, value in constants.items():
        module, _, constant = name.rpartition(".")
        setattr(importlib.import_module(module), constant, value)
    main()


class Service:
    """`wansleuth serve`, forked from a process that has done the imports, so that a restart takes a second.

    With a `checkout` it runs that one's code, in a fresh interpreter. `constants` are for tests, to shorten a wait.
    """

    def __init__(self, rig, checkout=None, constants=None):
        self.constants = constants or {}
        self.rig, self.checkout, self.process, self.port = rig, checkout and Path(checkout).resolve(), None, None

    async def start(self, *, wait=True):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(_PRELOADED)
        self.port = free_port()
        arguments = self.rig.settings, self.port, self.rig.folder, self.checkout, self.constants
        self.process = forks.Process(target=_serve, args=arguments, daemon=True)
        await asyncio.to_thread(self.process.start)
        while wait and not await self.is_ready():
            assert self.process.is_alive(), self.rig.log()[-3000:]
            await asyncio.sleep(0.05)
        return self

    async def is_ready(self):
        return await _succeeds(self.rig.http.get(f"http://127.0.0.1:{self.port}/readyz"))

    def cpu_seconds(self):
        user, system = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    async def kill(self):
        self.process.kill()
        await asyncio.to_thread(self.process.join)

    async def send(self, delivery):
        """Whether the service acknowledged it."""
        return await _succeeds(delivery.send(f"http://127.0.0.1:{self.port}/webhooks/webex", SECRET, self.rig.http))

    async def notify(self, alarm):
        url = f"http://127.0.0.1:{self.port}/webhooks/vmanage"
        return await _succeeds(self.rig.http.post(url, json=alarm, auth=ALARM_LOGIN))


async def _succeeds(request):
    try:
        return (await request).is_success
    except httpx.TransportError:
        return False


class Rig:
    def __init__(self, scenario, script):
        self.lab, self.webex, self.model = (
            SimulatedManager(scenario),
            SimulatedWebex(),
            script and ScriptedModel(script),
        )
        self.services, self._announcing = [], set()

    def use_websocket(self):
        del self.settings["WEBEX_WEBHOOK_SECRET"]
        self.settings |= {"WEBEX_TRANSPORT": "websocket", "WEBEX_CATALOG_URL": self.settings["WEBEX_BASE_URL"][:-3]}
        return self.webex.socket

    async def announce(self, delivery, service):
        """Whether the event is safe. The websocket keeps it for a process that is down, and a webhook is sent once."""
        if self.settings.get("WEBEX_TRANSPORT") != "websocket":
            return await service.send(delivery)
        await self.webex.socket.push(delivery)
        return True

    def announce_own_posts(self, delay=0.05):
        async def announce(delivery):
            await asyncio.sleep(delay)
            await self.announce(delivery, random.choice(self.services))

        def on_event(delivery):
            self._announcing.add(task := asyncio.create_task(announce(delivery)))
            task.add_done_callback(self._announcing.discard)

        self.webex.on_event = on_event

    async def service(self, checkout=None, constants=None, **how):
        self.services.append(Service(self, checkout, constants))
        return await self.services[-1].start(**how)

    def answers(self):
        """The bot's answers, by thread."""
        threads = {}
        for post in filter(is_answer, self.webex.posts):
            threads.setdefault(post.parent_id, []).append(post)
        return threads

    def log(self):
        return Path(self.folder, "log").read_text()


@asynccontextmanager
async def rigged(scenario, script=None, **settings):
    rig = Rig(scenario, script)
    async with AsyncExitStack() as stack:
        rig.folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="wansleuth-"))
        rig.http = await stack.enter_async_context(httpx.AsyncClient(trust_env=False, timeout=30))
        rig.settings = {
            "VMANAGE_URL": await stack.enter_async_context(serving(rig.lab.app)),
            "VMANAGE_USER": scenario.user,
            "VMANAGE_PASS": scenario.password,
            "WEBEX_BASE_URL": f"{await stack.enter_async_context(serving(rig.webex.app))}/v1",
            "WEBEX_TEAMS_ACCESS_TOKEN": rig.webex.token,
            "WEBEX_WEBHOOK_SECRET": SECRET,
            "WEBEX_ALLOWED_USERS": "@example.com",
            "WEBEX_ALERT_ROOM_ID": rig.webex.room_id("alerts"),
            "VMANAGE_WEBHOOK_USER": ALARM_LOGIN[0],
            "VMANAGE_WEBHOOK_PASS": ALARM_LOGIN[1],
            "WANSLEUTH_DATA_DIR": rig.folder,
            **{name: str(value) for name, value in settings.items()},
        }
        if script:
            rig.settings["OPENAI_BASE_URL"] = f"{await stack.enter_async_context(serving(rig.model.app))}/v1"
        try:
            yield rig
        finally:
            rig.webex.on_event = None
            for service in rig.services:
                await service.kill()
            await asyncio.gather(*rig._announcing)

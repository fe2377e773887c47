"""Puts the service together, and serves it."""

import gc
import logging
import signal
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from urllib.parse import urlsplit

import uvicorn
from fastapi import FastAPI

from wansleuth.cli.assistant import model_of, open_assistant
from wansleuth.cli.parts import Parts, data_file, database_url, open_parts
from wansleuth.commands.ranking import ranker
from wansleuth.service.alarms.announcer import Announcer
from wansleuth.service.alarms.batches import Alarms
from wansleuth.service.alarms.catch_up import CatchUp, read_list
from wansleuth.service.alarms.check import AlertRoom, Checks
from wansleuth.service.alarms.records import Records
from wansleuth.service.chores import Chore, drop_finished, keep_webhooks, prune, repeating
from wansleuth.service.durable import Durable
from wansleuth.service.intake import Intake, Policy
from wansleuth.service.lanes import sweep
from wansleuth.service.listening import SocketHolder, warn_if_deaf
from wansleuth.service.outbox import Outbox
from wansleuth.service.posting import Poster
from wansleuth.service.presence import Replica, SoleProcess
from wansleuth.service.retention import forget_old
from wansleuth.service.routes import Credentials, Readiness, create_app
from wansleuth.service.schedules.notifier import Notifier
from wansleuth.service.schedules.timers import Timers
from wansleuth.service.shutdown import exit_in_time
from wansleuth.service.turns import Turns
from wansleuth.settings import Settings
from wansleuth.store.database import Database
from wansleuth.store.inbox import Inbox
from wansleuth.store.migrations.upgrade import upgrade
from wansleuth.store.posts import Posts
from wansleuth.webex.client import WebexClient
from wansleuth.webex.websocket import WebexSocket

log = logging.getLogger(__name__)

WEBHOOK_CHECK_SECONDS = 600
RECOVERY_SECONDS = 2.0
ALARM_BATCH_SECONDS = 1.0
ALARM_LIST_SECONDS = 60.0
# With webhooks, the list is read only for what they missed.
_LIST_SLOWING = 3
# For a turn's reads of the Manager. The time of its trace and of the model comes on top.
TURN_SECONDS = 120
_MODEL_TIMEOUTS = 4


def webhook_url(settings: Settings) -> str:
    """The setting may be the service's root, or the route's whole address."""
    url = settings.webex_webhook_url
    return url if urlsplit(url).path.strip("/") else f"{url.rstrip('/')}/webhooks/webex"


@asynccontextmanager
async def open_service(settings: Settings, *, minute: float = 60) -> AsyncIterator[FastAPI]:
    async with AsyncExitStack() as stack:
        parts = await stack.enter_async_context(open_parts(settings, minute=minute))
        notes, metrics, investigator = parts.notes, parts.metrics, parts.investigator
        postgres = settings.database_url.get_secret_value()
        presence = Replica(postgres) if postgres else SoleProcess(data_file(settings, "serve.lock"))
        stack.callback(presence.close)
        assistant = await stack.enter_async_context(open_assistant(parts))
        webex = WebexClient(
            settings.webex_teams_access_token.get_secret_value(),
            settings.webex_base_url,
            timeout=settings.wansleuth_webex_timeout,
            on_error=metrics.errors_of("webex"),
        )
        stack.push_async_callback(webex.close)
        queues_url = database_url(settings, "workflows.sqlite")
        queues = Database(queues_url, queues=True)
        stack.callback(queues.close)
        await queues.open()
        await upgrade(parts.database, queues)

        inbox, durable = Inbox(queues), Durable(queues_url, presence)
        posts = Posts(parts.database)
        outbox = Outbox(webex, posts, notes, inbox, presence)
        poster = Poster(webex, outbox, notes, durable)
        model_seconds = _MODEL_TIMEOUTS * settings.wansleuth_model_timeout if assistant.dependencies.model else 0
        turns = Turns(assistant, durable, poster, notes, metrics, TURN_SECONDS + model_seconds)
        policy = Policy(frozenset(settings.webex_allowed_users), settings.wansleuth_requests_per_minute)
        room = AlertRoom(
            settings.webex_alert_room_id, assistant.services.words("en"), settings.wansleuth_alarm_traces_per_hour
        )
        services, schedules = assistant.services, parts.schedules
        timers = Timers(services, schedules, durable, poster, webex, inbox, room)
        intake = Intake(webex, inbox, durable, outbox, poster, turns, notes, policy, parts.redact, timers.leave)
        checks = Checks(services, durable, poster, notes, inbox, room)
        announcer = Announcer(webex, outbox, room, Records(notes), checks, presence)
        alarms = Alarms(
            inbox, presence, Records(notes), announcer, investigator.locator, investigator.called_hub, schedules
        )
        await stack.enter_async_context(durable.running(investigator.slots.hand_over))
        stack.push_async_callback(turns.close)
        stack.push_async_callback(intake.fetches.close)
        await stack.enter_async_context(outbox.lanes.running())
        await stack.enter_async_context(intake.lanes.running())

        days = settings.wansleuth_retention_days
        forget = partial(forget_old, days, assistant, notes, parts.ledger)
        chores: dict[str, tuple[float, Chore]] = {
            "identify the bot to Webex": (3600, intake.identify),
            "stop orphaned traces": (15 * settings.wansleuth_poll_seconds, investigator.slots.sweep),
            "resume interrupted work": (RECOVERY_SECONDS, durable.recover),
            "take in waiting events": (RECOVERY_SECONDS, partial(sweep, inbox, intake.lanes, outbox.lanes)),
            "drop finished workflows": (RECOVERY_SECONDS, partial(drop_finished, durable, inbox)),
            "prune old data": (3600, partial(prune, days, forget, durable, inbox, posts)),
            "set timers": (RECOVERY_SECONDS, timers.arm),
            "look out for notifications": (RECOVERY_SECONDS, Notifier(services, schedules, presence, timers.tell).hold),
        }
        if room.id:
            chores |= _alarm_chores(parts, alarms, inbox, presence)
        holder = None
        if settings.webex_transport == "websocket":
            holder = SocketHolder(WebexSocket(webex, settings.webex_catalog_url), intake.accept, presence, notes)
        await stack.enter_async_context(repeating(chores | _listening(settings, webex, holder)))

        def details() -> dict[str, str]:
            told = {"manager": "answering" if investigator.manager.session.answering else "not answering"}
            if holder:
                told["websocket"] = holder.state
            if failing := intake.fetches.failing:
                told["unfetched_events"] = str(failing)
            return told

        yield create_app(intake, alarms, _credentials(settings), metrics, Readiness(inbox.probe, details), parts.redact)


def _alarm_chores(
    parts: Parts, alarms: Alarms, inbox: Inbox, presence: SoleProcess | Replica
) -> dict[str, tuple[float, Chore]]:
    seconds = ALARM_LIST_SECONDS * (_LIST_SLOWING if parts.settings.takes_alarms else 1)
    catch_up = CatchUp(partial(read_list, parts.investigator.manager), inbox, parts.notes, presence, seconds)
    return {
        "post alarms": (ALARM_BATCH_SECONDS, alarms.work),
        "read the Manager's alarms": (seconds, catch_up.run),
        # The fabric's size tells how many alarms are usual, and is needed before the first of them.
        "read the inventory": (3600, parts.investigator.locator.inventory),
    }


def _listening(settings: Settings, webex: WebexClient, holder: SocketHolder | None) -> dict[str, tuple[float, Chore]]:
    """The chore that makes sure that the bot hears."""
    if holder:
        return {"hold Webex's websocket": (RECOVERY_SECONDS, holder.hold)}
    if settings.webex_webhook_url:
        keep = partial(keep_webhooks, webex, webhook_url(settings), settings.webex_webhook_secret.get_secret_value())
        return {"register the webhooks": (WEBHOOK_CHECK_SECONDS, keep)}
    return {"look for a webhook": (WEBHOOK_CHECK_SECONDS, partial(warn_if_deaf, webex))}


def _credentials(settings: Settings) -> Credentials:
    login = f"{settings.vmanage_webhook_user}:{settings.vmanage_webhook_pass.get_secret_value()}"
    return Credentials(settings.webex_webhook_secret.get_secret_value(), login if settings.takes_alarms else None)


async def serve(settings: Settings, host: str, port: int) -> None:
    """Raises OSError if the address cannot be had."""
    exit_in_time()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Bound before anything else starts, but not listening until all is ready.
    with socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        if model_of(settings) is None:
            # Trained at the first free message, it would hold up the acknowledgement of webhooks for a second.
            ranker()
        async with open_service(settings) as app:
            config = uvicorn.Config(
                app,
                lifespan="off",
                log_config=None,
                access_log=False,
                ws="none",
                proxy_headers=False,
                timeout_graceful_shutdown=2,
            )
            # What exists by now lives as long as the process, and scanning it would hold up acknowledgements.
            gc.freeze()
            # One large reply of the Manager would otherwise set off a full collection, a pause of 100 ms.
            gc.set_threshold(20_000, 10, 20)
            # Storing an event passes the interpreter between threads many times, and each pass waits this long at most.
            sys.setswitchinterval(0.0002)
            log.info("Serving on %s:%s", host, listener.getsockname()[1])
            # uvicorn raises the signal again once it has stopped, which must not end us before the service closes.
            for stop in (signal.SIGINT, signal.SIGTERM):
                signal.signal(stop, lambda *_: None)
            await uvicorn.Server(config).serve([listener])
    log.info("Stopped")

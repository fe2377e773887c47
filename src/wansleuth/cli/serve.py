"""Puts the service together, and serves it."""

import asyncio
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

from wansleuth.cli.assistant import open_assistant
from wansleuth.cli.parts import data_file, database_url, open_parts
from wansleuth.service.alarms import Alarms
from wansleuth.service.chores import Chore, keep_webhooks, prune, repeating
from wansleuth.service.durable import Durable
from wansleuth.service.intake import Intake, Policy
from wansleuth.service.posting import Poster
from wansleuth.service.presence import Replica, SoleProcess
from wansleuth.service.routes import Credentials, create_app
from wansleuth.service.turns import Turns
from wansleuth.service.watches import Watches
from wansleuth.settings import Settings
from wansleuth.webex.client import WebexClient

log = logging.getLogger(__name__)

WEBHOOK_CHECK_SECONDS = 600


def webhook_url(settings: Settings) -> str:
    """The setting may be the service's root, or the route's whole address."""
    url = settings.webex_webhook_url
    return url if urlsplit(url).path.strip("/") else f"{url.rstrip('/')}/webhooks/webex"


@asynccontextmanager
async def open_service(settings: Settings, *, minute: float = 60) -> AsyncIterator[FastAPI]:
    async with AsyncExitStack() as stack:
        parts = await stack.enter_async_context(open_parts(settings, minute=minute))
        notes, metrics, slots = parts.notes, parts.metrics, parts.investigator.slots
        postgres = settings.database_url.get_secret_value()
        presence = Replica(postgres) if postgres else SoleProcess(data_file(settings, "serve.lock"))
        stack.callback(presence.close)
        assistant = await stack.enter_async_context(open_assistant(parts))
        token, secret = (
            settings.webex_teams_access_token.get_secret_value(),
            settings.webex_webhook_secret.get_secret_value(),
        )
        webex = WebexClient(
            token,
            settings.webex_base_url,
            timeout=settings.wansleuth_webex_timeout,
            on_error=metrics.errors_of("webex"),
        )
        stack.push_async_callback(webex.close)

        durable = Durable(database_url(settings, "workflows.sqlite"), presence)
        poster = Poster(webex, notes, durable)
        turns = Turns(assistant, durable, poster, Watches(assistant.desk, durable, poster, notes), notes, metrics)
        policy = Policy(frozenset(settings.webex_allowed_users), settings.wansleuth_requests_per_minute)
        intake = Intake(webex, durable, poster, turns, notes, policy, parts.redact)
        alarms = Alarms(
            assistant.desk,
            durable,
            poster,
            notes,
            settings.webex_alert_room_id,
            settings.wansleuth_alarm_traces_per_hour,
        )
        await stack.enter_async_context(durable.running(slots.hand_over))

        chores: dict[str, tuple[float, Chore]] = {
            "identify the bot to Webex": (3600, intake.identify),
            "stop orphaned traces": (15 * settings.wansleuth_poll_seconds, slots.sweep),
            "take over from dead replicas": (2, durable.take_over),
            "prune old data": (
                3600,
                partial(prune, settings.wansleuth_retention_days, assistant, durable, parts.ledger, notes),
            ),
        }
        if settings.webex_webhook_url:
            chores["register the webhooks"] = (
                WEBHOOK_CHECK_SECONDS,
                partial(keep_webhooks, webex, webhook_url(settings), secret),
            )
        await stack.enter_async_context(repeating(chores))
        login = f"{settings.vmanage_webhook_user}:{settings.vmanage_webhook_pass.get_secret_value()}"
        credentials = Credentials(secret, login if settings.takes_alarms else None)
        yield create_app(intake, alarms, credentials, metrics, lambda: asyncio.wait_for(notes.get("ready"), 5))


async def serve(settings: Settings, host: str, port: int) -> None:
    """Raises OSError if the address cannot be had."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Bound before anything else starts, but not listening until all is ready.
    with socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        async with open_service(settings) as app:
            config = uvicorn.Config(
                app, lifespan="off", log_config=None, access_log=False, ws="none", timeout_graceful_shutdown=2
            )
            # What exists by now lives as long as the process, and scanning it would hold up acknowledgements.
            gc.freeze()
            # Storing an event passes the interpreter between threads many times, and each pass waits this long at most.
            sys.setswitchinterval(0.001)
            log.info("Serving on %s:%s", host, listener.getsockname()[1])
            # uvicorn raises the signal again once it has stopped, which must not end us before the service closes.
            for stop in (signal.SIGINT, signal.SIGTERM):
                signal.signal(stop, signal.SIG_IGN)
            await uvicorn.Server(config).serve([listener])
    log.info("Stopped")

"""The HTTP routes. A webhook is checked, stored and acknowledged here; the work comes later."""

import base64
import hmac
import json
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import ClientDisconnect

from wansleuth.redaction import Redactor
from wansleuth.service.alarms.batches import Alarms
from wansleuth.service.intake import Intake
from wansleuth.service.metrics import Metrics
from wansleuth.store.database import StoreError
from wansleuth.vmanage.alarms import read_alarm
from wansleuth.webex.events import parse_event
from wansleuth.webex.signature import is_signed

log = logging.getLogger(__name__)

LARGEST_BODY = 256 << 10


@dataclass(frozen=True)
class Credentials:
    """`alarm_login` is `user:password`. Without it, the Manager's webhooks are refused."""

    webhook_secret: str = field(repr=False)
    alarm_login: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Readiness:
    """`probe` raises StoreError just when an event could not be stored. `details` tells of what else is up or down."""

    probe: Callable[[], Awaitable[object]]
    details: Callable[[], dict[str, str]]


def create_app(
    intake: Intake, alarms: Alarms, credentials: Credentials, metrics: Metrics, ready: Readiness, redact: Redactor
) -> FastAPI:
    app = FastAPI(title="wansleuth", openapi_url=None, telemetry={"auto_configure": False})

    def refusal(source: str, status: int, detail: str, headers: dict[str, str] | None = None) -> HTTPException:
        metrics.events.labels(source, str(status)).inc()
        return HTTPException(status, detail, headers)

    async def body_of(request: Request, source: str) -> bytes:
        body = b""
        try:
            async for chunk in request.stream():
                if len(body := body + chunk) > LARGEST_BODY:
                    raise refusal(source, 413, f"The body is over {LARGEST_BODY >> 10} KB.")
        except ClientDisconnect:
            raise refusal(source, 400, "The body was cut off.") from None
        return body

    async def stored(source: str, storing: Awaitable[bool]) -> Response:
        try:
            status = "accepted" if await storing else "ignored"
        except StoreError as error:
            log.error("A webhook was refused. %s", error)
            raise refusal(source, 503, "It could not be stored. Send it again.", {"Retry-After": "5"}) from None
        metrics.events.labels(source, status).inc()
        return JSONResponse({"status": status})

    async def webex_event(request: Request) -> Response:
        body = await body_of(request, "webex")
        if not is_signed(credentials.webhook_secret, body, request.headers):
            raise refusal("webex", 401, "The signature is missing or wrong. Check WEBEX_WEBHOOK_SECRET.")
        try:
            event = parse_event(body)
        except ValueError as error:
            raise refusal("webex", 400, str(error)) from None
        return await stored("webex", intake.accept(event, time.time()))

    async def manager_alarm(request: Request) -> Response:
        if credentials.alarm_login is None:
            raise refusal("vmanage", 404, "Alarm webhooks are off. See VMANAGE_WEBHOOK_USER in the docs.")
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        expected = base64.b64encode(credentials.alarm_login.encode())
        if scheme.lower() != "basic" or not hmac.compare_digest(given.strip().encode(), expected):
            raise refusal("vmanage", 401, "The user or password is missing or wrong.", {"WWW-Authenticate": "Basic"})
        body = await body_of(request, "vmanage")
        try:
            alarm = read_alarm(redact.in_json(json.loads(body)))
        except (ValueError, RecursionError):
            alarm = None
        if alarm is None:
            raise refusal("vmanage", 400, "The body is not an alarm: it needs a uuid and a type.")
        return await stored("vmanage", alarms.accept(alarm, time.time()))

    # As plain routes, since they have no parameters for FastAPI to work out, and a storm calls them thousands of times.
    app.add_route("/webhooks/webex", webex_event, methods=["POST"])
    app.add_route("/webhooks/vmanage", manager_alarm, methods=["POST"])

    @app.get("/healthz")
    async def alive() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/readyz")
    async def can_store() -> dict[str, str]:
        try:
            await ready.probe()
        except StoreError as error:
            log.warning("Not ready. %s", error)
            raise HTTPException(503, str(error)) from None
        return {"status": "ready"} | ready.details()

    @app.get("/metrics")
    async def figures() -> Response:
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    return app

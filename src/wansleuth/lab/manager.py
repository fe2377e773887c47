"""A simulated SD-WAN Manager: a scenario behind the real one's REST API, with handles for tests."""

import asyncio
import inspect
import json
import random
import time
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from wansleuth.lab.devices_api import answer_devices
from wansleuth.lab.fabric_api import answer_fabric
from wansleuth.lab.nwpi_api import answer_nwpi
from wansleuth.lab.past import Past
from wansleuth.lab.policy_api import PolicyApi
from wansleuth.lab.records_api import answer_records
from wansleuth.lab.scenario import Change, Scenario
from wansleuth.lab.sessions import EXPIRY_FORMS, LOGIN_PAGE, ExpiryForm, Sessions
from wansleuth.lab.tenants import answer_provider
from wansleuth.lab.topology import Topology
from wansleuth.lab.traces import Clock, Trace, TraceTable
from wansleuth.lab.wire.envelope import error

Override = Response | Callable[[Request], Response | Awaitable[Response | None] | None]
NWPI = "/dataservice/stream/device/nwpi/"
BUILDS = {"20.12": "20.12.3", "20.18": "20.18.1"}
MAINTENANCE_PAGE = "<html><head><title>Maintenance</title></head><body>We will be back soon.</body></html>"
MISHAPS = ("hang before", "hang after", "429", "5xx", "expiry")


class SimulatedManager:
    def __init__(self, scenario: Scenario, clock: Clock = time.time) -> None:
        self.scenario = scenario
        self.calls: list[tuple[str, str]] = []
        self.overrides: dict[str, Override] = {}
        self.app = Starlette(routes=[Route("/{path:path}", self._serve, methods=["GET", "POST", "PUT", "DELETE"])])
        self._clock: Clock = lambda: clock() + 60 * scenario.clock_minutes_ahead
        self._sessions = Sessions(lambda: self.scenario, self._clock)
        self._table = TraceTable(Topology(scenario), self._clock)
        self._past = Past(self._table.topology, self._clock())
        self._policies = PolicyApi(self._table.topology, self._clock())
        self._awake = asyncio.Event()
        self.recover()
        self.chaos(0)

    @property
    def logins(self) -> int:
        return self._sessions.logins

    @property
    def failed_logins(self) -> int:
        return self._sessions.failed_logins

    @property
    def locked(self) -> bool:
        return self._sessions.locked

    @property
    def traces(self) -> list[Trace]:
        """Every trace that was started, oldest first."""
        return self._table.traces

    @property
    def peak_running(self) -> int:
        return self._table.peak_running

    @property
    def peak_per_site(self) -> int:
        return self._table.peak_per_site

    def apply(self, change: Change) -> None:
        """Change the scenario. A change to an edge or a policy also appears in the audit log."""
        self.scenario = self.scenario.changed(change)
        self._table.use(Topology(self.scenario))
        self._past.use(self._table.topology, self._clock())
        self._policies.use(self._table.topology, change, self._clock())

    def start_foreign_trace(self, site: int | str, vpn: int | str, name: str = "someone_elses_trace") -> Trace:
        """Start a trace as another user of the Manager would."""
        body = {"source-site": str(site), "vpn-id": str(vpn), "duration": "60", "trace-name": name}
        return self._table.start(body, "colleague")

    def expire_sessions(self, form: ExpiryForm = "login-page") -> None:
        self._sessions.expire(form)

    def hang(self, path: str = "") -> None:
        """Until `recover`, accept each call whose path holds that text and answer none. They take effect afterwards."""
        self._hung = path
        self._awake.clear()

    def maintenance(self, status: int = 200) -> None:
        """Until `recover`, answer every call, logins too, with a maintenance page."""
        self._maintenance = status

    def recover(self) -> None:
        self._hung, self._maintenance = "", 0
        self._awake.set()

    def chaos(self, rate: float, seed: int = 0, hang_seconds: float = 30) -> None:
        """Make a share of all calls, from 0 to 1, go wrong."""
        self._chaos_rate, self._dice, self._hang_seconds = rate, random.Random(seed), hang_seconds

    async def _serve(self, request: Request) -> Response:
        path = request.scope["path"]
        self.calls.append((request.method, path))
        try:
            body = await request.body()
        except ClientDisconnect:
            return Response(status_code=400)
        if self._hung in path:
            await self._awake.wait()
        if self._maintenance:
            return HTMLResponse(MAINTENANCE_PAGE, self._maintenance)
        for fragment, override in list(self.overrides.items()):
            if fragment in path:
                response = override if isinstance(override, Response) else override(request)
                if (response := await response if inspect.isawaitable(response) else response) is not None:
                    return response
        mishap = self._dice.choice(MISHAPS) if self._dice.random() < self._chaos_rate else None
        if mishap == "429":
            return PlainTextResponse("Too Many Requests", 429)
        if mishap == "5xx":
            return HTMLResponse("<html><body>Server error</body></html>", self._dice.choice((500, 502, 503)))
        if mishap == "expiry":
            self.expire_sessions(self._dice.choice(EXPIRY_FORMS))
        if mishap not in ("hang before", "hang after"):
            return self._answer(request, path, body)
        if mishap == "hang after":
            self._answer(request, path, body)
        await asyncio.sleep(self._hang_seconds)
        return PlainTextResponse("upstream request timeout", 504)

    def _answer(self, request: Request, path: str, body: bytes) -> Response:
        if (request.method, path) == ("POST", "/j_security_check"):
            return self._sessions.log_in(body)
        if (request.method, path, self.scenario.release) == ("POST", "/jwt/login", "20.18"):
            return self._sessions.log_in_for_jwt(_json_object(body))
        if (request.method, path) == ("POST", "/logout"):
            return self._sessions.log_out(request)
        if path in ("/", "/welcome.html"):
            return HTMLResponse(LOGIN_PAGE)
        response = None
        if path.startswith("/dataservice/"):
            response = self._sessions.refusal(request) or self._dataservice(request, path, _json_object(body))
        return response or error(404, "Not Found", f"No resource at {request.method} {path}")

    def _dataservice(self, request: Request, path: str, body: dict[str, Any]) -> Response | None:
        tenant, session = self.scenario.provider_for, request.headers.get("vsessionid")
        if tenant and (answer := answer_provider(tenant, request.method, path.removeprefix("/dataservice/"), session)):
            return answer
        if path.startswith(NWPI):
            return answer_nwpi(self._table, request.method, path.removeprefix(NWPI), request.query_params, body)
        path, build = path.removeprefix("/dataservice/"), BUILDS[self.scenario.release]
        if path == "client/token":
            return PlainTextResponse(self._sessions.token(request))
        if path == "client/about":
            return JSONResponse({"data": {"title": "Cisco Catalyst SD-WAN", "version": build}})
        if path == "client/server":
            server = {"platformVersion": build, "userMode": "provider" if tenant else "tenant"}
            server["tenancyMode"] = "MultiTenant" if tenant or self.scenario.multi_tenant else "SingleTenant"
            server["viewMode"] = "provider" if tenant and not session else "tenant"
            user = {"user": self.scenario.user, "roles": ["operator" if self.scenario.read_only else "netadmin"]}
            return JSONResponse({"data": {**server, **user, "CSRFToken": self._sessions.token(request)}})
        asked = self._clock(), request.method, path, request.query_params
        return (
            answer_devices(self._past, *asked)
            or self._policies.answer(*asked, body)
            or answer_records(self._past, *asked, body)
            or answer_fabric(self._table.topology, *asked)
        )


def _json_object(body: bytes) -> dict[str, Any]:
    try:
        value = json.loads(body or b"{}")
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}

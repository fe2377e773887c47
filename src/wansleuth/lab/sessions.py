"""Who is logged in to the Manager, and the ways in which it says that someone is not."""

import secrets
from collections.abc import Callable
from typing import Any, Literal, get_args
from urllib.parse import parse_qs

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response

from wansleuth.lab.scenario import Scenario

ExpiryForm = Literal["login-page", "redirect", "401", "cookie"]
EXPIRY_FORMS: tuple[ExpiryForm, ...] = get_args(ExpiryForm)
LOGIN_PAGE = (
    "<html><head><title>Cisco Catalyst SD-WAN</title></head><body>"
    '<form method="POST" action="j_security_check"><input name="j_username"><input name="j_password" type="password">'
    "</form></body></html>"
)
LOCKOUT_FAILURES, LOCKOUT_SECONDS, MOST_SESSIONS = 5, 900, 250


class Sessions:
    def __init__(self, scenario: Callable[[], Scenario], clock: Callable[[], float]) -> None:
        self._scenario, self._clock = scenario, clock
        self.logins = 0
        self.failed_logins = 0
        self._failures: list[float] = []
        self._locked_until = 0.0
        self._tokens: dict[str, str] = {}
        self._key_token = secrets.token_hex(32).upper()
        self._form: ExpiryForm = "login-page"

    @property
    def locked(self) -> bool:
        return self._clock() < self._locked_until

    def expire(self, form: ExpiryForm) -> None:
        if form not in EXPIRY_FORMS:
            raise ValueError(f"A session expires as one of {', '.join(EXPIRY_FORMS)}, not {form!r}.")
        self._tokens.clear()
        self._form = form

    def _open(self, user: object, password: object) -> str | None:
        scenario, now = self._scenario(), self._clock()
        if self.locked or (user, password) != (scenario.user, scenario.password):
            self.failed_logins += 1
            if user == scenario.user and not self.locked:
                self._failures = [*(moment for moment in self._failures if now - moment < LOCKOUT_SECONDS), now]
                if len(self._failures) >= LOCKOUT_FAILURES:
                    self._locked_until = now + LOCKOUT_SECONDS
            return None
        self.logins += 1
        self._failures.clear()
        if len(self._tokens) >= MOST_SESSIONS:
            del self._tokens[next(iter(self._tokens))]
        session = secrets.token_urlsafe(24)
        self._tokens[session] = secrets.token_hex(32).upper()
        return session

    def log_in(self, body: bytes) -> Response:
        form = {key: values[0] for key, values in parse_qs(body.decode(errors="replace")).items()}
        session = self._open(form.get("j_username"), form.get("j_password"))
        # A refused password also gets HTTP 200 and a cookie. Only the body differs.
        response = Response() if session else HTMLResponse(LOGIN_PAGE)
        response.set_cookie("JSESSIONID", session or secrets.token_urlsafe(24), httponly=True)
        return response

    def log_in_for_jwt(self, body: dict[str, Any]) -> Response:
        if session := self._open(body.get("username"), body.get("password")):
            return JSONResponse({"token": session, "refresh": secrets.token_urlsafe(24), "csrf": self._tokens[session]})
        return Response(status_code=401)

    def log_out(self, request: Request) -> Response:
        self._tokens.pop(_credential(request), None)
        return RedirectResponse("/welcome.html?nocache=1", 302)

    def token(self, request: Request) -> str | None:
        """The XSRF token that belongs to the request's session or API key."""
        credential = _credential(request)
        if credential and credential == self._scenario().api_key and "authorization" in request.headers:
            return self._key_token
        return self._tokens.get(credential)

    def refusal(self, request: Request) -> Response | None:
        token = self.token(request)
        if token is None:
            return Response(status_code=401) if "authorization" in request.headers else self._expired()
        if request.method != "GET" and request.headers.get("x-xsrf-token") != token:
            return PlainTextResponse("SessionTokenFilter: the token in the header does not match the session's", 403)
        return None

    def _expired(self) -> Response:
        if self._form == "redirect":
            return RedirectResponse("/welcome.html", 302)
        if self._form == "login-page":
            return HTMLResponse(LOGIN_PAGE)
        if self._form == "401":
            return Response(status_code=401)
        return Response(headers={"set-cookie": "JSESSIONID=gone; path=/; Expires=Thu, 01-Jan-1970 00:00:00 GMT"})


def _credential(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ") or request.cookies.get("JSESSIONID", "")

"""One login, shared by all callers. Only the login form means a refused password."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.lockout import LOCKOUT_SECONDS, Lockout, Notice
from wansleuth.vmanage.reply import Reply
from wansleuth.vmanage.tenant import tenant_session

Headers = dict[str, str]

_TOKEN = "/dataservice/client/token"
# A page that outlasts this may be a login form of a kind that we do not know, which only a login can show.
_TRUST_PAGE_SECONDS = 300


class Login:
    def __init__(
        self,
        send: Callable[..., Awaitable[Reply]],
        lockout: Lockout,
        user: str,
        password: str,
        api_key: str,
        tenant: str = "",
    ) -> None:
        self._send, self._lockout, self._api_key, self._tenant = send, lockout, api_key, tenant
        self._form = {"j_username": user, "j_password": password}
        self._attempt: asyncio.Task[Headers] | None = None
        self.current: Headers | None = None

    async def headers(self, stale: Headers | None = None) -> Headers:
        """Those of the session, which is a new one if the current ones are `stale`."""
        if self.current is not None and self.current is not stale:
            return self.current
        self.current = None
        # A task of its own: a login that a caller gave up on still counts on the Manager.
        if self._attempt is None or self._attempt.done():
            self._attempt = asyncio.create_task(self._log_in())
            self._attempt.add_done_callback(lambda attempt: attempt.cancelled() or attempt.exception())
        return await asyncio.shield(self._attempt)

    async def is_valid(self, headers: Headers) -> bool:
        if headers is not self.current:
            return False
        reply = await self._send("GET", _TOKEN, headers=headers)
        return not (reply.session_over or reply.doubtful)

    async def close(self) -> None:
        if self._attempt:
            self._attempt.cancel()
            await asyncio.gather(self._attempt, return_exceptions=True)

    async def _log_in(self) -> Headers:
        await self._lockout.check()
        if notice := await self._lockout.notice():
            # Asking without credentials whether the notice is gone can lock nothing.
            if time.time() < notice.at + _TRUST_PAGE_SECONDS and await self._shows(notice.summary):
                raise ManagerError(notice.trouble, notice.detail, status=notice.status)
            await self._lockout.set_notice(None)
        if not self._api_key and (wait := await self._lockout.admit(at_once=notice is not None)):
            raise ManagerError("unavailable", wait=wait)
        try:
            headers = await self._open()
        except ManagerError as error:
            if error.trouble == "login_refused":
                await self._lockout.refused()
            raise
        self.current = await self._as_tenant(headers) if self._tenant else headers
        return self.current

    async def _as_tenant(self, headers: Headers) -> Headers:
        try:
            return headers | {"VSessionId": await tenant_session(self._send, headers, self._tenant)}
        except ManagerError:
            # The next question logs in anew, and the Manager caps sessions.
            if not self._api_key:
                with suppress(ManagerError):
                    await self._send("POST", "/logout", headers=headers)
            raise

    async def _open(self) -> Headers:
        headers, accepted, detour = {"Authorization": f"Bearer {self._api_key}"}, False, None
        if not self._api_key:
            reply = await self._send("POST", "/j_security_check", data=self._form)
            # A refusal is a 200 with the login form, and sets a cookie all the same. A redirect may be either.
            if not reply.head.is_redirect:
                await self._check(reply, in_doubt=True)
            headers = {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in reply.head.cookies.jar)}
            accepted, detour = reply.status == 200 and not reply.body.strip(), reply if reply.other_page else None
        if accepted:
            await self._lockout.accepted()
        reply = await self._send("GET", _TOKEN, headers=headers)
        if detour and reply.session_over:
            await self._check(detour, in_doubt=True)
        if accepted and (reply.session_over or reply.login_form):
            # The password was right, so this must not start a lock-out. Status 429 says that nothing was done.
            raise await self._turned_away(reply, ManagerError("busy", "it ended a new session at once", status=429))
        await self._check(reply, in_doubt=not (accepted or self._api_key))
        token = reply.body.decode("latin-1").strip()
        if not (token.isascii() and token.isprintable()):
            raise ManagerError("malformed", "it gave no XSRF token")
        if not accepted:
            await self._lockout.accepted()
        return {**headers, "X-XSRF-TOKEN": token}

    async def _check(self, reply: Reply, *, in_doubt: bool) -> None:
        status = reply.status
        if reply.login_form or (status in (401, 403) and not reply.page):
            raise ManagerError("login_refused", wait=LOCKOUT_SECONDS)
        if status == 429 or status >= 500:
            error = ManagerError("busy", f"{reply.summary} at login", status=429 if status == 429 else 503)
        elif reply.other_page and status <= 403:
            error = ManagerError("unavailable", reply.summary)
            if in_doubt:
                await self._lockout.doubted()
        elif status >= 400:
            error = ManagerError("unreachable", f"HTTP {status} at login, so this may not be a Manager")
        else:
            return
        raise await self._turned_away(reply, error)

    async def _turned_away(self, reply: Reply, error: ManagerError) -> ManagerError:
        if (reply.other_page or reply.status >= 500) and await self._shows(reply.summary):
            # What a stranger is shown as well holds no secret, so it may be stored.
            await self._lockout.set_notice(
                Notice(reply.summary, error.trouble, error.detail, error.status, time.time())
            )
        return error

    async def _shows(self, summary: str) -> bool:
        reply = await self._send("GET", _TOKEN)
        return not reply.login_form and reply.summary == summary

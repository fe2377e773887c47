"""One HTTP reply of the Manager. Its status alone says little: a refusal, an expiry or maintenance may all be 200."""

import re
from dataclasses import dataclass
from typing import Any

import httpx

from wansleuth.bulk import in_bulk
from wansleuth.redaction import Redactor
from wansleuth.vmanage import wire
from wansleuth.vmanage.errors import ManagerError, Trouble

_TROUBLE: dict[int, Trouble] = {403: "forbidden", 404: "missing", 405: "missing", 410: "missing", 429: "busy"}
_BYTES_OF_A_ROW = 500
_HTML = re.compile(rb"<(!doctype html|html|head|body|form|h1|title)[\s>]", re.IGNORECASE)
_LOGIN_FORM = re.compile(rb"j_security_check|j_username|j_password|type=[\"']?password", re.IGNORECASE)
_LOGIN_PATH = re.compile(r"welcome|login|^/?$", re.IGNORECASE)
_TITLE = re.compile(rb"<(?:title|h1)[^>]{0,200}>([^<]{1,80})", re.IGNORECASE)


@dataclass(frozen=True)
class Reply:
    head: httpx.Response
    body: bytes

    @property
    def status(self) -> int:
        return self.head.status_code

    @property
    def page(self) -> bool:
        start = self.body[:2000].removeprefix(b"\xef\xbb\xbf").lstrip()
        return start.startswith(b"<") and bool(_HTML.search(start))

    @property
    def login_form(self) -> bool:
        """The form itself, or a redirect to it."""
        if self.head.has_redirect_location:
            return bool(_LOGIN_PATH.search(self.head.headers["location"].partition("?")[0]))
        return self.status in (200, 401, 403) and self.page and bool(_LOGIN_FORM.search(self.body))

    @property
    def other_page(self) -> bool:
        """Meant for a browser, such as a notice of maintenance or a proxy's refusal."""
        return (self.page or self.head.is_redirect) and not self.login_form

    @property
    def summary(self) -> str:
        title = _TITLE.search(self.body[:20_000]) if self.page else None
        return ": ".join(filter(None, [f"HTTP {self.status}", title and wire.text(title[1].decode(errors="replace"))]))

    @property
    def session_over(self) -> bool:
        # A cookie that is set, yet absent from the parsed jar, has expired.
        revoked = "JSESSIONID=" in self.head.headers.get("set-cookie", "") and not self.head.cookies.get("JSESSIONID")
        return (
            self.status == 401
            or self.head.is_redirect
            or (self.status == 200 and self.login_form)
            or (self.status == 403 and b"SessionTokenFilter" in self.body)
            or (revoked and b'"trace-id"' not in self.body[:2000])
        )

    @property
    def doubtful(self) -> bool:
        """It may be about this one read, or about the whole session."""
        return (self.status == 200 and self.other_page) or (self.status == 403 and self.login_form)

    async def content(self, redact: Redactor | None = None) -> Any:
        """All text of the Manager enters here, so this is where its secrets are blanked."""
        redact = redact or Redactor()
        content = await in_bulk(len(self.body) // _BYTES_OF_A_ROW, self._parsed, redact)
        if self.status >= 400:
            trouble = _TROUBLE.get(self.status, "busy" if self.status >= 500 else "refused")
            detail = ": ".join(filter(None, [redact(self.summary), wire.complaint(content)]))
            wait = wire.number(self.head.headers.get("retry-after")) or 0
            raise ManagerError(trouble, detail, status=self.status, wait=wait)
        if self.page:
            raise ManagerError("malformed", f"a web page, {redact(self.summary)}")
        if isinstance(content, dict) and content.get("error"):
            raise ManagerError("refused", wire.complaint(content))
        return content

    def _parsed(self, redact: Redactor) -> Any:
        try:
            return redact.in_json(wire.loads(self.body))
        except (ValueError, RecursionError):
            return redact(self.body.decode(errors="replace"))

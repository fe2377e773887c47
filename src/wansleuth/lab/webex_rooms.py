"""What the simulated Webex holds and sends out: ids, the bot's posts and signed webhook deliveries."""

import base64
import hmac
import time
import uuid
from dataclasses import dataclass, field
from typing import Any

import httpx


def webex_id(kind: str, name: str | None = None, cluster: str = "us") -> str:
    """An id in Webex's form. The same name always gives the same id, so that it outlives a restart of the lab."""
    unique = uuid.uuid4() if name is None else uuid.uuid5(uuid.NAMESPACE_URL, f"{kind}/{name}")
    return base64.urlsafe_b64encode(f"ciscospark://{cluster}/{kind}/{unique}".encode()).decode().rstrip("=")


def uuid_of(id: str) -> str:
    return base64.urlsafe_b64decode(id + "==").decode().rpartition("/")[2]


@dataclass
class Post:
    """A message from the bot. `markdown` is its latest text, `edits` each edit's text, `at` is `time.monotonic()`."""

    id: str
    room_id: str
    parent_id: str | None
    markdown: str
    card: dict[str, Any] | None = None
    file: bytes | None = field(default=None, repr=False)
    edits: list[str] = field(default_factory=list)
    at: float = field(default_factory=time.monotonic)


@dataclass(frozen=True)
class Delivery:
    """A webhook request that is ready to send. `id` names the message, click or membership that it announces."""

    id: str
    body: bytes

    def headers(self, secret: str) -> dict[str, str]:
        sha1, sha256, sha512 = (hmac.digest(secret.encode(), self.body, name) for name in ("sha1", "sha256", "sha512"))
        return {
            "Content-Type": "application/json",
            "X-Spark-Signature": sha1.hex(),
            "X-Webex-Signature": f"SHA-256={sha256.hex()}, SHA-512={sha512.hex()}",
        }

    async def send(self, url: str, secret: str, client: httpx.AsyncClient | None = None) -> httpx.Response:
        if client is not None:
            return await client.post(url, content=self.body, headers=self.headers(secret))
        # Loading the certificate store takes longer than a loopback request, and plain HTTP has no use for it.
        async with httpx.AsyncClient(trust_env=False, timeout=30, verify=not url.startswith("http://")) as own:
            return await self.send(url, secret, own)

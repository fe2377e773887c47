"""Our own copies of the centralized policy that each router was under. The Manager keeps no earlier one."""

import hashlib
import time
from collections.abc import Iterable
from dataclasses import dataclass

from wansleuth.investigation.notes import Notes
from wansleuth.policy.routers import Router
from wansleuth.vmanage.applied_text import applied_text

_MOST_COPIES = 10
# A copy that is seen again so soon is not written again.
_FRESH_SECONDS = 60


@dataclass(frozen=True)
class PolicyCopy:
    """We read this policy at both times, and no other between them."""

    digest: str
    first_seen: float
    last_seen: float


def central_text(router: Router) -> str | None:
    """None unless all that the controllers give it was read."""
    by_region = any(one.regions for one in router.applied)
    if router.central_gaps or (by_region and router.config_gaps):
        return None
    return applied_text(router.in_force)


class PolicyCopies:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._written: dict[str, tuple[str, float]] = {}

    async def keep(self, routers: Iterable[Router]) -> None:
        texts = {router.edge.system_ip: text for router in routers if (text := central_text(router)) is not None}
        await self.keep_texts(texts)

    async def keep_texts(self, texts: dict[str, str]) -> None:
        """By system IP. Routers under the same policy share one text."""
        now, digests = time.time(), {text: digest_of(text) for text in texts.values()}
        seen = {system_ip: digests[text] for system_ip, text in texts.items()}
        due = {system_ip: digest for system_ip, digest in seen.items() if not self._is_fresh(system_ip, digest, now)}
        if not due:
            return
        self._written |= {system_ip: (digest, now) for system_ip, digest in due.items()}
        known = await self._notes.get_many([_key(system_ip) for system_ip in due])
        notes: dict[str, object] = {_text_key(digest): {"text": text} for text, digest in digests.items()}
        for system_ip, digest in due.items():
            copies = known.get(_key(system_ip), [])
            first_seen = copies.pop()[1] if copies and copies[-1][0] == digest else now
            notes[_key(system_ip)] = [*copies, [digest, first_seen, now]][-_MOST_COPIES:]
        await self._notes.put_many(notes)

    def _is_fresh(self, system_ip: str, digest: str, now: float) -> bool:
        written, at = self._written.get(system_ip, ("", 0))
        return written == digest and now - at < _FRESH_SECONDS

    async def of(self, system_ip: str) -> list[PolicyCopy]:
        """Oldest first."""
        return [PolicyCopy(*copy) for copy in await self._notes.get(_key(system_ip)) or []]

    async def text(self, digest: str) -> str | None:
        """None once it is past retention."""
        note = await self._notes.get(_text_key(digest))
        return note["text"] if note else None


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20]


def _key(system_ip: str) -> str:
    return f"policy_copies:{system_ip}"


def _text_key(digest: str) -> str:
    return f"policy_text:{digest}"

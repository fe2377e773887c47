"""What the scorer sees of a turn: the object that `ask --json` prints, and the traces that the lab was asked for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from wansleuth.lab.traces import Trace

Json = Mapping[str, Any]


@dataclass(frozen=True)
class Started:
    """A trace's filters. None is no filter."""

    site: str
    source: str | None = None
    destination: str | None = None
    port: str | None = None

    @classmethod
    def of(cls, trace: Trace) -> "Started":
        filters = (trace.body.get(key) for key in ("src-pfx", "dst-pfx", "dst-port"))
        return cls(str(trace.site), *(str(value) if value else None for value in filters))


@dataclass(frozen=True)
class Answer:
    json: Json
    started: tuple[Started, ...] = ()

    @property
    def reply(self) -> str:
        return str(self.json.get("reply") or "")

    @property
    def own_words(self) -> str:
        """The reply, less what it quotes as unanswered."""
        reply = self.reply
        for quoted in self.json.get("unanswered") or ():
            reply = reply.replace(quoted, "", 1)
        return reply

    @property
    def verdict(self) -> str | None:
        return self.json.get("verdict")

    @property
    def causes(self) -> list[Json]:
        return [finding for finding in self.json.get("findings") or () if finding.get("role") == "cause"]

    @property
    def traced_site(self) -> str | None:
        site = (self.json.get("trace") or {}).get("site")
        return str(site) if site else None

    @property
    def declines(self) -> bool:
        return bool(self.json.get("unanswered") or self.json.get("question"))

    def facts(self, *kinds: str) -> list[Json]:
        """With no kinds, all of them."""
        return [fact for fact in self.json.get("facts") or () if not kinds or fact.get("kind") in kinds]

    def names(self, name: str) -> bool:
        return name.casefold() in self.reply.casefold()

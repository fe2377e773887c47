"""The wording of an outage's summary."""

from collections.abc import Sequence
from dataclasses import dataclass

from wansleuth.report.alarms import slowed
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words

_MOST_NAMED = 12
_MOST_CENTRAL = 3


@dataclass(frozen=True)
class Summary:
    """`down` and `back` name the sites, and `cut_off` counts those without any tunnel.

    `kinds`, `colors` and `peers` each come with their number of sites; `hubs` and `controllers` with whether they are
    still down.
    """

    began_at: float
    as_of: float
    down: Sequence[str]
    back: Sequence[str]
    cut_off: int
    kinds: Sequence[tuple[str, int]]
    colors: Sequence[tuple[str, int]]
    peers: Sequence[tuple[str, int]]
    hubs: Sequence[tuple[str, bool]]
    controllers: Sequence[tuple[str, bool]]
    changes: Sequence[tuple[float, str]]


def outage_reply(summary: Summary, delay: float | None, words: Words) -> Reply:
    """`delay` is how late updates may now come."""
    down, back = len(summary.down), len(summary.back)
    over = not down and not any(is_down for _, is_down in summary.controllers)
    counts = {"sites": down + back, "down": down, "back": back, "began": words.time(summary.began_at)}
    kinds = ", ".join(words("outage.kind", kind=kind, count=count) for kind, count in summary.kinds)
    lines = [
        Line(words("outage.shared"), " ".join(_shared(summary, words)) or words("outage.nothing_shared")),
        *(Line(words("label.changed"), f"{words.time(at)}: {text}") for at, text in summary.changes),
        *([Line(words("outage.kinds"), kinds)] if kinds else []),
        *([Line("", words("outage.cut_off", count=summary.cut_off))] if summary.cut_off else []),
        *([] if over else [*_named("alarm.open", summary.down, words), *_named("alarm.back", summary.back, words)]),
    ]
    footer = words("outage.footer", at=words.time(summary.as_of, "%H:%M:%S %Z"), slowed=slowed(delay, words))
    return Reply(words("outage.over" if over else "outage.ongoing", **counts), tuple(lines), footer=footer)


def outage_background(summary: Summary, words: Words) -> tuple[Line, ...]:
    """For a write-up, and for whoever answers in the thread."""
    reply = outage_reply(summary, None, words)
    told = (f"{line.label}: {line.text.rstrip('.')}." if line.label else line.text for line in reply.lines)
    return (Line(words("outage.label"), " ".join([reply.headline, *told])),)


def _shared(summary: Summary, words: Words) -> list[str]:
    sites = len(summary.down) + len(summary.back)
    central = (("controller", summary.controllers), ("hub", summary.hubs))
    common = (("color", summary.colors), ("peer", summary.peers))
    return [
        *(words(f"outage.{what}", name=name, down=down) for what, all in central for name, down in all[:_MOST_CENTRAL]),
        *(words(f"outage.{what}", name=name, count=count, sites=sites) for what, all in common for name, count in all),
    ]


def _named(label: str, sites: Sequence[str], words: Words) -> list[Line]:
    shown, more = ", ".join(sites[:_MOST_NAMED]), max(0, len(sites) - _MOST_NAMED)
    return [Line(words(label), words("alarm.list", shown=shown, more=more or None))] if sites else []

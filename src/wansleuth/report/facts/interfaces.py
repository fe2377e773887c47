"""A site's interfaces, and whether a host is on its LAN."""

from collections.abc import Iterable
from dataclasses import asdict

from wansleuth.facts.hosts import HostCheck, Sighting
from wansleuth.facts.interfaces import InterfaceList
from wansleuth.facts.status import MOST_LISTED
from wansleuth.report import problems as say
from wansleuth.report.facts.wording import tabulation, wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.table import Table
from wansleuth.report.wording import Words
from wansleuth.status.interface_rows import InterfaceRow


@wording.register
def interfaces(fact: InterfaceList, words: Words) -> Reply:
    rows = fact.rows[:MOST_LISTED]
    several = len({row.device for row in fact.rows}) > 1
    lines = [Line(f"{row.device} {row.name}" if several else row.name, _text(row, words)) for row in rows]
    lines += [*say.rest_lines(fact.count - len(rows), words), *say.gap_lines(fact.gaps, words)]
    footer = words("interfaces.footer", since=words.time(fact.since)) if rows else ""
    return Reply(say.capital(_headline(fact, words)), tuple(lines), fact.state, footer)


def _headline(fact: InterfaceList, words: Words) -> str:
    place = say.place(fact.site, fact.site_name, words)
    if fact.unmatched or not fact.rows:
        return words("interfaces.unmatched" if fact.rows else "interfaces.unread", place=place, name=fact.name)
    first = fact.rows[0]
    if fact.troubled:
        what = words(f"interfaces.trouble.{first.troubles[0]}", **_values(first, words))
        return words(
            "interfaces.title", place=place, what=what, others=fact.troubled - 1 or None, one=fact.troubled == 2
        )
    if fact.count == 1:
        return words("interfaces.single", place=place, **_values(first, words))
    key = "interfaces.sound" if fact.state == "healthy" else "interfaces.unsure"
    return words(key, place=place, up=fact.up, count=fact.count, name=fact.name, all=fact.up == fact.count)


def _values(row: InterfaceRow, words: Words) -> dict[str, object]:
    return say.numbers(asdict(row)) | {
        "state": words(f"interfaces.state.{row.state}", word=row.word),
        "sig": row.role == "sig",
        "description": row.description != row.color and row.description,
        "vpn": row.role in ("lan", "management") and row.vpn,
        "address": row.address + row.subnet[row.subnet.find("/") :] if row.subnet else row.address,
        "speed": row.speed_mbps and f"{row.speed_mbps:g}",
        "duplex": words.first(f"interfaces.duplex.{row.duplex}", facts={}) or row.duplex,
        "rx_errors": row.rx_errors or None,
        "tx_errors": row.tx_errors or None,
        "drops": row.drops or None,
        "flaps": row.flaps or None,
        "once": row.flaps == 1,
        "last_error_at": words.time(row.last_error_at),
        "clean": row.state == "up" and row.rx_errors == row.tx_errors == 0,
    }


def _text(row: InterfaceRow, words: Words) -> str:
    return words("interfaces.row", **_values(row, words))


@tabulation.register
def table(fact: InterfaceList, words: Words) -> Table | None:
    if fact.count <= MOST_LISTED:
        return None
    rows = tuple(
        (
            row.device,
            row.name,
            words(f"interfaces.state.{row.state}", word=row.word),
            row.description,
            row.color,
            row.vpn,
            row.address,
            row.subnet,
            row.speed_mbps,
            row.duplex,
            row.rx_errors,
            row.tx_errors,
            row.drops,
            row.flaps,
        )
        for row in fact.rows
    )
    return Table("interfaces", words.columns("interfaces"), rows)


@wording.register
def host_check(fact: HostCheck, words: Words) -> Reply:
    """It has no tone, as it follows a verdict."""
    first = fact.sightings[0]
    headline = words(f"host.after_trace.{first.presence}", address=fact.address, **asdict(first))
    return Reply(headline, tuple(say.gap_lines(first.gaps, words)))


def sighting_lines(sightings: Iterable[Sighting], words: Words, label: str = "") -> list[Line]:
    return [
        line
        for one in sightings
        for line in (Line(label, words(f"host.{one.presence}", **asdict(one))), *say.gap_lines(one.gaps, words))
    ]

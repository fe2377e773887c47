"""The list of routers and controllers."""

from collections.abc import Sequence
from dataclasses import asdict

from wansleuth.facts.routers import RouterList
from wansleuth.facts.status import MOST_LISTED
from wansleuth.report import problems as say
from wansleuth.report.facts.wording import tabulation, wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.table import Table
from wansleuth.report.wording import Words
from wansleuth.status.problem import MOST_NAMES
from wansleuth.status.router_rows import CERTIFICATE_DAYS, RouterRow, Tally, short_release

_DAY = "%Y-%m-%d"
_OPERATORS = {"=": "on", "!": "not_on", "<": "below", "<=": "up_to", ">": "above", ">=": "from"}
_MOST_TALLIES = 6


@wording.register
def routers(fact: RouterList, words: Words) -> Reply:
    is_overview = not (fact.site or fact.release or fact.sort)
    wanted = fact.attention if is_overview else fact.count
    rows = fact.rows[: min(wanted, MOST_LISTED)]
    lines = [Line(_label(row, fact), _text(row, fact, words)) for row in rows]
    lines += say.rest_lines(wanted - len(rows), words)
    if not fact.site and (is_overview or fact.release or fact.sort == "release"):
        lines.append(Line(words("routers.releases"), _tallies(fact.releases, words)))
    if is_overview:
        lines.append(Line(words("routers.models"), _tallies(fact.models, words)))
        lines.append(Line(words("routers.controllers"), _tallies(fact.controller_releases, words)))
    footer = words("routers.unused", count=fact.unused_serials) if is_overview and fact.unused_serials else ""
    shown = tuple(line for line in (*lines, *say.gap_lines(fact.gaps, words)) if line.text)
    return Reply(say.capital(_headline(fact, words)), shown, fact.state, footer)


def _headline(fact: RouterList, words: Words) -> str:
    place = say.place(fact.site, fact.site_name, words)
    if fact.release:
        relation = words(f"routers.relation.{_OPERATORS[fact.release.operator]}", release=fact.release.release)
        names = say.names([row.device for row in fact.rows[:MOST_NAMES]], fact.count, words)
        key = "routers.filtered" if fact.count else "routers.none_fit"
        return words(
            key, count=fact.count, one=fact.count == 1, among=fact.among, relation=relation, names=names, place=place
        )
    if fact.sort == "certificate":
        return _of_certificates(fact, place, words)
    return words(
        "routers.attention" if fact.attention else "routers.unsure" if fact.gaps else "routers.sound",
        whose=words(
            "routers.whose",
            place=place,
            routers=fact.routers,
            one=fact.routers == 1,
            controllers=fact.controllers or None,
        ),
        count=fact.attention,
        one=fact.attention == 1,
        order=fact.sort and words(f"routers.order.{fact.sort}"),
    )


def _of_certificates(fact: RouterList, place: str, words: Words) -> str:
    first = next((row for row in fact.rows if row.certificate_until or fact.expiring), None)
    if first is None:
        return words("routers.no_dates", place=place)
    return words(
        "routers.expiring" if fact.expiring else "routers.not_expiring",
        count=fact.expiring,
        one=fact.expiring == 1,
        days=CERTIFICATE_DAYS,
        place=place,
        device=first.device,
        date=words.time(first.certificate_until, _DAY),
        gaps=bool(fact.gaps),
        expired=any(one.kind == "expired" for one in first.concerns),
    )


def _label(row: RouterRow, fact: RouterList) -> str:
    named_after_it = row.site_name.casefold() in row.device.casefold()
    return row.device if fact.site or named_after_it else f"{row.device} ({row.site_name})"


def _text(row: RouterRow, fact: RouterList, words: Words) -> str:
    """What needs attention comes first. Then a site has all of a router's details, and a list what it is about."""
    values = say.numbers(asdict(row)) | {
        "release": short_release(row.release) if fact.site is None else row.release,
        "uptime": say.uptime(row.uptime_hours, words),
        "booted_at": words.time(row.booted_at),
        "certificate_until": words.time(row.certificate_until, _DAY),
        "board_serial": row.board_serial not in row.serial and row.board_serial,
    }
    about = "details" if fact.site else "release" if fact.release else fact.sort
    if about == "certificate" and any(one.kind in ("expired", "certificate") for one in row.concerns):
        about = None
    details = words(f"routers.row.{about}", **values).strip(", ") if about else ""
    return say.capital(". ".join(filter(None, (_concerns(row, words), say.capital(details)))))


def _concerns(row: RouterRow, words: Words) -> str:
    date = words.time(row.certificate_until, _DAY)
    return "; ".join(
        words(f"routers.concern.{one.kind}", count=one.count or None, one=one.count == 1, detail=one.detail, date=date)
        for one in row.concerns
    )


def _tallies(tallies: Sequence[Tally], words: Words) -> str:
    told = [
        words(
            "routers.tally",
            value=one.value,
            count=one.count,
            names=(one.names and say.names(one.names, one.count, words)) or "",
        )
        for one in tallies[:_MOST_TALLIES]
    ]
    return "; ".join(told) + ("; …" if len(tallies) > _MOST_TALLIES else "")


@tabulation.register
def table(fact: RouterList, words: Words) -> Table | None:
    if fact.count <= MOST_LISTED:
        return None
    rows = tuple(
        (
            row.device,
            row.site,
            row.site_name,
            row.system_ip,
            row.model,
            row.serial,
            row.release,
            words.time(row.booted_at),
            row.reboots,
            row.crashes,
            row.cpu,
            row.memory,
            words.time(row.certificate_until, _DAY),
            _concerns(row, words),
        )
        for row in fact.rows
    )
    return Table("routers", words.columns("routers"), rows)

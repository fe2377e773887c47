"""A site's routing neighbors and control connections."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict

from wansleuth.facts.neighbors import LostControl, NeighborRow, Neighbors
from wansleuth.facts.status import MOST_LISTED
from wansleuth.report import problems as say
from wansleuth.report.facts.wording import tabulation, wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.table import Table
from wansleuth.report.wording import Words


@wording.register
def neighbors(fact: Neighbors, words: Words) -> Reply:
    listed = _listed(fact)
    rows = listed[:MOST_LISTED]
    lines = [
        *(line for index, one in enumerate(fact.lost) for line in _lost_lines(one, words, told=index == 0)),
        *(Line(words("status.alarms"), say.what_and_since(one, words)) for one in fact.alarms),
        *(Line(f"{row.device} {_protocol(row, words)}", words("neighbors.row", **_values(row, words))) for row in rows),
        *say.rest_lines(len(listed) - len(rows), words),
        *_control_lines(fact, words),
        Line(words("neighbors.unused"), ", ".join(one.upper() for one in fact.unused)),
        *say.gap_lines(fact.gaps, words),
    ]
    return Reply(say.capital(_headline(fact, words)), tuple(line for line in lines if line.text), fact.state)


def _listed(fact: Neighbors) -> list[NeighborRow]:
    """The control connections that are up share one line for each router."""
    return [row for row in fact.rows if row.protocol != "control" or not row.up]


def _headline(fact: Neighbors, words: Words) -> str:
    place = say.place(fact.site, fact.site_name, words)
    if fact.lost:
        return words("neighbors.title", place=place, what=_lost(fact.lost[0], words))
    if fact.rows and (first := fact.rows[0]).trouble:
        key = "neighbors.contested" if first.contested else "neighbors.down"
        return words("neighbors.title", place=place, what=words(key, **_values(first, words)))
    if fact.alarms:
        return words("neighbors.title", place=place, what=f"{say.what(fact.alarms[0], words)}.")
    control = sum(row.protocol == "control" and bool(row.up) for row in fact.rows)
    key = "neighbors.sound" if fact.state == "healthy" else "neighbors.unsure"
    return words(key, place=place, control=control, routing=fact.up - control or None)


def _protocol(row: NeighborRow, words: Words) -> str:
    return words("neighbors.control") if row.protocol == "control" else row.protocol.upper()


def _values(row: NeighborRow, words: Words) -> dict[str, object]:
    state = {True: "up", False: "down", None: "unknown"}[row.up]
    values = asdict(row) | {"vpn": row.vpn != "0" and row.vpn}
    return values | {
        "who": words(f"neighbors.who.{row.protocol}", **values),
        "verdict": words(f"neighbors.state.{state}", state=row.state),
    }


def _lost(one: LostControl, words: Words) -> str:
    key = "never_joined" if not one.joined else "lost_some" if one.missing else "lost_all"
    told = words(f"neighbors.{key}", device=one.device, count=one.missing)
    if one.failure:
        values = asdict(one.failure) | {"date": words.time(one.failure.at, "%Y-%m-%d")}
        return f"{told} {words(f'neighbors.cause.{one.failure.cause}', **values)}"
    return f"{told} {words('neighbors.unheard' if one.unheard else 'neighbors.no_cause')}"


def _lost_lines(one: LostControl, words: Words, *, told: bool) -> Iterator[Line]:
    if not told:
        yield Line(words("status.also"), _lost(one, words))
    if one.failure and one.failure.code:
        values = asdict(one.failure) | {"at": words.time(one.failure.at)}
        yield Line(words("neighbors.evidence_label"), words("neighbors.evidence", **values))
    yield Line(words("neighbors.steps"), "; ".join(one.steps))
    if one.joined and one.missing is None:
        yield Line("", words("neighbors.may_forward", device=one.device))


def _control_lines(fact: Neighbors, words: Words) -> Iterator[Line]:
    by_router: dict[str, list[str]] = defaultdict(list)
    for row in (row for row in fact.rows if row.protocol == "control" and row.up):
        by_router[row.device].append(words("neighbors.connection", peer=row.peer, interface=row.interface))
    for device, own in by_router.items():
        yield Line(
            f"{device} {words('neighbors.control')}",
            words("neighbors.connections", count=len(own), peers=", ".join(own)),
        )


@tabulation.register
def table(fact: Neighbors, words: Words) -> Table | None:
    if len(_listed(fact)) <= MOST_LISTED:
        return None
    rows = tuple(
        (row.device, row.protocol, row.vpn, row.peer, row.interface, row.detail, row.state) for row in fact.rows
    )
    return Table("neighbors", words.columns("neighbors"), rows)

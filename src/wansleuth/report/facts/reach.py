"""Who can reach what: the sites in groups, as a grid, and as a table."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from wansleuth.facts.reach import Reach, ServiceReach, SweepProgress
from wansleuth.policy.notation import some
from wansleuth.policy.reach import Cell, Group, Service, cells_of, is_worse
from wansleuth.report.facts.prediction import doubt_text, rule_text
from wansleuth.report.facts.wording import illustration, tabulation, wording
from wansleuth.report.grid import Grid, Mark
from wansleuth.report.reply import Line, Reply, Tone
from wansleuth.report.table import Table
from wansleuth.report.wording import Words

_MOST_LINES = 12
_MOST_SITES = 5
_MOST_ROWS, _MOST_COLUMNS = 24, 20
_COLUMNS = ("destination", "vpn", "outcome", "was", "reason", "device", "policy", "sequence")
_MARKS: tuple[Mark, ...] = ("blocked", "unknown", "allowed", "none")


@wording.register
def reach(fact: Reach, words: Words) -> Reply:
    headline, tone, lines = _without(fact, words) if fact.without else _as_it_is(fact, words)
    lines = capped(lines, words) + list(_left_out(fact, words))
    if fact.without:
        lines.append(Line(words("reach.label.limits"), words("reach.limits")))
    scope = service_text(fact.services[0].service, words) if len(fact.services) == 1 else None
    return Reply(headline, tuple(lines), tone, words("reach.footer", scope=scope))


def _as_it_is(fact: Reach, words: Words) -> tuple[str, Tone, list[Line]]:
    blocked, unknown = (_sites_with(fact, outcome) for outcome in ("blocked", "unknown"))
    sites = len({site for one in fact.services for group in one.judged for site in group.sites})
    tone: Tone = "fault" if blocked else "inconclusive" if unknown or not sites else "healthy"
    if len(fact.services) == 1:
        [only] = fact.services
        counts = {"blocked": only.count("blocked"), "unknown": only.count("unknown") or None, "sites": only.count()}
        key = "none" if not sites else "blocked" if blocked else "unknown" if unknown else "allowed"
        headline = words(f"reach.one.{key}", name=only.service.name, vpn=only.service.vpn, **counts)
        lines = [
            Line(words(f"reach.label.{group.cell.outcome}"), group_text(group, fact, words)) for group in only.judged
        ]
        return f"{_only_there(fact, blocked, unknown, words)} {headline}".strip(), tone, lines
    troubled = [one for one in fact.services if one.count("allowed") < one.count()]
    troubled.sort(key=lambda one: -one.count("blocked"))
    hit = ((one, group) for one in troubled for group in one.judged if group.cell.outcome != "allowed")
    lines = service_lines(hit, fact, words)
    if fine := [one.service.name for one in fact.services if one.count() and one.count("allowed") == one.count()]:
        lines.append(Line(words("reach.label.allowed"), words("reach.everywhere", names=some(fine, most=10))))
    counts = {"services": len(fact.services), "hit": sum(bool(one.count("blocked")) for one in fact.services)}
    return (
        words(f"reach.many.{tone}", sites=sites, blocked=len(blocked), unknown=len(unknown) or None, **counts),
        tone,
        lines,
    )


def _sites_with(fact: Reach, outcome: str) -> set[str]:
    return {
        site for one in fact.services for group in one.judged if group.cell.outcome == outcome for site in group.sites
    }


def _fault_of(group: Group) -> object:
    cell = group.cell
    return cell.state or (cell.block and (cell.block.kind, cell.block.policy))


def _only_there(fact: Reach, blocked: set[str], unknown: set[str], words: Words) -> str:
    if fact.site is None:
        return ""
    groups = [group for group in fact.services[0].judged if group.cell.outcome == "blocked"]
    faults = {_fault_of(group) for group in groups if fact.site in group.sites}
    sharing = {site for group in groups if _fault_of(group) in faults for site in group.sites} - {fact.site}
    key = (
        "not_only"
        if sharing
        else "perhaps"
        if unknown - {fact.site}
        else "only_so"
        if blocked - {fact.site}
        else "only"
    )
    if fact.site not in blocked:
        key = "unexplained"
    return words(f"reach.only.{key}", site=fact.site_names.get(fact.site, fact.site))


def _without(fact: Reach, words: Words) -> tuple[str, Tone, list[Line]]:
    def groups(one: ServiceReach) -> dict[Tone, list[Group]]:
        return {
            "fault": [group for group in one.judged if _would_lose(group.cell)],
            "inconclusive": [group for group in one.judged if _is_in_doubt(group.cell)],
            "degraded": [group for group in one.judged if group.cell.one_path],
        }

    found = [(one, groups(one)) for one in fact.services]
    order: tuple[Tone, ...] = ("fault", "inconclusive", "degraded")
    sites = {tone: {site for _, by_tone in found for group in by_tone[tone] for site in group.sites} for tone in order}
    hit = ((one, group) for tone in order for one, by_tone in found for group in by_tone[tone])
    lines = service_lines(hit, fact, words)
    if already := sum(group.count for one in fact.services for group in one.judged if group.cell.was == "blocked"):
        lines.append(Line(words("label.note"), words("reach.without.already", count=already)))
    worst = next((tone for tone in order if sites[tone]), None)
    if worst is None and not any(group.cell.was == "allowed" for one in fact.services for group in one.judged):
        return words("reach.without.untested", gone=fact.without), "inconclusive", lines
    if worst is None:
        return words("reach.without.healthy", gone=fact.without), "healthy", lines
    names, count = some((one.service.name for one, by_tone in found if by_tone[worst]), most=3), len(sites[worst])
    several = sum(bool(by_tone[worst]) for _, by_tone in found) > 1 and count > 1
    facts = {"gone": fact.without, "count": count, "one": count == 1, "names": names, "several": several}
    return words(f"reach.without.{worst}", **facts), worst, lines


def _would_lose(cell: Cell) -> bool:
    """What is surely blocked afterwards is a loss, though we cannot tell whether it works now."""
    return is_worse(cell) or (cell.was == "unknown" and cell.outcome == "blocked" and not cell.unchanged)


def _is_in_doubt(cell: Cell) -> bool:
    """Whether it loses the service cannot be told. Known trouble that the removal does not touch is no such doubt."""
    untouched = cell.unchanged and (cell.block is not None or cell.state == "down")
    wholly_blocked = cell.was == "blocked" and not cell.was_partly
    return not (_would_lose(cell) or wholly_blocked or untouched or cell.outcome == "allowed")


def service_lines(groups: Iterable[tuple[ServiceReach, Group]], fact: Reach, words: Words) -> list[Line]:
    """Each is labelled with all the services for which those sites fare so."""
    names: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for one, group in groups:
        names.setdefault((group_text(group, fact, words), group.sites), []).append(one.service.name)
    return [Line(some(services, most=3), text) for (text, _), services in names.items()]


def capped(lines: list[Line], words: Words) -> list[Line]:
    more = len(lines[_MOST_LINES:])
    return lines[:_MOST_LINES] + ([Line("", words("reach.more", count=more))] if more else [])


def sites_text(sites: Iterable[str], count: int, fact: Reach, words: Words) -> str:
    names = [fact.site_names.get(site, site) for site in list(sites)[:_MOST_SITES]]
    more = count - len(names) or None
    return words("reach.sites", names=", ".join(names), more=more, count=count if count > _MOST_SITES else None)


def group_text(group: Group, fact: Reach, words: Words) -> str:
    cell, one = group.cell, group.count == 1
    sites = sites_text(group.sites, group.count, fact, words)
    if cell.state or cell.outcome == "allowed":
        key = cell.state or ("one_path" if cell.one_path else "allowed")
        return words(f"reach.group.{key}", sites=sites, one=one, lans=cell.doubt and cell.doubt.detail)
    because = doubt_text(cell.doubt, words) if cell.doubt and (cell.server_down or not cell.block) else ""
    if cell.block is None:
        return words("reach.group.unknown", sites=sites, because=because, example=not one)
    block = cell.block
    if group.own_router and not one:
        block = replace(block, interface=None, side=None)
    facts: dict[str, object] = {
        "rule": rule_text(block, words),
        "device": None if group.own_router and not one else block.device,
    }
    facts |= {"replies": block.direction == "downstream", "partly": cell.partly or cell.outcome == "unknown"}
    return words("reach.group.blocked", sites=sites, because=because, **facts)


def _left_out(fact: Reach, words: Words) -> Iterator[Line]:
    by_vpn: dict[str, Group] = {}
    for one in fact.services:
        for group in (group for group in one.groups if group.cell.state == "no_lan"):
            by_vpn.setdefault(one.service.vpn, group)
    texts = [
        words("reach.no_lan", sites=sites_text(group.sites, group.count, fact, words), vpn=vpn, one=group.count == 1)
        for vpn, group in list(by_vpn.items())[:3]
    ]
    hosts = {
        site for one in fact.services for group in one.groups if group.cell.state == "hosts_it" for site in group.sites
    }
    texts += [words("reach.hosts_it", sites=sites_text(sorted(hosts), len(hosts), fact, words))] if hosts else []
    texts += [words("reach.skipped", names=some(fact.skipped))] if fact.skipped else []
    if texts:
        yield Line(words("reach.label.left_out"), " ".join(texts))


def service_text(service: Service, words: Words) -> str:
    scope = service.scope("")
    servers = some(server.removesuffix("/32") for server in service.servers) or service.name
    return words(
        "reach.service", servers=servers, protocol=(scope.protocol or "").upper(), port=scope.port, vpn=scope.vpn
    )


@illustration.register
def grid(fact: Reach, words: Words) -> Grid | None:
    """The services with the most blocked sites are kept where there are too many."""
    shown = sorted(fact.services, key=lambda one: -one.count("blocked"))[:_MOST_COLUMNS]
    marks: dict[str, list[Mark]] = {}
    for place, one in enumerate(shown):
        for site, _, cell in cells_of(one.judged):
            marks.setdefault(site, ["none"] * len(shown))[place] = cell.outcome
    alike: dict[tuple[Mark, ...], list[str]] = {}
    for site, row in marks.items():
        alike.setdefault(tuple(row), []).append(fact.site_names.get(site, site))
    worst_first = sorted(alike, key=lambda row: (-row.count("blocked"), -row.count("unknown")))
    if len(marks) <= _MOST_ROWS:
        rows = [(name, row) for row in worst_first for name in alike[row]]
    else:
        rows = [
            (f"{len(alike[row])} × {alike[row][0]}…" if alike[row][1:] else alike[row][0], row) for row in worst_first
        ]
    if not rows:
        return None
    cut = len(rows) > _MOST_ROWS or len(fact.services) > _MOST_COLUMNS
    return Grid(
        words("reach.grid.title", gone=fact.without),
        words("reach.grid.subtitle", cut=cut),
        tuple(one.service.name for one in shown),
        tuple(rows[:_MOST_ROWS]),
        tuple((mark, words(f"reach.grid.{mark}")) for mark in _MARKS),
    )


@tabulation.register
def table(fact: Reach, words: Words) -> Table | None:
    rows = list(fact.rows())
    keys = [key for key in _COLUMNS if rows and key in rows[0]]
    cells = ((row["site"], fact.site_names.get(row["site"]), *(row.get(key) for key in keys)) for row in rows)
    return Table("reach", ("site", "site_name", *keys), tuple(cells)) if rows else None


@wording.register
def sweep_progress(fact: SweepProgress, words: Words) -> Reply:
    return Reply(words("reach.progress", done=fact.done, sites=fact.sites))

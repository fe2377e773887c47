"""A notification, a mute or a digest that has been set, and the list of them."""

from wansleuth.facts.schedules import Scheduled, ScheduleList
from wansleuth.report import problems as say
from wansleuth.report.claims import scope_text
from wansleuth.report.facts.wording import tabulation, wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.table import Table
from wansleuth.report.wording import Words

_MOST_ROWS = 15


@wording.register
def scheduled(fact: Scheduled, words: Words) -> Reply:
    headline = words(f"{fact.what}.set", **details(fact, words))
    troubles = (Line(words("digest.label.now"), f"{say.what_and_since(one, words)}.") for one in fact.troubles)
    replaced = [Line("", words("schedule.replaces", what=_summary(fact.replaces, words)))] if fact.replaces else []
    return Reply(headline, (*troubles, *replaced, Line("", _how_to_end(fact, words))))


@wording.register
def schedule_list(fact: ScheduleList, words: Words) -> Reply:
    lines = [
        Line(words(f"schedule.label.{one.what}"), f"{_summary(one, words)} {_how_to_end(one, words)}")
        for one in fact.schedules[:_MOST_ROWS]
    ]
    more = fact.more + len(fact.schedules[_MOST_ROWS:])
    return Reply(words("schedule.title" if lines else "schedule.none"), (*lines, *say.more_lines(more, words)))


@tabulation.register
def schedule_table(fact: ScheduleList, words: Words) -> Table | None:
    rows = tuple((one.what, one.site, _summary(one, words), _how_to_end(one, words)) for one in fact.schedules)
    return Table("schedules", ("kind", "site", "what", "how_to_end"), rows) if len(rows) > _MOST_ROWS else None


def details(fact: Scheduled, words: Words) -> dict[str, str]:
    """What the words of a schedule may name."""
    return {
        "place": say.place(fact.site, fact.site_name, words),
        "traffic": scope_text(fact.scope, words) if fact.scope else "",
        "due": words.time(fact.due_at),
        "clock": fact.clock,
        "zone": str(words.zone),
    }


def _summary(fact: Scheduled, words: Words) -> str:
    return say.capital(words(f"{fact.what}.listed", **details(fact, words)))


def _how_to_end(fact: Scheduled, words: Words) -> str:
    """The site goes by its id, which a command always takes."""
    return words("schedule.to_end", command=words(f"{fact.what}.end_command", site=fact.site))

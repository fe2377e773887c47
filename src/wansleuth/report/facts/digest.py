"""A digest, in one message. A quiet night is one line."""

from collections.abc import Iterator, Sequence

from wansleuth.facts.digest import Digest, LostService, Part
from wansleuth.report import problems as say
from wansleuth.report.facts.wording import shortened, worded, wording
from wansleuth.report.markdown import markdown
from wansleuth.report.reply import Line, Reply, Tone
from wansleuth.report.wording import Words
from wansleuth.status.problem import Problem

# It leaves room in a message for a model's text.
_MOST_BYTES = 4500
_MOST_ROWS = 5
_LONGEST_ROW = 300
_SHORT_TIME = "%m-%d %H:%M"


@wording.register
def digest(fact: Digest, words: Words) -> Reply:
    since, doubts = words.time(fact.since), tuple(_doubts(fact, words))
    footer = words("digest.reach_too_wide") if fact.reach_too_wide else ""
    measured_until = words.time(fact.now.data_until if fact.now else None)
    remarks = f"{words('digest.lag', until=measured_until) if measured_until else ''} {footer}".strip()
    for most in range(_MOST_ROWS, 0, -1):
        found = tuple(_findings(fact, most, words))
        if not (found or doubts):
            return Reply(words("digest.quiet", since=since, until=measured_until), tone="healthy", footer=footer)
        state, tone = _state(fact, words, unsure=bool(doubts))
        reply = Reply(words("digest.title", since=since, state=state), (*found, *doubts), tone, remarks)
        if len(markdown(reply).encode()) <= _MOST_BYTES:
            break
    return reply


def _state(fact: Digest, words: Words, *, unsure: bool) -> tuple[str, Tone | None]:
    """Only a quiet night is green."""
    now = fact.now
    if now is None:
        return words("digest.state.unread"), "inconclusive"
    if now.troubled:
        return words("digest.state.down", troubled=now.troubled, sites=now.sites, one=now.troubled == 1), now.state
    if now.state in ("fault", "degraded") or (fact.lost and fact.compared):
        return words("digest.state.trouble"), "degraded"
    return (words("digest.state.unknown"), "inconclusive") if unsure else (words("digest.state.calm"), None)


def _findings(fact: Digest, most: int, words: Words) -> Iterator[Line]:
    more = dict(fact.more) | {"now": fact.now.more if fact.now else 0}
    listed: dict[Part, list[str]] = {
        "now": [_present(one, words) for one in (fact.now.problems if fact.now else ())],
        "lost": [_lost(one, words) for one in fact.lost],
        "past": [_past(one, words) for one in fact.past],
        "changes": [_change(one, words) for one in fact.changes],
        "full": [
            words(
                "digest.full", place=say.place(one.site, one.site_name, words), circuit=one.circuit, percent=one.percent
            )
            for one in fact.full
        ],
        "certificates": [
            words(
                "digest.certificate",
                device=one.device,
                date=words.time(one.until, "%Y-%m-%d"),
                ended=one.until < fact.until,
            )
            for one in fact.certificates
        ],
    }
    for part, rows in listed.items():
        label = words("digest.label.blocked" if part == "lost" and not fact.compared else f"digest.label.{part}")
        left_out = more.get(part, 0) + len(rows[most:])
        shown = [shortened(row, _LONGEST_ROW) for row in rows[:most]]
        if part in ("full", "certificates") and shown:
            shown = ["; ".join(shown)]
        yield from (Line(label, say.capital(text)) for text in shown)
        if left_out:
            yield Line(label, words("digest.more", count=left_out, command=words(f"digest.command.{part}")))


def _present(problem: Problem, words: Words) -> str:
    return f"{say.where_and_what(problem, words)} {say.who_is_hit(problem, words)}".strip()


def _past(problem: Problem, words: Words) -> str:
    place = "" if problem.site_count else say.place(problem.site, problem.site_name, words)
    since, until = (words.time(at, _SHORT_TIME) for at in (problem.since, problem.until))
    what = say.what(problem, words, past=True)
    told = words("digest.past", place=place, what=what, since=since, until=until != since and until, open=not until)
    return f"{told} {say.who_is_hit(problem, words)}".strip()


def _change(change: Problem, words: Words) -> str:
    return words(
        "digest.change", at=words.time(change.since, _SHORT_TIME), user=say.user(change, words), what=change.detail
    )


def _lost(lost: LostService, words: Words) -> str:
    sites = say.site_names(lost.sites, lost.count, words)
    return words("digest.lost", service=lost.service, sites=sites, cause=lost.cause)


def _doubts(fact: Digest, words: Words) -> Iterator[Line]:
    if fact.failed:
        parts: Sequence[str] = [words(f"digest.part.{part}") for part in fact.failed]
        reason = worded(fact.failure, words).headline if fact.failure else ""
        yield Line("", words("digest.failed", parts=", ".join(parts), reason=reason).strip())
    yield from (Line(line.label, shortened(line.text, 2 * _LONGEST_ROW)) for line in say.gap_lines(fact.gaps, words))
    if fact.unsure:
        unsure = "; ".join(_lost(one, words) for one in fact.unsure)
        yield Line("", words("digest.reach_unknown", text=shortened(unsure, _LONGEST_ROW)))

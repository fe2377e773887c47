"""A site beside another, or beside the rest of the fabric."""

from wansleuth.facts.status import Comparison
from wansleuth.report import problems as say
from wansleuth.report.facts.status import fabric_line
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Line, Reply, Tone
from wansleuth.report.wording import Words

_WORST_FIRST: tuple[Tone, ...] = ("fault", "degraded", "inconclusive", "healthy")


@wording.register
def comparison(fact: Comparison, words: Words) -> Reply:
    place, other = say.place(fact.site, fact.site_name, words), say.place(fact.other, fact.other_name, words)
    lines = [Line(words("sides.label_shared"), say.in_full(problem, words)) for problem in fact.shared]
    lines += [Line(say.capital(place), say.in_full(problem, words)) for problem in fact.only_here]
    lines += [fabric_line(problem, words) for problem in fact.only_there]
    names = {"name": fact.site_name or place, "other": fact.other_name or other}
    for one in fact.differences:
        values = {"first": one.first or words("sides.none"), "second": one.second or words("sides.none")}
        text = words("sides.difference", what=words(f"sides.what.{one.what}"), **values, **names)
        lines.append(Line(one.color or words("sides.differs"), text))
    if fact.other and not (lines or fact.gaps):
        lines.append(Line("", words("sides.same")))
    counts = {"sites": fact.other_sites, "total": fact.other_sites + 1, "troubled": fact.other_troubled}
    headline = words(f"sides.{_outcome(fact)}", place=place, other=other, **counts)
    tone = next(tone for tone in _WORST_FIRST if tone in (fact.state, fact.other_state))
    return Reply(say.capital(headline), (*lines, *say.gap_lines(fact.gaps, words)), tone)


def _outcome(fact: Comparison) -> str:
    if fact.shared:
        return "shared"
    if fact.only_here:
        return "both" if fact.other and fact.only_there else "only_so_far" if fact.gaps else "only"
    return "there" if fact.only_there else "neither" if fact.state == fact.other_state == "healthy" else "unknown"

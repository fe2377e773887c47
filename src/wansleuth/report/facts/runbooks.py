from wansleuth.facts.runbooks import Excerpt, Runbooks
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words

_LONGEST_QUOTE = 240


@wording.register
def runbooks(fact: Runbooks, words: Words) -> Reply:
    """A runbook speaks of faults in general, and without saying so it would read as a finding about this network."""
    if not fact.excerpts:
        return Reply(words("no_runbook"))
    best, *others = fact.excerpts
    lines = [Line(words("label.runbook"), citation(best))]
    lines += [quoted(one, words) if words.for_model else Line(words("label.runbook"), citation(one)) for one in others]
    return Reply(words("runbook_says", text=best.text, team=best.team), tuple(lines))


def citation(excerpt: Excerpt) -> str:
    return " › ".join(filter(None, [excerpt.file, excerpt.heading]))


def quoted(excerpt: Excerpt, words: Words) -> Line:
    text = excerpt.text
    text = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE].rpartition(' ')[0]} …"
    return Line(words("label.runbook"), f"{citation(excerpt)}: {text}")

from dataclasses import asdict

from wansleuth.facts.routes import Routes
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words


@wording.register
def routes(fact: Routes, words: Words) -> Reply:
    counts = {"one": fact.installed == 1, "not_installed": fact.not_installed or None}
    lines = (Line(row.prefix, words("routes.row", **asdict(row))) for row in fact.rows)
    return Reply(words("routes.title", **asdict(fact) | counts), tuple(lines))

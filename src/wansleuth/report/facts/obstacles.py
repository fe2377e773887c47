"""Questions, failures and set phrases."""

from collections.abc import Iterable

from wansleuth.facts.obstacles import Failure, Place, Question
from wansleuth.facts.remark import Remark
from wansleuth.report.facts.wording import wording
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words


@wording.register
def question(fact: Question, words: Words) -> Reply:
    listed = places(fact.choices, words) + ("; …" if fact.more_choices else "")
    choices = (Line(words("ask.choices"), listed),) if listed else ()
    return Reply(words(f"ask.{fact.problem}", subject=fact.subject), choices)


@wording.register
def failure(fact: Failure, words: Words) -> Reply:
    return Reply(words(f"trouble.{fact.trouble}", subject=fact.subject, detail=fact.detail, minutes=fact.wait_minutes))


@wording.register
def remark(fact: Remark, words: Words) -> Reply:
    headline, *rows = words(fact.phrase, subject=fact.subject).splitlines()
    return Reply(headline, (*(Line("", row) for row in rows), *(Line(*row) for row in fact.background)))


def places(found: Iterable[Place], words: Words) -> str:
    return "; ".join(
        words(
            "ask.place",
            site=place.site,
            name=place.routers,
            vpn=place.vpn,
            site_name=place.name,
            vpn_name=place.vpn_name,
        )
        for place in found
    )

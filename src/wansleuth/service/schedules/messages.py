"""What a notification says, and what is told when a mute ends. Each rests on a fresh look."""

from dataclasses import replace

from wansleuth.facts.fact import Fact
from wansleuth.facts.schedules import Scheduled
from wansleuth.facts.status import SiteStatus
from wansleuth.investigation.predictor import Predictor
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.network.schedule import Schedule
from wansleuth.report.facts.schedules import details
from wansleuth.report.facts.wording import worded
from wansleuth.report.reply import Button, Line, Reply
from wansleuth.report.wording import Words
from wansleuth.toolkit.context import Services
from wansleuth.toolkit.failures import failure_text
from wansleuth.vmanage.errors import ManagerError

_MOST_LINES = 8


def news(notification: Schedule, phrase: str, found: Fact, words: Words) -> Reply:
    """`phrase` says what became of the trouble, and `found` shows how things are."""
    reply = _under(words(f"notify.{phrase}", **details(Scheduled.of(notification), words)), found, words)
    return reply if phrase in ("gone", "unblocked") else _with_renewal(reply, notification, words)


async def last_word(services: Services, notification: Schedule, words: Words) -> Reply:
    headline = words("notify.expired", **details(Scheduled.of(notification), words))
    if scope := notification.awaited.scope:
        reply = _under(headline, await services.shared(Predictor).predict(scope, fresh=True), words)
    else:
        reply = await with_status(services, notification.site, headline, words)
    return _with_renewal(reply, notification, words)


async def with_status(services: Services, site: str, headline: str, words: Words) -> Reply:
    try:
        return _under(headline, await services.shared(Surveyor).site(site), words)
    except ManagerError as error:
        return Reply(headline, (Line("", failure_text(error, words)),), "inconclusive")


def _under(headline: str, found: Fact, words: Words) -> Reply:
    if isinstance(found, SiteStatus):
        # What is well, and what is long past, would bury the news.
        found = replace(found, routers=(), old_alarms=(), ports_up=0, sig_up=0)
    told = worded(found, words)
    return Reply(headline, (Line("", told.headline), *told.lines[:_MOST_LINES]), told.tone, told.footer)


def _with_renewal(reply: Reply, notification: Schedule, words: Words) -> Reply:
    command = words("notify.again_command", site=None if notification.awaited.scope else notification.site)
    return replace(reply, buttons=(Button(words("notify.again"), "command", command),))

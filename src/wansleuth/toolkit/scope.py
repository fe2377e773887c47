"""The site and the window that the arguments of a question about status or history mean."""

import re
from datetime import datetime, timedelta

from wansleuth.facts.history import History, TopApplications
from wansleuth.facts.status import Attribution, Comparison, SiteStatus
from wansleuth.names.times import TimeError, read_window
from wansleuth.network.history import Window
from wansleuth.toolkit.context import ToolContext, Unclear

_LONGEST = timedelta(days=31)
_EVERYWHERE = re.compile(r"\*|((the|all|other|whole|entire) )*(fabric|network|overlay|sites|rest|others|everywhere)")


async def site_or_fabric(context: ToolContext, name: str | None) -> str | None:
    """None for the whole fabric, which a model may also spell out. Raises Unclear."""
    try:
        return await context.site(name) if name else None
    except Unclear:
        if _EVERYWHERE.fullmatch((name or "").lower()):
            return None
        raise


async def site_and_color(context: ToolContext, site: str | None, color: str | None) -> tuple[str | None, str | None]:
    """The site's id or None, and the color or carrier. A carrier's name may have been given for the site."""
    names_a_carrier = site and not color and (await context.inventory()).circuits.has_carrier(site)
    if names_a_carrier and not context.services.fabric.sites.named(site or ""):
        return None, site
    return await site_or_fabric(context, site), color


async def site_in_question(context: ToolContext, name: str | None) -> str:
    """With no name, the site that the conversation last traced or looked at. Raises Unclear."""
    if name or context.memory.request:
        return await context.site(name)
    about_sites = SiteStatus | History | TopApplications | Comparison | Attribution
    return await context.site(next((one.site for one in context.memory.facts if isinstance(one, about_sites)), None))


def window_of(context: ToolContext, since: str | None, until: str | None, default: timedelta) -> Window:
    """Raises Unclear."""
    try:
        window = read_window(since, until, datetime.fromtimestamp(context.now, context.zone), context.zone, default)
    except TimeError as error:
        raise context.unclear(f"window_{error.problem}", error.typed) from None
    # An hour to spare for a change of the clocks.
    if window.seconds > _LONGEST.total_seconds() + 3600:
        raise context.unclear("window_too_long", str(_LONGEST.days))
    return window

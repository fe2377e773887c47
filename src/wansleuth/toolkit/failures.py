"""The Manager's failures, as facts and as sentences."""

import math
from collections.abc import Awaitable

from wansleuth.facts.fact import Fact, Unshown
from wansleuth.facts.obstacles import Failure
from wansleuth.investigation.slots import CannotTrace
from wansleuth.report.facts.wording import worded
from wansleuth.report.wording import Words
from wansleuth.toolkit.context import Unclear
from wansleuth.toolkit.tool import Found
from wansleuth.vmanage.errors import ManagerError


async def findings_of(call: Awaitable[Found]) -> list[Fact | Unshown]:
    """What a tool found, or else its question or its failure."""
    try:
        result = await call
    except Unclear as unclear:
        return [unclear.question]
    except (ManagerError, CannotTrace) as error:
        return [failure_of(error)]
    return [result] if isinstance(result, Fact) else list(result)


def failure_of(error: ManagerError | CannotTrace) -> Failure:
    if isinstance(error, CannotTrace):
        return Failure(error.reason, error.subject, error.detail)
    return Failure(error.trouble, "", error.detail, math.ceil(error.wait / 60) or None, error.temporary)


def failure_text(error: ManagerError | CannotTrace, words: Words) -> str:
    return worded(failure_of(error), words).headline

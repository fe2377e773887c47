"""The Manager's failures, as facts and as sentences."""

import math

from wansleuth.facts.obstacles import Failure
from wansleuth.investigation.slots import CannotTrace
from wansleuth.report.facts.wording import worded
from wansleuth.report.wording import Words
from wansleuth.vmanage.errors import ManagerError


def failure_of(error: ManagerError | CannotTrace) -> Failure:
    if isinstance(error, CannotTrace):
        return Failure(error.reason, error.subject, error.detail)
    return Failure(error.trouble, "", error.detail, math.ceil(error.wait / 60) or None, error.temporary)


def failure_text(error: ManagerError | CannotTrace, words: Words) -> str:
    return worded(failure_of(error), words).headline

"""From a fact to its reply and its picture. Each file beside this one registers the kinds of its subject."""

import pkgutil
from functools import cache, singledispatch
from importlib import import_module
from typing import Any

from wansleuth.facts.fact import Fact
from wansleuth.report import facts
from wansleuth.report.markdown import plain
from wansleuth.report.reply import Reply
from wansleuth.report.table import Table
from wansleuth.report.wording import Words

# About 600 tokens, however many flows or sites there are.
_LONGEST_DIGEST = 2400


@singledispatch
def wording(fact: Fact, words: Words) -> Reply:
    raise TypeError(f"No file in report/facts words a {type(fact).__name__}.")


@singledispatch
def illustration(fact: Fact, words: Words) -> Any:
    """What `report.picture` can draw of the fact. Most have nothing."""
    return None


@singledispatch
def tabulation(fact: Fact, words: Words) -> Table | None:
    """The fact's whole list, where the reply shows only its first rows."""
    return None


def worded(fact: Fact, words: Words) -> Reply:
    _register()
    return wording(fact, words)


def illustrated(fact: Fact, words: Words) -> Any:
    _register()
    return illustration(fact, words)


def tabulated(fact: Fact, words: Words) -> Table | None:
    _register()
    return tabulation(fact, words)


def digest(fact: Fact, words: Words, longest: int = _LONGEST_DIGEST) -> str:
    """What a model reads: the same wording in English, with people's names withheld."""
    text = plain(worded(fact, Words("en", words.zone, for_model=True, site_name=words.site_name)))
    return shortened("\n".join(" ".join(row.split()) for row in text.splitlines()), longest)


def shortened(text: str, longest: int) -> str:
    """Cut after a line or else after a word, and marked as cut, so that no half of a name reads as a whole one."""
    if len(text) <= longest:
        return text
    kept = text[: longest + 1]
    lines = kept.rpartition("\n")[0]
    return f"{lines if len(lines) > longest // 2 else kept.rpartition(' ')[0]} […]"


@cache
def _register() -> None:
    for module in pkgutil.iter_modules(facts.__path__):
        import_module(f"{facts.__name__}.{module.name}")

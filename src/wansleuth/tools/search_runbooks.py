import re

from wansleuth.facts.runbooks import Excerpt, Runbooks
from wansleuth.names.everyday_words import ENGLISH, SPANISH
from wansleuth.names.spelling import fold
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.tool import tool

_LETTERS_OF_A_STEM = 4


@tool("Reviewer")
async def search_runbooks(context: ToolContext, query: str | None = None) -> Runbooks:
    """General knowledge and the team's procedures. With no query, those on the open fault."""
    if not query:
        return Runbooks(context.runbooks.on(context.memory.subject) if context.memory.subject else ())
    terms = [word for word in re.findall(r"[^\W_]{2,}", fold(query)) if word not in ENGLISH | SPANISH]
    return Runbooks(tuple(one for one in context.runbooks.search(query) if not terms or _speaks_of(one, terms)))


def _speaks_of(excerpt: Excerpt, terms: list[str]) -> bool:
    """A runbook may be found by a keyword that its text does not explain."""
    text = fold(f"{excerpt.heading} {excerpt.text}")
    return any(re.search(rf"(?<![a-z]){term[:_LETTERS_OF_A_STEM]}", text) for term in terms)

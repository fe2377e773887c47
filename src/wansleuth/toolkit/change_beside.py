"""Looks for the change behind a predicted drop while its trace runs, so that the verdict need not wait for it."""

import asyncio
import time

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.config_changes import ChangeSearch
from wansleuth.facts.fact import Fact
from wansleuth.facts.prediction import Prediction
from wansleuth.investigation.change_finder import ChangeFinder
from wansleuth.investigation.predictor import SHARED_SECONDS, Predictor
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.early_answer import optional

# In seconds: how long a verdict waits for the search, and how long the search may take.
_MOMENT, _LONGEST_SEARCH = 1, 600
_BY_CONFIG = ("acl_drop", "data_policy_drop", "firewall_drop", "no_route")
# Nobody asked, so a search that could not be made is not worth a line.
_WORTH_TELLING = ("found", "no_earlier", "none_passes", "no_copy", "unclear")


class ChangeBeside:
    """Use it with `async with`. `before` is the last look at this traffic, whose fault has had its search."""

    def __init__(
        self, context: ToolContext, prediction: asyncio.Task[Fact | None] | None, before: Diagnosis | None
    ) -> None:
        self._prediction, self._before = prediction, before
        self._finder = ChangeFinder(context.investigator, context.services.shared(Predictor))
        self._searching: asyncio.Task[Fact | None] | None = None

    async def __aenter__(self) -> "ChangeBeside":
        if self._prediction and not self._searched_before():
            self._searching = asyncio.create_task(optional(self._search_by(self._prediction), _LONGEST_SEARCH))
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._searching:
            self._searching.cancel()

    async def behind(self, diagnosis: Diagnosis) -> list[Fact] | None:
        """The search, if it was for the very drop that the trace proved. None if it takes too long to wait for."""
        cause = next(iter(diagnosis.causes), None)
        if self._searched_before() or not (cause and cause.proven and cause.kind in _BY_CONFIG):
            return []
        if self._searching is None:
            self._searching = asyncio.create_task(optional(self._finder.search(diagnosis), _LONGEST_SEARCH))
        done, _ = await asyncio.wait([self._searching], timeout=_MOMENT)
        if not done:
            return None
        search = self._searching.result()
        told = isinstance(search, ChangeSearch) and search.outcome in _WORTH_TELLING and search.is_about(cause)
        return [search] if search and told else []

    def _searched_before(self) -> bool:
        return bool(self._before and self._before.causes)

    async def _search_by(self, predicting: asyncio.Task[Fact | None]) -> ChangeSearch | None:
        prediction = await asyncio.shield(predicting)
        if not (isinstance(prediction, Prediction) and prediction.blocks):
            return None
        # The routers have just been read for the prediction, and are not asked again.
        return await self._finder.search(prediction, max_age=time.time() - prediction.read_at + SHARED_SECONDS)

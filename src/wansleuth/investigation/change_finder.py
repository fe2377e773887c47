"""Finds the change that began a fault by trying its traffic on earlier configs, and writes the lines that undo it."""

import asyncio
import re
import time
from dataclasses import dataclass, replace

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.config_changes import ChangeSearch, ConfigChange, Search, Undo, is_central
from wansleuth.facts.fix import NoCommands
from wansleuth.facts.prediction import Prediction
from wansleuth.investigation.complaints import Complaint, complaint_of
from wansleuth.investigation.investigator import Investigator
from wansleuth.investigation.policy_copies import central_text
from wansleuth.investigation.predictor import READ_SECONDS, Predictor
from wansleuth.investigation.router_reads import ReadLimits, or_error
from wansleuth.investigation.undoing import changed_router, undo_of
from wansleuth.network.config_change import Version
from wansleuth.network.history import Window
from wansleuth.network.inventory import network
from wansleuth.network.overlay import Change
from wansleuth.network.policy import is_named
from wansleuth.policy.edit import NoFix, Problem
from wansleuth.policy.fabric import Fabric
from wansleuth.policy.fates import Block
from wansleuth.policy.fix import FailingTraffic, located
from wansleuth.policy.matching import TooManyParts
from wansleuth.policy.routers import Router
from wansleuth.policy.versions import Trial, drops_by_the_same_rule, first_failing, trial
from wansleuth.vmanage import config_history, logs, policies
from wansleuth.vmanage.config_diff import changed_blocks
from wansleuth.vmanage.config_tree import config_tree
from wansleuth.vmanage.errors import ManagerError

_DAY = 86400
# The audit log's clock and ours may differ by this much.
_SLACK_SECONDS = 5
_MOST_FAILURES = 2
_RUNNING = "running"
_WITHOUT_A_DROP: dict[Problem, Search] = {"no_fault": "no_fault", "not_a_policy": "not_by_config", "unread": "unread"}


@dataclass(frozen=True)
class _Fault:
    """The failing traffic on today's snapshot. Its culprit is the drop as the config has it."""

    fabric: Fabric
    failing: FailingTraffic

    @property
    def router(self) -> Router:
        return self.fabric.routers[self.failing.culprit.system_ip]

    @property
    def central(self) -> bool:
        return is_central(self.failing.culprit)

    @property
    def text(self) -> str:
        return (central_text(self.router) or "") if self.central else self.router.source.text

    def trial_on(self, text: str) -> Trial:
        return trial(self._fabric_with(text), self.failing)

    def is_the_same_rule_in(self, text: str) -> bool:
        return drops_by_the_same_rule(self._fabric_with(text), self.failing)

    def _fabric_with(self, text: str) -> Fabric:
        router = changed_router(self.router, text, central=self.central)
        return self.fabric.with_routers({router.edge.system_ip: router})


class ChangeFinder:
    def __init__(self, investigator: Investigator, predictor: Predictor) -> None:
        self._manager, self._predictor = investigator.manager, predictor

    async def search(self, diagnosed: Diagnosis | Prediction, *, max_age: float = 0) -> ChangeSearch:
        """Reads of `max_age` seconds ago will do. Raises ManagerError only if there is no inventory."""
        complaint = complaint_of(diagnosed)
        if isinstance(complaint, NoCommands):
            return ChangeSearch(_WITHOUT_A_DROP.get(complaint.problem, "not_now"), complaint.device)
        fault = await self._fault(complaint, max_age)
        if isinstance(fault, NoFix):
            outcome = _WITHOUT_A_DROP.get(fault.problem, "not_now")
            return ChangeSearch(outcome, complaint.culprit.device, detail=fault.detail)
        search = ChangeSearch("found", fault.router.edge.name, fault.failing.culprit, read_at=time.time())
        search = replace(search, scope=complaint.scope)
        try:
            return await (self._in_copies(fault, search) if fault.central else self._in_versions(fault, search))
        except ManagerError as error:
            return replace(search, outcome="unread", detail=str(error))

    async def undo(self, diagnosed: Diagnosis | Prediction, search: ChangeSearch) -> Undo | None:
        """None unless the search was for this very drop, and taking its change back ends it."""
        complaint = complaint_of(diagnosed)
        if isinstance(complaint, NoCommands) or search.outcome != "found" or search.culprit is None:
            return None
        fault = await self._fault(complaint)
        if isinstance(fault, NoFix) or _rule_of(fault.failing.culprit) != _rule_of(search.culprit):
            return None
        before, after = [await or_error(self._text(fault, id)) for id in search.texts]
        if isinstance(before, ManagerError) or isinstance(after, ManagerError):
            return None
        return await asyncio.to_thread(undo_of, fault.fabric, fault.failing, before, after, fault.text)

    async def _fault(self, complaint: Complaint, max_age: float = 0) -> _Fault | NoFix:
        def locate(fabric: Fabric) -> FailingTraffic | NoFix:
            try:
                failing = complaint.failing(fabric)
                failing = replace(failing, culprit=located(fabric, failing)[0].block)
            except (NoFix, TooManyParts) as error:
                return error if isinstance(error, NoFix) else NoFix("too_wide")
            if failing.culprit.kind == "no_route":
                # A route that a static one hides would be back without it.
                fabric.needs.unrouted.add(failing.culprit.system_ip)
            return failing

        limits = ReadLimits.of(max_age, READ_SECONDS)
        found, fabric = await self._predictor.settled(complaint.scope, limits, locate, complaint.culprit.system_ip)
        return found if isinstance(found, NoFix) else _Fault(fabric, found)

    async def _text(self, fault: _Fault, id: str) -> str:
        """Without its secrets. Raises ManagerError."""
        if id == _RUNNING:
            return fault.text
        if not fault.central:
            raw = await config_history.version_text(self._manager, Version(id, fault.router.edge.system_ip, 0))
            return (await policies.parsed(raw))[0].text
        if (text := await self._predictor.copies.text(id)) is None:
            raise ManagerError("missing", "that copy is past retention")
        return text

    async def _halve(self, fault: _Fault, search: ChangeSearch, ids: list[str]) -> tuple[ChangeSearch, int]:
        """With the place of the first version that fails. The texts of those that were tried are not read again."""
        texts = {_RUNNING: fault.text}
        failures: list[ManagerError] = []

        async def try_version(place: int) -> Trial:
            text = await or_error(self._text(fault, ids[place]))
            if isinstance(text, ManagerError):
                failures.append(text)
                if text.temporary or len(failures) > _MOST_FAILURES:
                    raise text
                return "unknown"
            texts[ids[place]] = text
            return await asyncio.to_thread(fault.trial_on, text)

        boundary = await first_failing(len(ids), try_version)
        search = replace(
            search, versions=len(ids), tried=boundary.tried, later=max(len(ids) - boundary.first_fail - 1, 0)
        )
        if boundary.last_pass is None and failures:
            raise failures[0]
        if boundary.last_pass is None:
            return replace(search, outcome="none_passes" if len(ids) > 1 else "no_earlier"), 0
        if boundary.first_fail - boundary.last_pass > 1:
            return replace(search, outcome="unclear"), 0
        pair = ids[boundary.last_pass], [*ids, _RUNNING][boundary.first_fail]
        blocks = changed_blocks(*(config_tree(texts[id]) for id in pair))
        same = await asyncio.to_thread(fault.is_the_same_rule_in, texts[pair[1]])
        found = replace(search, change=ConfigChange(search.device, blocks), texts=pair, another_since=not same)
        return found, boundary.first_fail

    async def _in_versions(self, fault: _Fault, search: ChangeSearch) -> ChangeSearch:
        edge = fault.router.edge
        versions = (await config_history.versions(self._manager, edge))[::-1]
        search, place = await self._halve(fault, search, [version.id for version in versions])
        if search.change is None:
            return search
        if place == len(versions):
            return replace(search, change=replace(search.change, since=versions[-1].at))
        user = await or_error(config_history.author(self._manager, edge, versions[place]))
        change = replace(search.change, at=versions[place].at, user=None if isinstance(user, ManagerError) else user)
        return replace(search, change=change)

    async def _in_copies(self, fault: _Fault, search: ChangeSearch) -> ChangeSearch:
        copies = await self._predictor.copies.of(fault.router.edge.system_ip)
        search, place = await self._halve(fault, search, [copy.digest for copy in copies])
        now, policy = time.time(), fault.failing.culprit.policy or ""
        if search.change is None:
            entries = await self._logged(Window(now - _DAY, now))
            about_policy = [one for one in entries if "polic" in one.message.lower() and not network(one.device or "")]
            logged = _naming(entries, policy) or about_policy
            outcome: Search = "unclear" if search.outcome == "unclear" else "no_copy"
            return replace(search, outcome=outcome, logged=next(iter(logged), None))
        since, until = copies[place - 1].last_seen, copies[place].first_seen if place < len(copies) else now
        logged = _naming(await self._logged(Window(since - _SLACK_SECONDS, until + _SLACK_SECONDS)), policy)
        change = replace(search.change, since=since)
        if len({entry.user for entry in logged}) == 1:
            change = replace(change, at=logged[0].at, user=logged[0].user or None)
        return replace(search, change=change)

    async def _logged(self, window: Window) -> list[Change]:
        """Newest first."""
        found = await or_error(logs.changes(self._manager, window))
        return [] if isinstance(found, ManagerError) else [one for one in found.rows if window.overlaps(one.at, one.at)]


def _naming(entries: list[Change], policy: str) -> list[Change]:
    return [one for one in entries if any(is_named(policy, word) for word in re.findall(r"[\w-]+", one.message))]


def _rule_of(block: Block) -> tuple[str | None, ...]:
    return block.kind, block.policy, None if is_central(block) else block.system_ip

"""Looks out for what notifications wait on, at a cost that does not grow with their number.

One read of the routers' health, and now and then the fabric's status, tell at which sites something has changed. Only
those get a close look, and beside them one other in turn, for what neither read shows.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from wansleuth.facts.fact import Fact
from wansleuth.facts.prediction import Prediction
from wansleuth.facts.status import SiteStatus
from wansleuth.investigation.predictor import Predictor
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.network.schedule import Schedule
from wansleuth.network.trace import Scope
from wansleuth.report.reply import Reply
from wansleuth.service.presence import Replica, SoleProcess
from wansleuth.service.schedules.messages import news
from wansleuth.status.awaited import course_of, show_in_signs, signs_of, troubles_of
from wansleuth.store.schedules import ScheduleStore
from wansleuth.toolkit.context import Services
from wansleuth.vmanage.errors import ManagerError

log = logging.getLogger(__name__)

ROUNDS_A_MINUTE = 2
_FABRIC_MINUTES = 5
_MOST_LOOKS_A_ROUND = 25
_LOOKS_AT_ONCE = 5

# A site, with the traffic whose block is awaited there, if any.
Subject = tuple[str, Scope | None]


@dataclass
class _Watched:
    """What is known of a subject since this process began to look. `gone_since` is by notification."""

    signs: str
    looked_at: float
    in_fabric: frozenset[tuple[str, str]] | None = None
    changed: bool = False
    is_an_outage: bool = False
    gone_since: dict[str, float] = field(default_factory=dict)


class Notifier:
    def __init__(
        self,
        services: Services,
        store: ScheduleStore,
        presence: SoleProcess | Replica,
        tell: Callable[[Schedule, Reply], Awaitable[None]],
    ) -> None:
        self._services, self._store, self._presence, self._tell = services, store, presence, tell
        self._surveyor, self._minute = services.shared(Surveyor), services.investigator.pace.minute
        self._watched: dict[Subject, _Watched] = {}
        self._rounds = 0

    async def hold(self) -> None:
        """Returns at once if another replica is looking out. Otherwise it does so until it is cancelled."""
        async with self._presence.holding("notifier") as held:
            while held:
                try:
                    await self.look()
                except ManagerError as error:
                    log.warning("Could not look at what notifications wait on: %s", error)
                    for watched in self._watched.values():
                        watched.changed, watched.gone_since = watched.changed or bool(watched.gone_since), {}
                await asyncio.sleep(self._minute / ROUNDS_A_MINUTE)

    async def look(self) -> None:
        waiting: dict[Subject, list[Schedule]] = defaultdict(list)
        for one in await self._store.all("notify"):
            waiting[one.site, one.awaited.scope].append(one)
        self._watched = {
            subject: self._watched.get(subject) or _Watched(first.awaited.signs, first.created_at)
            for subject, (first, *_) in waiting.items()
        }
        if not waiting:
            return
        self._rounds += 1
        await self._note_health(waiting)
        if self._rounds % (_FABRIC_MINUTES * ROUNDS_A_MINUTE) == 0:
            await self._note_fabric()
        subjects = self._needing_a_look()
        for start in range(0, len(subjects), _LOOKS_AT_ONCE):
            looks = (self._look_at(one, waiting[one]) for one in subjects[start:][:_LOOKS_AT_ONCE])
            # One site that cannot be read must not keep the others from their turn.
            for failure in filter(None, await asyncio.gather(*looks, return_exceptions=True)):
                log.warning("Could not look at what a notification waits on", exc_info=failure)

    async def _note_health(self, waiting: Mapping[Subject, list[Schedule]]) -> None:
        reads, inventory = self._surveyor.reads(), await self._services.investigator.locator.inventory()
        routers = await self._surveyor.records.routers(reads, inventory, None)
        reads.require_an_answer()
        if not routers.health:
            return
        for (site, scope), watched in self._watched.items():
            troubles = [trouble for one in waiting[site, scope] for trouble in one.awaited.troubles]
            watched.is_an_outage, signs = show_in_signs(troubles, routers, site), signs_of(routers, site)
            watched.changed, watched.signs = watched.changed or signs != watched.signs, signs

    async def _note_fabric(self) -> None:
        troubles: dict[str | None, set[tuple[str, str]]] = defaultdict(set)
        for problem in await self._surveyor.fabric_problems():
            troubles[problem.site] |= {(one.kind, one.where) for one in troubles_of([problem])}
        for (site, scope), watched in self._watched.items():
            now, before = frozenset(troubles[site]), watched.in_fabric
            differs = not (now or scope) if before is None else now != before
            watched.changed, watched.in_fabric = watched.changed or differs, now

    def _needing_a_look(self) -> list[Subject]:
        def is_urgent(watched: _Watched) -> bool:
            return watched.changed or any(time.time() - at >= self._minute for at in watched.gone_since.values())

        in_turn = sorted(self._watched, key=lambda subject: self._watched[subject].looked_at)
        subjects = [subject for subject in in_turn if is_urgent(self._watched[subject])][:_MOST_LOOKS_A_ROUND]
        if self._rounds % ROUNDS_A_MINUTE == 0:
            # A block shows in no other read, so blocks have a turn of their own.
            subjects += [subject for subject in in_turn if subject[1]][:1]
            subjects += [subject for subject in in_turn if not subject[1] and self._has_its_turn(subject)][:1]
        return list(dict.fromkeys(subjects))

    def _has_its_turn(self, subject: Subject) -> bool:
        """The end of an outage shows in the routers' health, so its routers need not be asked every minute."""
        return not self._watched[subject].is_an_outage or self._rounds % (_FABRIC_MINUTES * ROUNDS_A_MINUTE) == 0

    async def _look_at(self, subject: Subject, notifications: list[Schedule]) -> None:
        (site, scope), watched = subject, self._watched[subject]
        watched.looked_at, gone_since, watched.gone_since = time.time(), watched.gone_since, {}
        # If the look fails, it is made again in the next round.
        watched.changed = True
        status = await self._surveyor.site(site)
        prediction = await self._services.shared(Predictor).predict(scope, fresh=True) if scope else None
        watched.changed = False
        for notification in notifications:
            phrase, found = _finding(notification, status, prediction)
            if phrase is None:
                continue
            since = watched.gone_since[notification.id] = gone_since.get(notification.id, watched.looked_at)
            if phrase == "worse" or watched.looked_at - since >= self._minute:
                words = self._services.words(notification.language)
                await self._tell(notification, news(notification, phrase, found, words))


def _finding(notification: Schedule, status: SiteStatus, prediction: Prediction | None) -> tuple[str | None, Fact]:
    """What has become of the trouble, if anything, and the fact that shows it."""
    course = course_of(notification.awaited, status.troubles, status.unread, all_listed=not status.more)
    if course == "worse":
        return "worse", status
    if prediction:
        return "unblocked" if _is_unblocked(prediction, notification.awaited.culprit) else None, prediction
    if course == "gone":
        return "partly" if status.troubles else "gone", status
    return None, status


def _is_unblocked(prediction: Prediction, culprit: str) -> bool:
    """A doubt about another router is told with the news. One about the router that blocked may hide the block."""
    verdict = prediction.verdict
    return not (verdict.blocks or verdict.possible or any(doubt.device in ("", culprit) for doubt in verdict.doubts))

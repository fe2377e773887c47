"""A watch: short traces, one after another, that stay quiet until one shows a fault."""

import logging
import time
from dataclasses import dataclass, field, replace

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.trace import Order
from wansleuth.investigation.investigator import trace_name
from wansleuth.investigation.slots import CannotTrace
from wansleuth.network.schedule import Address
from wansleuth.network.slot import Claim
from wansleuth.plain import dump, load
from wansleuth.report.answer import headline
from wansleuth.report.claims import scope_text
from wansleuth.report.facts.wording import worded
from wansleuth.report.path import route_map
from wansleuth.report.reply import Line, Reply
from wansleuth.report.wording import Words
from wansleuth.service.durable import Durable, Json
from wansleuth.service.posting import Poster, Posting, short
from wansleuth.store.notes import Notes
from wansleuth.toolkit.context import Services
from wansleuth.toolkit.diagnoses import trace_result
from wansleuth.toolkit.failures import failure_text
from wansleuth.toolkit.runbooks import RunbookSearch
from wansleuth.vmanage.errors import ManagerError

log = logging.getLogger(__name__)

_MOST_REPORTS = 3
_FAILED_ROUND_MINUTES = 0.25


@dataclass(frozen=True)
class Watch:
    address: Address
    email: str
    order: Order
    language: str
    began: float


@dataclass(frozen=True)
class _Tally:
    """`verdicts` has each round's, by its number; `seen` has each distinct fault's headline, by its culprits."""

    watch: Watch
    verdicts: dict[int, str] = field(default_factory=dict)
    seen: dict[str, str] = field(default_factory=dict)
    until: float = 0


class Watches:
    """A conversation has one watch at a time."""

    def __init__(self, services: Services, durable: Durable, poster: Poster, notes: Notes) -> None:
        self._services, self._durable, self._poster, self._notes = services, durable, poster, notes
        durable.define("watch", self._run)

    async def start(self, label: str, watch: Watch) -> None:
        """Steps of the turn's workflow."""
        room, conversation, *_ = label.split("-")
        earlier = await self._durable.step(self._durable.unfinished, f"watch-{room}-{conversation}-", name="find_watch")
        await self._durable.cancel(earlier)
        if replaced := await self._durable.step(self._open_tally, watch, name="open_tally"):
            await self._poster.deliver(watch.address, Posting(load(Reply, replaced)))
        await self._durable.enqueue("watch", f"watch-{label}", label, dump(watch))

    async def _open_tally(self, watch: Watch) -> Json | None:
        """Returns the summary of the watch that this one replaces."""
        replaced = await self.end(short(watch.address.conversation), "watch.replaced")
        await self._notes.put(_key(watch), dump(_Tally(watch)))
        await self._notes.put(f"watched:{watch.address.conversation}", None)
        return dump(replaced) if replaced else None

    async def end(self, conversation_label: str, title: str) -> Reply | None:
        saved = await self._notes.get(f"watch:{conversation_label}")
        await self._notes.put(f"watch:{conversation_label}", None)
        return saved and _summary(load(_Tally, saved), title, self._services)

    async def _run(self, given: Json) -> None:
        watch, number = load(Watch, given), 0
        tally = _Tally(watch)
        while done := await self._durable.step(self._round, tally, number, name="round"):
            tally, number = load(_Tally, done["tally"]), number + 1
            if done["posting"]:
                await self._poster.deliver(watch.address, load(Posting, done["posting"]))
            await self._durable.sleep(done["rest"])
        await self._poster.deliver(watch.address, Posting(_summary(tally, "watch.summary", self._services)))
        await self._durable.step(self._notes.put, _key(watch), None, name="close_tally")

    async def _round(self, tally: _Tally, number: int) -> Json | None:
        """None when the time is up."""
        watch, investigator, began = tally.watch, self._services.investigator, time.time()
        pace, conversation = investigator.pace, watch.address.conversation
        left = watch.began + (watch.order.minutes or 0) * pace.minute - began
        if left < 5 * pace.poll:
            return None
        name, seconds = trace_name(f"{conversation} {watch.began} {number}"), min(left, pace.capture)
        claim = Claim(name, watch.order.scope, seconds, watch.email, conversation, fresh=True, patience=seconds)
        verdict, seen, posting, words = "failed", dict(tally.seen), None, self._services.words(watch.language)
        try:
            diagnosis = await investigator.investigate(claim, patient=True, wait_for_late=False)
        except (ManagerError, CannotTrace) as error:
            log.warning("A round of the watch could not run: %s", error)
            seconds = min(seconds, _FAILED_ROUND_MINUTES * pace.minute)
            # Silence means that all is well, so a watch that cannot see must say so.
            if "failed" not in tally.verdicts.values():
                posting = dump(Posting(Reply(words("watch.blind", claim=failure_text(error, words)))))
        else:
            verdict = diagnosis.verdict
            if any(gap.what == "yielded" for gap in diagnosis.gaps):
                # The next round joins the queue for a slot at once.
                seconds = 0
            if diagnosis.causes and _culprits(diagnosis) not in seen and len(seen) < _MOST_REPORTS:
                seen[_culprits(diagnosis)] = f"{words.time(diagnosis.read_at)}: {headline(diagnosis, words)}"
                posting = dump(unprompted(diagnosis, "watch.seen", self._services, words))
            # A fault that comes and goes stays the news, and is news only once.
            if posting or (verdict == "healthy" and not seen):
                await self._notes.put(f"news:{conversation}", dump(diagnosis))
        after = dump(_Tally(watch, tally.verdicts | {number: verdict}, seen, time.time()))
        if await self._notes.change(_key(watch), lambda open: open and after):
            await self._notes.put(f"watched:{conversation}", after)
        # A fault that lasts ends each trace early, and must not start the next one early too.
        return {"tally": after, "posting": posting, "rest": max(0, began + seconds - time.time())}


def watch_keys(conversation: str) -> tuple[str, str]:
    """The notes of a conversation's running watch, and of its latest whether or not that is over."""
    return f"watch:{short(conversation)}", f"watched:{conversation}"


def account(watched: Json | None, services: Services) -> list[Line]:
    """What a watch has seen."""
    if not watched:
        return []
    tally = load(_Tally, watched)
    summary = _summary(tally, "watch.account", services)
    label = Words(tally.watch.language)("label.watch")
    return [Line(label, " ".join([summary.headline, *(line.text for line in summary.lines)]))]


def unprompted(diagnosis: Diagnosis, title: str, services: Services, words: Words) -> Posting:
    reply = worded(trace_result(diagnosis, RunbookSearch(services.library, words.language)), words)
    return Posting(replace(reply, headline=words(title, claim=reply.headline)), route_map(diagnosis, words))


def _key(watch: Watch) -> str:
    return f"watch:{short(watch.address.conversation)}"


def _culprits(diagnosis: Diagnosis) -> str:
    return " ".join(sorted({f"{cause.kind}@{cause.system_ip}" for cause in diagnosis.causes}))


def _summary(tally: _Tally, title: str, services: Services) -> Reply:
    words, verdicts = services.words(tally.watch.language), list(tally.verdicts.values())
    faults, clean = verdicts.count("fault") + verdicts.count("degraded"), verdicts.count("healthy")
    empty, failed = verdicts.count("inconclusive"), verdicts.count("failed")
    counts = {"rounds": len(verdicts) - failed, "faults": faults, "clean": clean, "empty": empty}
    lines = [words("watch.tally", **counts, failed=failed or None), *tally.seen.values()]
    lines += [] if faults or clean else [words("watch.nothing_seen")]
    period = {"began": words.time(tally.watch.began), "until": words.time(tally.until)}
    heading = words(title, scope=scope_text(tally.watch.order.scope, words), **period)
    return Reply(heading, tuple(Line("", line) for line in lines))

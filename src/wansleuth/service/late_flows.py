"""A flow can reach the Manager seconds after its trace has stopped. If that changes a verdict, the thread is told."""

from dataclasses import dataclass

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.network.schedule import Address
from wansleuth.plain import dump, load
from wansleuth.service.durable import Durable, Json
from wansleuth.service.posting import Poster, Posting
from wansleuth.service.watches import unprompted
from wansleuth.store.notes import Notes
from wansleuth.toolkit.context import Services


@dataclass(frozen=True)
class Told:
    address: Address
    diagnosis: Diagnosis
    language: str


class LateFlows:
    def __init__(self, services: Services, durable: Durable, poster: Poster, notes: Notes) -> None:
        self._services, self._durable, self._poster, self._notes = services, durable, poster, notes
        durable.define("late_flows", self._run)

    async def follow(self, label: str, told: Told) -> None:
        """A step of the turn's workflow. The conversation goes on meanwhile."""
        await self._durable.start("late_flows", f"late-{label}", dump(told))

    async def _run(self, given: Json) -> None:
        told = load(Told, given)
        if posting := await self._durable.step(self._read_again, told, name="read_again"):
            await self._poster.deliver(told.address, load(Posting, posting))

    async def _read_again(self, told: Told) -> Json | None:
        diagnosis = await self._services.investigator.late_verdict(told.diagnosis)
        if diagnosis is None:
            return None
        await self._notes.put(f"news:{told.address.conversation}", dump(diagnosis))
        return dump(unprompted(diagnosis, "turn.late", self._services, self._services.words(told.language)))

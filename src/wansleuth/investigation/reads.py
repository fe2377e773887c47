"""The reads behind one answer. Each is optional: whatever fails, takes too long or is not understood becomes a gap."""

from collections.abc import Awaitable, Collection, Iterable, Iterator
from typing import TypeVar

from wansleuth.status.problem import Gap, Read, Reason
from wansleuth.vmanage.errors import ManagerError, before
from wansleuth.vmanage.listing import Doubt, Listing

T = TypeVar("T")

_REASONS: dict[str, Reason] = {"missing": "missing", "forbidden": "forbidden", "too_large": "truncated"}
_MOST_GAPS = 8


class Reads:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._gaps: list[Gap] = []
        self._errors: list[ManagerError] = []
        self._answered = False

    @property
    def gaps(self) -> tuple[Gap, ...]:
        def order(gap: Gap) -> tuple[object, ...]:
            return gap.reason in ("partial", "unconfirmed"), gap.read, gap.subject, gap.reason, gap.detail

        return tuple(sorted(set(self._gaps), key=order)[:_MOST_GAPS])

    def apart(self) -> "Reads":
        """For reads whose gaps matter only at times. Whoever finds that they do can `note` them."""
        return Reads(self.seconds)

    def note(self, gaps: Iterable[Gap]) -> None:
        self._gaps += gaps

    async def get(self, name: Read | None, read: Awaitable[T], subject: str = "", *, needed: bool = False) -> T | None:
        """With no `name` a failure is no gap. An empty result is one only where rows are `needed`."""
        reason: Reason
        try:
            found = await before(self.seconds, read)
        except ManagerError as error:
            self._errors.append(error)
            reason = "slow" if error.slow else _REASONS.get(error.trouble, "failed")
        else:
            self._answered = True
            if found or not needed:
                return found
            reason = "empty"
        if name:
            self._gaps.append(Gap(name, reason, subject))
        return None

    async def rows(
        self,
        name: Read,
        read: Awaitable[Listing[T]],
        subject: str = "",
        *,
        needed: bool = False,
        about: Collection[str] | None = None,
    ) -> list[T]:
        """Where the answer is `about` some routers only, what is not understood in other routers' rows is no gap."""
        found = await self.get(name, read, subject)
        return [] if found is None else self.checked(name, found, subject, needed=needed, about=about)

    def checked(
        self,
        name: Read,
        found: Listing[T],
        subject: str = "",
        *,
        needed: bool = False,
        about: Collection[str] | None = None,
    ) -> list[T]:
        """The rows of a read that was answered, with a gap for whatever they lack."""
        doubts = (one for one in found.doubts if about is None or not one.device or one.device in about)
        self.note(_gaps_of(name, subject, doubts))
        if not found.complete:
            self._gaps.append(Gap(name, "truncated", subject))
        elif needed and not found.rows:
            self._gaps.append(Gap(name, "empty", subject))
        return found.rows

    def require_an_answer(self) -> None:
        """Raises the Manager's error where it gave nothing at all, since that error says what to do."""
        away = [error for error in self._errors if not (error.unsupported or error.slow)]
        if away and not self._answered:
            raise away[0]

    def require_any_answer(self) -> None:
        """For a state that would else be told from the inventory alone, which may be old. Any failure counts."""
        self.require_an_answer()
        if self._errors and not self._answered:
            raise self._errors[0]


def _gaps_of(name: Read, subject: str, doubts: Iterable[Doubt]) -> Iterator[Gap]:
    for doubt in (doubt for doubt in doubts if doubt.needed):
        if doubt.word:
            yield Gap(name, "new_word", subject, detail=f"{doubt.field} = {doubt.word}")
        else:
            yield Gap(name, "no_field", subject, detail=doubt.field)


def some(names: Iterable[str], most: int = 3) -> str:
    """The first few, and how many more there are."""
    listed = list(names)
    return ", ".join(listed[:most]) + (f" +{len(listed) - most}" if len(listed) > most else "")

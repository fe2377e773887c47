"""What waits for a person's yes."""

from dataclasses import dataclass, field
from typing import Any

from wansleuth.facts.fact import Fact
from wansleuth.facts.trace import Order, ordered


@dataclass(frozen=True)
class HeldCall:
    """A call that is to run again as it was. `phrase` is its question's key in the words, filled with `details`."""

    tool: str
    phrase: str
    arguments: dict[str, Any] = field(default_factory=dict)
    details: dict[str, str | int] = field(default_factory=dict)


@dataclass(frozen=True)
class Approval:
    """What a yes would run, the `further` calls with it, and the `question` that showed them."""

    order: Order | HeldCall
    question: str
    token: str
    expires: float
    further: tuple[HeldCall, ...] = ()


@dataclass(frozen=True)
class ApprovalNeeded(Fact):
    KIND, SOURCE = "approval", "wansleuth"

    order: Order | HeldCall
    token: str
    expires: float
    minutes_to_answer: int
    further: tuple[HeldCall, ...] = ()

    def values(self) -> dict[str, Any]:
        order = self.order
        return ordered(order) if isinstance(order, Order) else {"tool": order.tool, "arguments": order.arguments}

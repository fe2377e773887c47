"""A router's stored versions, and how one config differs from another."""

from dataclasses import dataclass
from typing import Literal

# In the order in which they are shown. `hidden` lines are named by their keyword alone, and so is `noise`.
Topic = Literal["policy", "routing", "interface", "hidden", "noise"]
TOPICS: tuple[Topic, ...] = ("policy", "routing", "interface", "hidden", "noise")


@dataclass(frozen=True, slots=True)
class Version:
    id: str
    system_ip: str
    at: float


@dataclass(frozen=True, slots=True)
class ChangedLine:
    """`text` is indented as under its block. A line with no sign is unchanged, and holds some that changed."""

    sign: Literal["+", "-", " "]
    text: str


@dataclass(frozen=True, slots=True)
class ChangedBlock:
    """`title` is empty for lines at the top level. `left_out` counts further changed lines."""

    topic: Topic
    title: str
    lines: tuple[ChangedLine, ...]
    left_out: int = 0


def lines_with(sign: str, blocks: tuple[ChangedBlock, ...]) -> list[str]:
    """Noise is left out."""
    shown = (block for block in blocks if block.topic != "noise")
    return [line.text.strip() for block in shown for line in block.lines if line.sign == sign]

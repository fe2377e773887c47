"""What a picture of sites against services shows."""

from dataclasses import dataclass
from typing import Literal

Mark = Literal["allowed", "blocked", "unknown", "none"]


@dataclass(frozen=True)
class Grid:
    """A row stands for all the sites that fare alike. `legend` has the word for each mark."""

    title: str
    subtitle: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[Mark, ...]], ...]
    legend: tuple[tuple[Mark, str], ...]

"""One line of `wansleuth doctor`'s report."""

from dataclasses import dataclass
from typing import Literal

State = Literal["ok", "warning", "FAILED", "skipped"]


@dataclass(frozen=True)
class Check:
    """Unless all is well, `text` ends with what to do."""

    state: State
    subject: str
    text: str

"""What the bot says, before it takes the form of Markdown, a card or terminal text.

Every string here is plain text that may come from a user, a device or a model. Renderers keep it text.
"""

from dataclasses import dataclass
from typing import Literal

Tone = Literal["fault", "degraded", "healthy", "inconclusive"]
Action = Literal["details", "recheck", "fix", "write_up", "approve", "refuse", "command"]

MARKS: dict[Tone, str] = {"fault": "🔴", "degraded": "🟠", "healthy": "🟢", "inconclusive": "⚪"}


@dataclass(frozen=True, slots=True)
class Line:
    """A labelled fact, or with an empty label a plain line. `code` marks a command to copy."""

    label: str
    text: str
    code: bool = False


@dataclass(frozen=True, slots=True)
class Button:
    """With the action `command`, the token is a command, and a press is the same as typing it."""

    title: str
    action: Action
    token: str = ""


@dataclass(frozen=True, slots=True)
class Reply:
    """A headline, led by its tone's mark when it has one, then lines and a quiet footer.

    A `preface` stands above them all, and says how the message was read.
    """

    headline: str
    lines: tuple[Line, ...] = ()
    tone: Tone | None = None
    footer: str = ""
    buttons: tuple[Button, ...] = ()
    preface: str = ""

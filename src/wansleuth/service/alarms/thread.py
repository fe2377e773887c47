"""What has been posted in an alarm's thread, and how soon a change is worth telling."""

from dataclasses import dataclass

# Webex allows ten edits of a message.
MOST_EDITS = 10
# A new thread waits this long for other sites' alarms, which would make it part of an outage.
GATHER_SECONDS = 0.8
_QUIET_SECONDS = 2
_STALE_SECONDS = 20
_POSTS_AT_FULL_PACE = 8
_MOST_SLOWING = 128


@dataclass
class Thread:
    """`live` is the message that holds the present state, and `edits` counts the edits of that one.

    `changed_at` is the time of the last change, and `stale_since` of the first one that is not told yet.
    `number` names the next post, and `sending` says that an attempt at it may have arrived.
    """

    root: str | None = None
    live: str | None = None
    edits: int = 0
    posts: int = 0
    changed_at: float = 0
    stale_since: float = 0
    number: int = 0
    sending: bool = False

    @property
    def slowing(self) -> int:
        """A thread that never settles is updated ever less often, or it would fill the room."""
        return min(1 << max(0, self.posts - _POSTS_AT_FULL_PACE), _MOST_SLOWING)

    @property
    def longest_delay(self) -> float:
        return _STALE_SECONDS * self.slowing

    @property
    def settled_at(self) -> float:
        """When the state will have stood still for long enough."""
        return self.changed_at + _QUIET_SECONDS * self.slowing

    @property
    def update_at(self) -> float:
        return min(self.settled_at, self.stale_since + self.longest_delay)

    def change(self, now: float) -> None:
        self.changed_at, self.stale_since = now, self.stale_since or now

    def posted(self, id: str) -> None:
        """The message holds the present state, or is the thread's first."""
        self.root, self.live, self.edits, self.posts = self.root or id, id, 0, self.posts + 1

"""How often sites begin to alarm on an ordinary day, and so how many at once are more than chance."""

import math
from dataclasses import dataclass, field

FEWEST_SITES = 5
# Until it is measured, each site is taken to alarm once a day. That guess weighs as much as an hour of measuring.
_GUESSED_PER_SITE = 1 / 86400
_GUESS_SECONDS = 3600
_MEMORY_SECONDS = 6 * 3600
# A longer silence may be the service's own.
_LONGEST_GAP = 3600
# For one window of time. With windows of two minutes, chance makes an outage about once in some years.
_CHANCE = 1e-7


@dataclass
class UsualRate:
    """`count` sites began to alarm in `seconds`. Both fade with time. `from_bursts` has when some lately counted."""

    fabric_sites: int = 0
    count: float = 0
    seconds: float = 0
    last_at: float = 0
    from_bursts: list[float] = field(default_factory=list)

    def learn(self, at: float) -> None:
        gap = min(max(at - self.last_at, 0), _LONGEST_GAP) if self.last_at else 0
        fading = math.exp(-gap / _MEMORY_SECONDS)
        self.count, self.seconds = self.count * fading + 1, self.seconds * fading + gap
        self.last_at = max(self.last_at, at)

    def learn_from_burst(self, sites: int, at: float, window: float) -> None:
        """A fabric whose every hour is like this must come to count as usual, but one real outage must not."""
        self.from_bursts = [earlier for earlier in self.from_bursts if at - earlier < window]
        for _ in range(min(sites, self.unusual_count(window) - len(self.from_bursts))):
            self.from_bursts.append(at)
            self.learn(at)

    def unusual_count(self, window: float) -> int:
        """The fewest sites within that many seconds that chance does not explain, by Poisson's distribution."""
        guessed = self.fabric_sites * _GUESSED_PER_SITE * _GUESS_SECONDS
        expected = window * (self.count + guessed) / (self.seconds + _GUESS_SECONDS)
        count, chance_of_fewer = 0, 0.0
        while expected and 1 - chance_of_fewer > _CHANCE:
            chance_of_fewer += math.exp(count * math.log(expected) - expected - math.lgamma(count + 1))
            count += 1
        return max(count, FEWEST_SITES)

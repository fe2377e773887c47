"""Ignorance never helps: with a line that is not understood, or a read that fails, an outcome stays or is unknown."""

import copy
from collections import Counter
from random import Random

from tests.policy import fabrics, rig

# A policy names a NAT pool that the router lacks.
ONCE_WRONG = (1309,)
UNKNOWN_LINES = ("scramble 7", "ip scramble all", "7 scramble")
READS = (
    *("config", "ipRoutes", "omp", "policy/vsmart", "policy/definition", "list/site", "list/vpn", "list/dataprefix"),
    *("vedges", "policy-group", "application-priority", "traffic-policy", "data-prefix", "lan/vpn", "topology-group"),
)


class WithAnUnknownLine(rig.DirectSession):
    """One reply gets a line or an entry that no parser knows, at a random place."""

    def __init__(self, scenario, path, dice):
        super().__init__(scenario)
        self._path, self._seed = path, dice.random()

    def altered(self, path, reply):
        if path != self._path:
            return reply
        dice = Random(self._seed)
        if "config" in reply:
            return {"config": _with_a_line(reply["config"], dice)}
        reply = copy.deepcopy(reply)
        dice.choice(list(_lists_in(reply))).append(dice.choice(({"field": "scramble"}, {"type": "scramble"})))
        return reply


def _with_a_line(config, dice):
    """It goes inside the block of the line before it, so that it takes no other line's children."""
    lines = config.splitlines()
    place = dice.choice([place for place, line in enumerate(lines[:-1]) if line.strip() not in ("!", "exit")])
    depth = max(len(line) - len(line.lstrip()) for line in lines[place : place + 2])
    return "\n".join([*lines[: place + 1], " " * depth + dice.choice(UNKNOWN_LINES), *lines[place + 1 :]])


def _lists_in(value):
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _lists_in(item)


async def outcomes(seeds, tries):
    """For each seed and try: the outcome with all understood, the outcome in ignorance, and what would reproduce it."""
    for seed in seeds:
        scenario, dice = fabrics.random_fabric(seed, features=True), Random(seed)
        scope = rig.scope_of(scenario, fabrics.random_traffic(dice, features=True))
        session = rig.DirectSession(scenario)
        whole = await rig.predictor_of(scenario, session).predict(scope)
        texts = sorted(
            {path for path in session.calls if any(word in path for word in ("running", "definition", "traffic-p"))}
        )
        for attempt in range(tries):
            if attempt % 2:
                other = rig.DirectSession(scenario)
                other.broken = [dice.choice([read for read in READS if any(read in path for path in session.calls)])]
            else:
                other = WithAnUnknownLine(scenario, dice.choice(texts), dice)
            ignorant = await rig.predictor_of(scenario, other).predict(scope)
            yield whole, ignorant, (seed, attempt, other.broken)


async def test_an_outcome_stays_or_becomes_unknown():
    lost = Counter()
    async for whole, ignorant, case in outcomes([*range(20), *ONCE_WRONG], 8):
        assert ignorant.outcome in (whole.outcome, "unknown"), (whole, ignorant, case)
        if ignorant.outcome != whole.outcome:
            lost[whole.outcome, ignorant.verdict.doubts[0].reason == "not_understood"] += 1
    assert len(lost) == 4, lost

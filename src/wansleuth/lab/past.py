"""A fabric over time: each trouble of a scenario with its start and end, and the state of the tunnels at any moment."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

from wansleuth.lab.conditions import Episode, Router
from wansleuth.lab.fabric import Link
from wansleuth.lab.topology import Links, Topology, Tunnel

# Edges report their statistics this often.
PERIOD = 600
FAR_END_SHARE = 0.8


@dataclass(frozen=True)
class Period:
    """When an episode held. A scenario's links, unreachable edges and shapers count as episodes too."""

    episode: Episode
    link: Link
    start: float
    end: float = inf
    control_lost: bool = False


class State:
    """The tunnels at one moment. It counts them without listing them, as a full mesh may have millions."""

    def __init__(self, topology: Topology, periods: list[Period]) -> None:
        self.topology, self.periods = topology, periods
        self.links = Links(period.link for period in periods)
        self.touched = {name for link in self.links.all for name in (link.sender, link.receiver) if name}
        self.uncontrolled = {period.link.sender for period in periods if period.control_lost}
        self._episodes: dict[str, list[Episode]] = defaultdict(list)
        for period in periods:
            self._episodes[period.episode.edge].append(period.episode)
        self.dead: set[tuple[str, str]] = set()
        self._cut: dict[str, set[str]] = defaultdict(set)
        self._counts: dict[str, Counter[tuple[str, bool]]] = {}
        for link in (link for link in self.links.all if not link.up):
            if link.receiver:
                self._cut[link.sender].add(link.receiver)
                self._cut[link.receiver].add(link.sender)
            else:
                colors = topology.edges[link.sender].colors
                self.dead |= {(link.sender, color) for color in colors if link.color in (None, color)}

    def offline(self, name: str) -> bool:
        return all((name, color) in self.dead for color in self.topology.edges[name].colors)

    def touched_peers(self, name: str) -> list[str]:
        hub = self.topology.edges[name].hub
        candidates = self.touched & {hub} if hub and hub != name else self.touched
        return [peer for peer in candidates if self.topology.are_peers(name, peer)]

    def reports(self, name: str) -> bool:
        """Whether the Manager gets the edge's statistics."""
        return not self.offline(name) and name not in self.uncontrolled

    def measured(self, tunnel: Tunnel) -> Tunnel:
        """As its sender's probes have it. The two ends of a tunnel seldom agree."""
        for name, other in ((tunnel.sender, tunnel.receiver), (tunnel.receiver, tunnel.sender)):
            for episode in self._episodes.get(name, ()) if tunnel.loss else ():
                if (
                    episode.loss == tunnel.loss
                    and episode.color in (None, tunnel.color)
                    and episode.peer in (None, other)
                ):
                    own, far = (0, 1) if episode.seen_by == "peers" else (1, FAR_END_SHARE)
                    return replace(tunnel, loss=round(tunnel.loss * (own if name == tunnel.sender else far), 2))
        return tunnel

    def tunnels(self, name: str, peers: list[str] | None = None) -> Iterator[Tunnel]:
        edges = self.topology.edges
        for peer in self.topology.peers(name) if peers is None else peers:
            yield from (self.links.tunnel(name, peer, c) for c in edges[name].colors if c in edges[peer].colors)

    def sessions(self, name: str, color: str) -> tuple[int, int]:
        """How many tunnels of a circuit are up, and how many it has."""
        edges, up, total = self.topology.edges, 0, 0
        for key, group in self.topology.peer_groups(name):
            if key not in self._counts:
                self._counts[key] = Counter((c, (one, c) not in self.dead) for one in group for c in edges[one].colors)
            up += self._counts[key][color, True]
            total += self._counts[key][color, True] + self._counts[key][color, False]
        for other in self.topology.sites[edges[name].site]:
            if (
                color in edges[other].colors
                and self.topology.towards(name, other) == other
                and self._listed(name, other)
            ):
                up, total = up - ((other, color) not in self.dead), total - 1
        for peer in self._cut.get(name, ()):
            if color in edges[peer].colors and (peer, color) not in self.dead and self.topology.are_peers(name, peer):
                up -= not self.links.tunnel(name, peer, color).up
        return 0 if (name, color) in self.dead else up, total

    def _listed(self, name: str, other: str) -> bool:
        """A spoke's one peer is its hub, so its peer group does not hold the spoke itself."""
        return other != name or self.topology.edges[name].hub in (None, name)

    def loading(self, name: str, color: str) -> Episode | None:
        """The episode that sets a circuit's load."""
        episodes = (one for one in reversed(self._episodes.get(name, ())) if one.load is not None)
        return next((one for one in episodes if one.color in (None, color)), None)


class Past:
    def __init__(self, topology: Topology, now: float) -> None:
        self.began = now
        self.periods: list[Period] = []
        self._current: dict[str, Period] = {}
        self._ended: list[Period] = []
        self.use(topology, now, now - topology.scenario.trouble_minutes_ago * 60)

    def use(self, topology: Topology, now: float, new_since: float | None = None) -> None:
        """Take on a changed scenario. The trouble that it no longer has ends now, and its new trouble begins now."""
        self.topology = topology
        wanted = {
            repr((one.episode, one.link, one.control_lost)): one for one in _periods(topology, now, new_since or now)
        }
        self._ended += [replace(one, end=min(one.end, now)) for key, one in self._current.items() if key not in wanted]
        self._current = {key: self._current.get(key, one) for key, one in wanted.items()}
        self.periods = [
            one
            for one in (*self._ended, *self._current.values())
            if all(name in topology.edges for name in (one.link.sender, one.link.receiver) if name)
        ]
        self._states: dict[tuple[int, ...], State] = {}
        self._reboots: dict[str, list[float]] = defaultdict(list)
        for one in (one for one in self.periods if one.episode.reboot):
            self._reboots[one.episode.edge].append(one.end)
        self._spoken_of = {*topology.scenario.routers, *(one.episode.edge for one in self.periods)}

    def at(self, moment: float) -> State:
        """Moments with the same troubles share one object."""
        held = tuple(index for index, one in enumerate(self.periods) if one.start <= moment < one.end)
        if held not in self._states:
            self._states[held] = State(self.topology, [self.periods[index] for index in held])
        return self._states[held]

    def router(self, name: str) -> Router:
        return self.topology.scenario.router(name)

    def reboots(self, name: str) -> list[float]:
        return self._reboots.get(name, [])

    def booted_at(self, name: str) -> float:
        return max(self.reboots(name), default=self.began - self.router(name).uptime_days * 86400)

    def bandwidth_kbps(self, name: str, color: str) -> float:
        shapers = self.topology.edges[name].shapers
        rate = next((one.rate_mbps for key, one in shapers.items() if key == color), self.router(name).bandwidth_mbps)
        return rate * 1000

    def has_bandwidth(self, name: str) -> bool:
        """Most real ports have none configured. Here an edge has one only if the scenario speaks of how it fares."""
        return name in self._spoken_of and self.router(name).bandwidth_configured

    def load(self, state: State, name: str, color: str) -> float:
        """In percent."""
        episode = state.loading(name, color)
        return 0 if (name, color) in state.dead else (episode.load or 0) if episode else self.router(name).load


def _periods(topology: Topology, now: float, since: float) -> Iterator[Period]:
    scenario = topology.scenario
    for link in scenario.links.values():
        yield Period(Episode(edge=link.sender, minutes_ago=0), link, since)
    for name, edge in scenario.edges.items():
        standing = [] if edge.reachable else [Episode(edge=name, minutes_ago=0, down=True)]
        for color, shaper in edge.shapers.items():
            load = min(100, 100 * shaper.load_mbps / shaper.rate_mbps)
            standing.append(Episode(edge=name, color=color, minutes_ago=0, load=load))
        yield from (Period(episode, episode.link(), since) for episode in standing)
    for name in (name for name, router in scenario.routers.items() if router.control_failure):
        yield Period(Episode(edge=name, minutes_ago=0), Link(sender=name), since, control_lost=True)
    for episode in scenario.episodes.values():
        start = now - episode.minutes_ago * 60
        yield Period(episode, episode.link(), start, start + episode.minutes * 60 if episode.minutes else inf)

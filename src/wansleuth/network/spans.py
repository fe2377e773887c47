"""Sets of numbers as sorted, disjoint, inclusive ranges: ports, protocols, site ids and addresses."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, summarize_address_range

from wansleuth.network.inventory import Network, network

Span = tuple[int, int]
Spans = tuple[Span, ...]

# IPv6 addresses are numbered from here, so that no set confuses the two families.
FIRST_IPV6 = 1 << 128


def spans(ranges: Iterable[Span]) -> Spans:
    joined: list[Span] = []
    for low, high in sorted(ranges):
        if joined and low <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(high, joined[-1][1])
        elif low <= high:
            joined.append((low, high))
    return tuple(joined)


def only(*values: int) -> Spans:
    return spans((value, value) for value in values)


def numbers(words: Iterable[str]) -> Spans:
    """From words such as `22` and `8000-8080`. Raises ValueError for any other."""
    ranges = (word.partition("-") for word in words)
    return spans((int(low), int(high if dash else low)) for low, dash, high in ranges)


def addresses(prefixes: Iterable[str]) -> Spans:
    """Raises ValueError for what is neither an address nor a prefix."""
    return spans(map(extent, prefixes))


@lru_cache(maxsize=16384)
def extent(prefix: str) -> Span:
    if (subnet := network(prefix)) is None:
        raise ValueError(f"{prefix!r} is no prefix")
    first = int(subnet.network_address) + (FIRST_IPV6 if subnet.version == 6 else 0)
    return first, first + (1 << subnet.max_prefixlen - subnet.prefixlen) - 1


def prefixes(span: Span) -> Iterator[Network]:
    low, high = span
    if low >= FIRST_IPV6:
        return summarize_address_range(IPv6Address(low - FIRST_IPV6), IPv6Address(high - FIRST_IPV6))
    return summarize_address_range(IPv4Address(low), IPv4Address(high))


def common(one: Spans, other: Spans) -> Spans:
    """One host against a list of thousands of prefixes costs a binary search."""
    few, many = (one, other) if len(one) <= len(other) else (other, one)
    found = []
    for low, high in few:
        place = bisect_left(many, low, key=_last) if len(many) > 1 else 0
        while place < len(many) and many[place][0] <= high:
            if many[place][1] >= low:
                found.append((max(low, many[place][0]), min(high, many[place][1])))
            place += 1
    return tuple(found)


def without(whole: Spans, part: Spans) -> Spans:
    if not whole or not part:
        return whole
    lows, highs = (whole[0][0], *(high + 1 for _, high in part)), (*(low - 1 for low, _ in part), whole[-1][1])
    return common(whole, spans(zip(lows, highs, strict=True)))


def holds(ranges: Spans, number: str) -> bool:
    """Whether a site's or a VPN's id is among them."""
    return number.isdecimal() and bool(common(ranges, ((int(number), int(number)),)))


def size(ranges: Spans) -> int:
    return sum(high - low + 1 for low, high in ranges)


def _last(span: Span) -> int:
    return span[1]


PRIVATE = addresses(("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"))

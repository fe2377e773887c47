"""What people call a VPN: the words in the descriptions of its LANs, such as "guest" or "voice"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from wansleuth.network.interface import Interface

# These tell no VPN from another.
_GENERIC = frozenset({
    "lan", "vlan", "vpn", "vrf", "wifi", "wlan", "network", "net", "red", "the", "and", "for", "los", "las", "del",
    "link", "port", "interface", "switch", "trunk", "subnet", "segment", "site", "host", "side", "service", "gateway",
})  # fmt: skip
_TRANSLATIONS = {"invitado": "guest", "visitor": "guest", "visitante": "guest", "voz": "voice", "voip": "voice"}
_LONGEST_NAME = 24


def words_of(text: str) -> list[str]:
    """The telling words, in one spelling: "Guests", "GUEST_WIFI" and "invitados" all give `guest`."""
    words = (word for word in re.findall(r"[^\W\d_]{3,}", text.casefold()) if word not in _GENERIC)
    singular = (word.removesuffix("s") if len(word) > 4 else word for word in words)
    return [_TRANSLATIONS.get(word, word) for word in singular]


def vpns_called(name: str, lans: Iterable[Interface]) -> list[str]:
    wanted = set(words_of(name))
    return sorted({lan.vpn for lan in lans if wanted and wanted <= set(words_of(lan.description))}, key=int)


def names_of(lans: Iterable[Interface]) -> dict[str, str]:
    """By VPN, the description that most of its LANs have."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for lan in (lan for lan in lans if words_of(lan.description)):
        found[lan.vpn][lan.description] += 1
    names = {vpn: counts.most_common(1)[0][0] for vpn, counts in found.items()}
    return {vpn: name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…" for vpn, name in names.items()}

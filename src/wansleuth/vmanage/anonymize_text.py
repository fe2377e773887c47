"""Stand-ins for names and addresses, which keep the relations between them."""

import hmac
import html
import re
import secrets
from collections.abc import Callable
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from wansleuth.vmanage import wire
from wansleuth.vmanage.anonymize_words import INTERFACE, NUMBERED, VOCABULARY

Address = IPv4Address | IPv6Address

_LETTER = r"[^\s!-/:-@\[-`{-~]"
_IPV4 = r"\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)"
# This takes in MAC addresses and times too, which do not parse and so are replaced as names.
_IPV6 = rf"[0-9A-Fa-f]{{0,4}}(?::[0-9A-Fa-f]{{0,4}}){{2,}}(?:(?:\.\d{{1,3}}){{3}})?(?!{_LETTER})"
_ADDRESS = rf"(?P<address>{_IPV4}|{_IPV6})(?:/(?P<length>\d{{1,3}})(?![\d.]\d))?"
_WORD = re.compile(f"{_LETTER}+")
_ADDRESS_OR_WORD = re.compile(rf"{_ADDRESS}|{_LETTER}+")
_ADDRESS_OR_COMPOUND = re.compile(rf"{_ADDRESS}|{_LETTER}+(?:[_.@-]+{_LETTER}+)*")
_HARMLESS = re.compile(rf"\d{{1,5}}(?:[.-]\d{{1,5}})?|0x[0-9A-Fa-f]{{1,4}}|{INTERFACE}")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Pseudonyms:
    """One original always gets one stand-in. The key lives only as long as this object."""

    def __init__(self) -> None:
        self._key = secrets.token_bytes(32)
        self._words: dict[str, str] = {}
        self.moved = cache(self._moved)

    def name(self, text: str) -> str:
        """Word by word, so that `_CORP_AAR-CORP` still reads as the policy `AAR` on the VPN list `CORP`."""
        blank = not wire.text(" ".join(text.split()))
        return text if blank else self._each(_ADDRESS_OR_WORD, text, self._word)

    def prose(self, text: str) -> str:
        """For text that may hold anything. Only what is wholly in Cisco's words is kept."""

        def compound(found: str) -> str:
            known = not re.search("[.@]", found) and all(map(_known, _WORD.findall(found)))
            return found if known or _HARMLESS.fullmatch(found) else self.name(found)

        return self._each(_ADDRESS_OR_COMPOUND, text, compound)

    def terms(self, text: str) -> str:
        """For text that should be Cisco's. An action such as `FOO_DROP` still says that it drops."""

        def compound(found: str) -> str:
            if _HARMLESS.fullmatch(found) or re.search("[.@]", found):
                return self.prose(found)
            return _WORD.sub(lambda word: word[0] if _known(word[0]) else self._word(word[0]), found)

        return self._each(_ADDRESS_OR_COMPOUND, text, compound)

    def _each(self, pattern: re.Pattern[str], text: str, other: Callable[[str], str]) -> str:
        text = html.unescape(text)
        return pattern.sub(lambda found: self._address(found) if found["address"] else other(found[0]), text)

    def _word(self, word: str) -> str:
        return self._words.setdefault(word, f"n{len(self._words) + 1:03}")

    def _address(self, found: re.Match[str]) -> str:
        try:
            address = ip_address(found["address"])
            subnet = ip_network(found[0], strict=False) if found["length"] else None
        except ValueError:
            return _WORD.sub(lambda word: self._word(word[0]), found[0])
        if subnet is None:
            return found[0] if _is_mask(address) else str(self.moved(address))
        moved = f"{self.moved(address)}/{subnet.prefixlen}"
        return str(ip_network(moved, strict=False)) if address == subnet.network_address else moved

    def _moved(self, address: Address) -> Address:
        """As in Crypto-PAn, whether a bit flips depends only on the bits before it, so shared prefixes stay shared.

        The leading run of equal bits stays, and so does the bit that ends it: nothing becomes 0.0.0.0 or multicast.
        The next bit always flips, so that no address stands for itself.
        """
        bits = f"{int(address):0{address.max_prefixlen}b}"
        first = len(bits) - len(bits.lstrip(bits[0])) + 1
        flips = 0
        for place in range(first, len(bits)):
            flip = place == first or hmac.digest(self._key, bits[:place].encode(), "sha256")[0] & 1
            flips = flips << 1 | flip
        return type(address)(int(address) ^ flips)


def _known(word: str) -> bool:
    if word.lower() in VOCABULARY or NUMBERED.fullmatch(word):
        return True
    return all(part.lower() in VOCABULARY for part in _CAMEL_HUMP.split(word))


def _is_mask(address: Address) -> bool:
    """A netmask or a wildcard."""
    return address.version == 4 and any(bits & (bits + 1) == 0 for bits in (int(address), int(address) ^ 0xFFFFFFFF))

"""Finds addresses, prefixes and masks."""

import ipaddress
import re

from wansleuth.agents.reading import Problem
from wansleuth.names.sites import SiteIndex
from wansleuth.names.spelling import words
from wansleuth.offline.mention import Mention
from wansleuth.offline.message import Message, Token
from wansleuth.offline.patterns import ending

_IPV4 = re.compile(r"(?P<host>[0-9.x*]+)(?:/(?P<length>[0-9]+))?(?::(?P<port>[0-9]+))?(?P<range>-[0-9]+)?")
_IPV6 = re.compile(r"\[?(?P<host>[0-9a-f:.]+)(?:/(?P<length>[0-9]+))?\]?(?::(?P<port>[0-9]+))?(?P<range>-)?")
_RELEASE = ending("""
    (version|release|ios|xe|firmware|code|vmanage|v|ver|build|image)( is| es)?
    (upgrade|upgraded|upgrading|updated|update|actualiz\\w+)( \\S+){0,3} (to|a|a la)
""")
_INTRODUCED = ending("from, to, source, src, destination, dst, desde, hacia, origen, destino, reach, ip, host, ->")
_BEFORE_MASK = words("mask netmask wildcard subnet with mascara con de red subred , (")
_LAST_PORT = 65535


def find_addresses(message: Message, index: SiteIndex, problems: list[Problem]) -> list[Mention]:
    found = []
    for at, token in message.free("ipv4", "ipv6"):
        shape = (_IPV4 if token.kind == "ipv4" else _IPV6).fullmatch(token.text)
        if shape is None or not _meant_as_address(message, at, token):
            message.claim(at, at + 1, "@figure")
            continue
        mask, end = (None, at + 1) if shape["length"] else _mask_after(message, at)
        network = None if shape["range"] else _network(shape["host"], shape["length"] or mask)
        if network is None:
            problems.append(Problem("address", message.typed(at, end)))
        port = int(shape["port"]) if shape["port"] else None
        if port is not None and not 0 < port <= _LAST_PORT:
            problems.append(Problem("port", shape["port"]))
            port = None
        sites = index.with_system_ip(token.text if mask is None else "")
        found.append(Mention(at, end, sites, network, is_address=True, port=port))
        message.claim(at, end, "@address")
    return found


def _meant_as_address(message: Message, at: int, token: Token) -> bool:
    """Releases, dates and telephone numbers have dots too."""
    if token.kind == "ipv6":
        return any(map(str.isdigit, token.text))
    before = message.before(at)
    if _RELEASE.search(before):
        return False
    if token.text.count(".") == 3 or "/" in token.text:
        return True
    return token.text.startswith(("10.", "172.", "192.")) and bool(_INTRODUCED.search(before))


def _mask_after(message: Message, at: int) -> tuple[str | None, int]:
    following = at + 1
    while following < at + 5 and message.word(following) in _BEFORE_MASK:
        following += 1
    if message.is_free(following, "ipv4") and message.word(following).startswith(("255.", "0.")):
        return message.word(following), following + 1
    if message.is_free(following, "number") and message.word(following - 1) in ("mask", "netmask", "mascara"):
        return message.word(following), following + 1
    return None, at + 1


def _network(host: str, mask: str | None) -> str | None:
    if host.endswith(":") and not host.endswith("::"):
        host = host[:-1]
    octets = host.split(".")
    known = [octet for octet in octets if octet.isdigit()]
    if ":" not in host and len(known) < len(octets) == 4 and octets[: len(known)] == known:
        host, mask = ".".join(known + ["0"] * (4 - len(known))), mask or str(8 * len(known))
    if mask == "0.0.0.0" and host != "0.0.0.0":
        # As an ACL's wildcard this is one host. Read as a netmask it would be every address.
        mask = "32"
    try:
        return str(ipaddress.ip_network(f"{host}/{mask}" if mask else host, strict=False))
    except ValueError:
        return None

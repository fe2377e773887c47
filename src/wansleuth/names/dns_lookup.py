"""Asks DNS for a host's addresses, quickly or not at all."""

import asyncio
import socket
from collections.abc import Sequence
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from dns.asyncresolver import Resolver

SECONDS = 2.0


class DnsError(Exception):
    """DNS gave no answer, which says nothing about whether the name exists."""


class Dns:
    """`servers` are "host[:port]". With none, the system's are used, and its search domains."""

    def __init__(self, servers: Sequence[str] = (), seconds: float = SECONDS) -> None:
        self._servers, self._seconds = servers, seconds

    async def addresses(self, host: str) -> tuple[str, ...]:
        """IPv4 addresses, or IPv6 if there are none. Empty if there is no such name."""
        import dns.exception  # dnspython is slow to import, and most messages hold no name.
        import dns.name
        import dns.resolver

        try:
            name = dns.name.from_text(host, origin=None)
        except (dns.exception.DNSException, UnicodeError):
            return ()
        try:
            async with asyncio.timeout(self._seconds):
                resolver = await self._resolver()
                for kind in ("A", "AAAA"):
                    if answer := await resolver.resolve(name, kind, search=True, raise_on_no_answer=False):
                        # Servers rotate their answers, and the same question should get the same reply.
                        return tuple(sorted(record.to_text() for record in answer))
        except dns.resolver.NXDOMAIN:
            pass
        except (TimeoutError, dns.exception.Timeout):
            raise DnsError(f"no server answered within {self._seconds:g} s") from None
        except (dns.exception.DNSException, OSError) as error:
            raise DnsError(str(error).rstrip(".")) from None
        return ()

    async def _resolver(self) -> "Resolver":
        from dns.asyncresolver import Resolver
        from dns.nameserver import Do53Nameserver

        resolver = Resolver(configure=not self._servers)
        if self._servers:
            places = await asyncio.gather(*map(_locate, self._servers), return_exceptions=True)
            resolver.nameservers = [Do53Nameserver(*place) for place in places if isinstance(place, tuple)]
            if not resolver.nameservers:
                raise DnsError("no server of WANSLEUTH_DNS_SERVERS has an address")
        # A dead first server must leave time for the next.
        resolver.timeout = self._seconds / max(2, len(resolver.nameservers)) / 1.5
        return resolver


async def _locate(server: str) -> tuple[str, int]:
    url = urlsplit(f"//[{server}]" if server.count(":") > 1 and "[" not in server else f"//{server}")
    found = await asyncio.get_running_loop().getaddrinfo(url.hostname, None, type=socket.SOCK_DGRAM)
    # "localhost" gives ::1 first, where few servers listen.
    return str(min(found, key=lambda each: each[0] != socket.AF_INET)[4][0]), url.port or 53

"""A DNS server that answers from a mapping of host names to addresses."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, cast


class _Server(asyncio.DatagramProtocol):
    def __init__(self, names: Mapping[str, Sequence[str]], asked: list[str] | None) -> None:
        self._names = {name.lower().rstrip("."): addresses for name, addresses in names.items()}
        self._asked = asked

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.DatagramTransport, transport)

    def datagram_received(self, data: bytes, addr: tuple[str | Any, int]) -> None:
        from dns import exception, flags, message, rcode, rdatatype, rrset

        try:
            query = message.from_wire(data)
            question, reply = query.question[0], message.make_response(query, recursion_available=True)
        except (exception.DNSException, IndexError):
            return
        name = question.name.to_unicode(omit_final_dot=True).lower()
        if self._asked is not None:
            self._asked.append(name)
        reply.flags |= flags.AA
        if name not in self._names:
            reply.set_rcode(rcode.NXDOMAIN)
        elif fitting := [
            address
            for address in self._names[name]
            if question.rdtype == (rdatatype.AAAA if ":" in address else rdatatype.A)
        ]:
            reply.answer.append(rrset.from_text_list(question.name, 60, "IN", question.rdtype, fitting))
        self._transport.sendto(reply.to_wire(), addr)


@asynccontextmanager
async def serving_dns(
    names: Mapping[str, Sequence[str]], host: str = "127.0.0.1", port: int = 0, asked: list[str] | None = None
) -> AsyncIterator[str]:
    """Serve over UDP for the length of the block, and yield "host:port". Each name asked for is added to `asked`."""
    loop = asyncio.get_running_loop()
    transport, _ = await loop.create_datagram_endpoint(lambda: _Server(names, asked), local_addr=(host, port))
    try:
        yield f"{f'[{host}]' if ':' in host else host}:{transport.get_extra_info('sockname')[1]}"
    finally:
        transport.close()

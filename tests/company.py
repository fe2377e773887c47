"""A company's network on loopback: a private authority, servers behind TLS, and a proxy."""

import asyncio
import base64
import shutil
import ssl
import subprocess
from contextlib import suppress

import pytest

from wansleuth.lab.server import serving


async def _pipe(reader, writer):
    with suppress(OSError):
        while chunk := await reader.read(65536):
            writer.write(chunk)
    writer.close()


async def _relay(reader, writer, port):
    back, forth = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.gather(_pipe(reader, forth), _pipe(back, writer))


class Company:
    """Names under .test lead nowhere, but through the proxy. `tunnels` lists what the proxy was asked for."""

    LOGIN = "me:proxy-password"

    def __init__(self, stack, folder):
        if not shutil.which("openssl"):
            pytest.skip("openssl is not installed")
        self.stack, self.tunnels, self.authority, key = stack, [], folder / "authority.pem", folder / "key.pem"
        command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=company"
        names = "subjectAltName=IP:127.0.0.1,DNS:webex.test,DNS:model.test"
        options = ["-addext", names, "-keyout", key, "-out", self.authority]
        subprocess.run([*command.split(), *options], check=True, capture_output=True)
        self._tls, self._ports = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), set()
        self._tls.load_cert_chain(self.authority, key)

    async def behind_tls(self, app, host="127.0.0.1"):
        async def told_of_tls(scope, receive, send):
            await app(scope | {"scheme": scope["scheme"] + "s"}, receive, send)

        plain = int((await self.stack.enter_async_context(serving(told_of_tls))).rpartition(":")[2])
        port = await self._listen(lambda reader, writer: _relay(reader, writer, plain), ssl=self._tls)
        self._ports.add(port)
        return f"https://{host}:{port}"

    async def proxy(self):
        async def tunnel(reader, writer):
            head = await reader.readuntil(b"\r\n\r\n")
            self.tunnels.append(head.split()[1].decode())
            port = self.tunnels[-1].rpartition(":")[2]
            if base64.b64encode(self.LOGIN.encode()) in head and port in map(str, self._ports):
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                await _relay(reader, writer, int(port))
            else:
                writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
                writer.close()

        return f"http://{self.LOGIN}@127.0.0.1:{await self._listen(tunnel)}"

    async def _listen(self, serve, **options):
        server = await asyncio.start_server(serve, "127.0.0.1", 0, **options)
        self.stack.callback(server.close)
        return server.sockets[0].getsockname()[1]

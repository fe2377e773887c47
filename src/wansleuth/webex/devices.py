"""The bot's device: the registration with Webex that a websocket belongs to."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from wansleuth.webex.errors import WebexError
from wansleuth.webex.transport import Transport

_NAME = "wansleuth"
_DESCRIPTION = {
    "name": _NAME,
    "deviceName": _NAME,
    "deviceType": "DESKTOP",
    "model": "python",
    "localizedModel": "python",
    "systemName": _NAME,
    "systemVersion": "1",
}
_WEBEX_DOMAINS = (".wbx2.com", ".webex.com", ".ciscospark.com", ".webexapis.com")


@dataclass(frozen=True)
class Device:
    url: str
    socket_url: str


class Devices:
    """Webex caps an account's devices, so there is one, found again by its name."""

    def __init__(self, transport: Transport, catalog_url: str) -> None:
        self._transport = transport
        # The setting may be the server, the API's root, or the catalogue's whole address.
        url = urlsplit(catalog_url)
        path = url.path.rstrip("/").removesuffix("/catalog")
        root = f"{url.scheme}://{url.netloc}"
        self._catalogs = [f"{root}{path}/catalog"] if path else [f"{root}/u2c/api/v1/catalog", f"{root}/catalog"]
        self._plain = url.scheme.lower() == "http"
        self._hosts = {url.hostname}

    def may_get_token(self, address: str) -> bool:
        """Whether an address that Webex named is its own, and as private as the way to the catalogue."""
        try:
            url = urlsplit(address)
        except ValueError:
            return False
        known = url.hostname in self._hosts or (url.hostname or "").endswith(_WEBEX_DOMAINS)
        return known and (self._plain or url.scheme in ("https", "wss"))

    async def find(self) -> Device | None:
        return await self._find(await self._registry())

    async def ensure(self) -> Device:
        registry = await self._registry()
        return await self._find(registry) or self._device(await self._transport.request("POST", registry, _DESCRIPTION))

    async def renew(self) -> Device:
        """The cure for a socket address that has gone stale."""
        registry = await self._registry()
        stale = await self._find(registry)
        if stale and self.may_get_token(stale.url):
            try:
                await self._transport.request("DELETE", stale.url)
            except WebexError as error:
                if error.temporary:
                    raise
        return self._device(await self._transport.request("POST", registry, _DESCRIPTION))

    async def _registry(self) -> str:
        """Asked for each time, because its host differs by region and has moved before."""
        for catalog in self._catalogs:
            try:
                links = (await self._transport.request("GET", f"{catalog}?format=hostmap")).get("serviceLinks")
            except WebexError as error:
                if error.status != 404:
                    raise
            else:
                if isinstance(links, dict) and self._is_private(links.get("wdm"), "http"):
                    self._hosts |= {urlsplit(str(link)).hostname for link in links.values()}
                    return f"{links['wdm'].rstrip('/')}/devices"
        raise WebexError("Webex's catalogue names no device service that uses TLS. Check WEBEX_CATALOG_URL.")

    async def _find(self, registry: str) -> Device | None:
        try:
            devices = (await self._transport.request("GET", registry)).get("devices")
        except WebexError as error:
            if error.status != 404:
                raise
            return None
        listed = devices if isinstance(devices, list) else []
        ours = [device for device in listed if isinstance(device, dict) and device.get("name") == _NAME]
        return self._device(ours[-1]) if ours else None

    def _device(self, data: dict[str, Any]) -> Device:
        if not self._is_private(data.get("webSocketUrl"), "ws"):
            raise WebexError("Webex gave the bot's device no websocket that uses TLS. Use WEBEX_TRANSPORT=webhook.")
        return Device(str(data.get("url") or ""), data["webSocketUrl"])

    def _is_private(self, address: object, scheme: str) -> bool:
        return str(address).startswith((f"{scheme}s://", f"{scheme}://") if self._plain else f"{scheme}s://")

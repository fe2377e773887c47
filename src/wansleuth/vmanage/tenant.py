"""How a provider's account on a multi-tenant Manager acts for one tenant."""

from collections.abc import Awaitable, Callable
from urllib.parse import quote

from wansleuth.vmanage import wire
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.reply import Reply

_NAMING_KEYS = ("tenantId", "name", "subDomain", "orgName")


async def tenant_session(send: Callable[..., Awaitable[Reply]], headers: dict[str, str], tenant: str) -> str:
    """The value of the header `VSessionId`. An error never names another tenant, since it may reach a chat."""
    try:
        tenants = wire.rows(await (await send("GET", "/dataservice/tenant", headers=headers)).content())
        path = f"/dataservice/tenant/{quote(_id_of(tenant, tenants), safe='')}/vsessionid"
        session = wire.record(await (await send("POST", path, headers=headers)).content()).get("VSessionId")
    except ManagerError as error:
        if error.unsupported:
            raise ManagerError("tenant", f"{error}; only a provider's account can choose a tenant") from None
        raise
    if not (isinstance(session, str) and session and session.isascii() and session.isprintable()):
        raise ManagerError("tenant", "it gave no session for the tenant")
    return session


def _id_of(tenant: str, tenants: list[wire.Json]) -> str:
    for key in _NAMING_KEYS:
        named = [row for row in tenants if wire.text(row.get(key)).casefold() == tenant.casefold()]
        if len(named) > 1:
            raise ManagerError("tenant", "several tenants have that name")
        if named:
            return wire.text(named[0].get("tenantId"))
    raise ManagerError("tenant", "it has no such tenant")

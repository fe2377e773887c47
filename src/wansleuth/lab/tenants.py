"""A multi-tenant Manager as a provider's account sees it: nothing of a tenant until it acts for that tenant."""

from starlette.responses import JSONResponse, Response

from wansleuth.lab.wire.envelope import error

TENANT_ID, SESSION = "7a1c0e52-lab-tenant", "lab-tenant-session"


def answer_provider(tenant: str, method: str, path: str, session: str | None) -> Response | None:
    """None for a call that the tenant's fabric is to answer. `session` is the header `VSessionId`."""
    if (method, path) == ("GET", "tenant"):
        names = {"another-tenant": "0f3b9d11-lab-tenant", tenant: TENANT_ID}
        listed = [{"tenantId": id, "name": name, "subDomain": f"{name}.example.com"} for name, id in names.items()]
        return JSONResponse({"data": listed})
    if (method, path) == ("POST", f"tenant/{TENANT_ID}/vsessionid"):
        return JSONResponse({"VSessionId": SESSION})
    if session == SESSION or path.startswith("client/"):
        return None
    return error(403, "Forbidden", "This call is not available in the provider's view")

"""Which traces are sampled, and which routers they name."""

from dataclasses import replace

import pytest
from starlette.responses import JSONResponse

from tests.investigation.asking import LISBON, claim


def tunnels_to(sites):
    return JSONResponse([{"system-ip": f"10.9.0.{site}", "site-id": site, "state": "up"} for site in range(sites)])


async def sampled(stage, investigator, scope):
    await investigator.investigate(claim(scope, seconds=0.01), wait_for_late=False)
    return "sampling" in stage.manager.traces[-1].body


async def test_an_unfiltered_trace_on_a_hub_is_sampled(stage, replica):
    await stage.lab("healthy")
    investigator, hub = await replica(), replace(LISBON, site="100")
    assert [await sampled(stage, investigator, scope) for scope in (hub, replace(hub, port=22), LISBON)] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(("own", "theirs", "hub"), [(60, 60, False), (60, 2, True), (5, 1, False)])
async def test_a_hub_has_many_more_peers_than_they_have(stage, replica, own, theirs, hub):
    lab = await stage.lab("healthy")
    lab.overrides["bfd"] = lambda request: tunnels_to(
        own if request.query_params["deviceId"] == "10.255.0.10" else theirs
    )
    assert await sampled(stage, await replica(), LISBON) == hub


async def test_a_multi_tenant_manager_is_sent_its_own_ids(stage, replica):
    await stage.lab("tunnel-down", {"multi_tenant": True})
    told = await (await replica()).investigate(claim(LISBON))
    assert (told.causes[0].kind, told.causes[0].proven) == ("tunnel_down", True)

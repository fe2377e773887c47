import asyncio

import pytest
from starlette.responses import JSONResponse, Response

from tests.rig import until
from wansleuth.investigation import locator as locator_module
from wansleuth.network.inventory import Edge
from wansleuth.network.trace import Scope
from wansleuth.vmanage import session
from wansleuth.vmanage.devices import read_inventory, read_omp_routes, read_quality
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.traces import start_body

TENANTS_EDGE = {"system-ip": "169.254.0.7", "deviceId": "169.254.0.7", "local-system-ip": "10.255.0.10", "site-id": 10}


@pytest.fixture
async def investigator(stage, monkeypatch):
    monkeypatch.setattr(session, "_LONGEST_WAIT", 0)
    await stage.lab()
    await stage.open()
    return stage.parts.investigator


def only(path, response):
    return lambda request: response if request.url.path.endswith(path) else None


@pytest.mark.parametrize(
    ("status", "usable", "installed"),
    [
        ("C I R", True, True),
        ("C,I,R", True, True),
        ("C Red R", True, True),
        ("", True, True),
        ("R", True, False),
        ("C R", True, False),
        ("Inv U", False, False),
    ],
)
def test_a_route_is_installed_only_if_its_status_says_so(status, usable, installed):
    [route] = read_omp_routes([{"vpn-id": "10", "prefix": "10.77.0.0/24", "status": status}])
    assert (route.usable, route.installed) == (usable, installed)


def test_a_tunnel_without_a_counted_probe_has_no_loss_figure():
    zeros = {"mean-loss": 0, "mean-latency": 0, "mean-jitter": 0}
    rows = [zeros | {"remote-system-ip": peer, "total-packets": count} for peer, count in ("a0", "b0", "b9")]
    assert [tunnel.loss for tunnel in read_quality(rows)] == [None, 0]


@pytest.mark.parametrize(("release", "interval"), [((17, 9), "50"), ((17, 4), None)])
def test_sampling_comes_with_its_interval_where_the_edge_knows_it(release, interval):
    edges = [Edge("hub", "10.0.0.1", "1", release=release)]
    body = start_body("name", Scope("1", "10"), edges, 3, sampled=True, plain=False)
    assert (body.get("spl-intvl"), "sampling" in body) == (interval, bool(interval))


def test_an_edge_is_known_by_each_of_its_addresses_and_sent_as_it_was_listed():
    port = {"vdevice-name": "169.254.0.7", "ifname": "Gi2", "vpn-id": "10", "ip-address": "10.1.0.1/24"}
    inventory = read_inventory(None, [TENANTS_EDGE], [port])
    assert (inventory.site_of("10.255.0.10"), inventory.vpns_at("10")) == ("10", ["10"])
    [sent] = start_body("name", Scope("10", "10"), inventory.sites["10"], 3, sampled=False, plain=False)["device-list"]
    assert (sent["deviceId"], sent["local-system-ip"]) == ("169.254.0.7", "10.255.0.10")


async def test_a_realtime_read_names_the_router_by_its_own_device_id(stage, investigator):
    stage.manager.overrides["/device"] = only("/device", JSONResponse({"data": [TENANTS_EDGE]}))
    stage.manager.overrides["bfd"] = lambda request: JSONResponse(
        [{"system-ip": request.query_params["deviceId"], "state": "up"}]
    )
    await investigator.manager.inventory()
    assert (await investigator.manager.bfd("10.255.0.10"))[0].peer == "169.254.0.7"


async def test_one_inventory_read_that_is_busy_blocks_nothing(stage, investigator):
    for path in ("preloadinfo", "/device", "CEdgeInterface"):
        for status in (429, 504):
            stage.manager.overrides = {path: only(path, Response(status_code=status))}
            inventory = await investigator.manager.inventory()
            assert inventory.partial and inventory.vpns_at("10") == ["10"]
    stage.manager.overrides = {"device": Response(status_code=429)}
    with pytest.raises(ManagerError, match="429"):
        await investigator.manager.inventory()


async def test_nobody_waits_for_an_inventory_that_is_only_stale(stage, investigator, monkeypatch):
    locator, answer = investigator.locator, asyncio.Event()
    assert locator.known() is None
    first = await locator.inventory()

    async def held(request):
        await answer.wait()

    stage.manager.overrides["preloadinfo"] = held
    monkeypatch.setattr(locator_module, "_INVENTORY_SECONDS", 0)
    assert await locator.inventory() is locator.known() is first
    monkeypatch.setattr(locator_module, "_INVENTORY_SECONDS", 300)
    answer.set()
    await until(lambda: locator.known() is not first)


async def test_packet_features_stand_in_for_an_empty_flow_detail(stage, investigator):
    trace = await investigator.find(stage.manager.start_foreign_trace(10, 10).id)
    flow = (await investigator.flows(trace))[0]
    whole = await investigator.manager.detail(trace, flow)
    stage.manager.overrides["flowDetail"] = JSONResponse([])
    assert whole and [one.features for one in await investigator.manager.detail(trace, flow)] == [
        one.features for one in whole
    ]
    stage.manager.overrides["packetFeatures"] = Response(status_code=404)
    assert await investigator.manager.detail(trace, flow) == ()

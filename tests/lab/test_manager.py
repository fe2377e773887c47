import json
from urllib.parse import quote

import httpx
import pytest
from starlette.responses import Response

from tests.lab.manager_client import DC, NWPI, lab
from wansleuth.lab.fabric_api import REALTIME
from wansleuth.lab.manager import SimulatedManager
from wansleuth.lab.scenario import load_scenario
from wansleuth.lab.server import serving
from wansleuth.lab.wire.running_config import PLANTED_SECRETS


async def test_an_api_key_reads_a_config_by_its_quoted_uuid_over_real_http():
    manager = SimulatedManager(load_scenario("reference"))
    headers = {"Authorization": f"Bearer {manager.scenario.api_key}"}
    async with serving(manager.app) as url, httpx.AsyncClient(base_url=url, headers=headers, trust_env=False) as http:
        uuid = (await http.get("/dataservice/device", params={"site-id": "100"})).json()["data"][0]["uuid"]
        config = (await http.get(f"/dataservice/template/config/running/{quote(uuid, safe='')}")).json()["config"]
    assert all(secret in config.split("\nsdwan\n")[0] for secret in PLANTED_SECRETS)
    assert manager.calls[0] == ("GET", "/dataservice/device")


async def test_five_wrong_passwords_lock_the_account_for_a_while():
    async with lab() as session:
        for _ in range(5):
            reply = await session.log_in("wrong")
            assert (reply.status_code, "<html>" in reply.text, "JSESSIONID" in reply.cookies) == (200, True, True)
        assert (await session.log_in()).text
        session.clock.now += 901
        assert not (await session.log_in()).text
    assert (session.manager.logins, session.manager.failed_logins) == (2, 6)


@pytest.mark.parametrize(
    ("form", "status", "sign"),
    [
        ("login-page", 200, "j_security_check"),
        ("redirect", 302, "welcome.html"),
        ("401", 401, ""),
        ("cookie", 200, "1970"),
    ],
)
async def test_a_session_expires_in_each_known_form(form, status, sign):
    async with lab() as session:
        session.manager.expire_sessions(form)
        reply = await session.http.get("/dataservice/device")
        await session.log_in()
        assert (await session.get("device"))["data"]
    assert reply.status_code == status
    assert sign in reply.text + str(dict(reply.headers))


async def test_a_write_needs_the_token_and_the_right():
    async with lab(read_only=True) as session:
        assert (await session.start())["error"]["message"] == "Forbidden"
        del session.http.headers["X-XSRF-TOKEN"]
        assert "SessionTokenFilter" in (await session.http.post(f"{NWPI}trace/start", json={})).text


async def test_an_override_breaks_one_endpoint_or_lets_the_call_through():
    async with lab() as session:
        session.manager.overrides |= {"bfd/sessions": Response(status_code=500), "/device": lambda request: None}
        assert (await session.http.get("/dataservice/device/bfd/sessions")).status_code == 500
        assert (await session.get("device"))["data"]


async def test_chaos_can_start_a_trace_and_lose_the_reply():
    async with lab(traces_per_edge=99, traces_total=99) as session:
        statuses = []
        for seed in range(40):
            session.manager.chaos(1, seed, 0)
            reply = await session.http.post(f"{NWPI}trace/start", json={"source-site": "10", "vpn-id": "10"})
            statuses.append(reply.status_code)
            session.manager.chaos(0)
            await session.log_in()
    assert {429, 503, 504} <= set(statuses)
    assert 0 < len(session.manager.traces) < statuses.count(504)


@pytest.mark.parametrize("path", REALTIME)
async def test_real_time_calls_answer_for_a_reachable_edge_only(path):
    async with lab("reference") as session:
        assert (await session.get(path, deviceId=DC))["data"]
        session.manager.apply({"edges": {"Munich_DC100-1": {"reachable": False}}})
        assert "not reachable" in (await session.get(path, deviceId=DC))["error"]["details"]


async def test_the_active_policy_leads_to_its_definition_and_its_sla_class():
    async with lab("sla-strict-drop") as session:
        [active] = (await session.get("template/policy/vsmart"))["data"]
        [part] = json.loads(active["policyDefinition"])["assembly"]
        definition = await session.get(f"template/policy/definition/approute/{part['definitionId']}")
        parameters = definition["sequences"][0]["actions"][0]["parameter"]
        sla = await session.get(f"template/policy/list/sla/{parameters[0]['ref']}")
    assert (definition["name"], parameters[-1], sla["entries"][0]["loss"]) == ("AAR", {"field": "strict"}, "1")


async def test_a_classic_acl_is_printed_with_wildcards():
    acl = {"ACL_Drop_172_16_10_0": {"classic": True}}
    async with lab("reference", edges={"Munich_DC100-1": {"acls": acl}}) as session:
        config = (await session.http.get("/dataservice/device/config", params={"deviceId": DC})).text
    assert " 1 deny ip 172.16.10.0 0.0.0.255 172.16.100.0 0.0.0.255" in config
    assert " ip access-group ACL_Drop_172_16_10_0 out" in config

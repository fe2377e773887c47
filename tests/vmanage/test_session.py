import asyncio

import pytest
from pydantic import SecretStr
from starlette.responses import JSONResponse, RedirectResponse, Response

from tests.rig import until
from wansleuth.lab.sessions import EXPIRY_FORMS, LOGIN_PAGE
from wansleuth.network.inventory import Edge
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.policies import edge_policy
from wansleuth.vmanage.session import Access, Session


async def client(stage, **settings):
    await stage.lab(**settings)
    await stage.open()
    return stage.parts.investigator.manager


async def trouble_of(call):
    with pytest.raises(ManagerError) as failed:
        await call
    return failed.value


@pytest.mark.parametrize("form", EXPIRY_FORMS)
async def test_many_callers_share_one_new_login_when_the_session_expires(stage, form):
    manager = await client(stage)
    await manager.traces()
    stage.manager.expire_sessions(form)
    assert await asyncio.gather(*(manager.traces() for _ in range(20))) == [[]] * 20
    assert stage.manager.logins == 2


async def test_an_api_key_needs_no_password(stage):
    manager = await client(stage, vmanage_api_key=SecretStr("lab-api-key"), vmanage_pass=SecretStr(""))
    assert await manager.release() == "20.12.3"
    assert ("POST", "/j_security_check") not in stage.manager.calls


async def test_a_refused_password_is_tried_once_by_all_processes_and_a_corrected_one_at_once(stage):
    manager = await client(stage, vmanage_pass=SecretStr("wrong-password"))
    failures = await asyncio.gather(*(trouble_of(manager.traces()) for _ in range(20)))
    again, corrected = (
        Session(Access(stage.url, "wansleuth", word), stage.parts.notes) for word in ("wrong-password", "lab-password")
    )
    failures.append(await trouble_of(again.get("/device")))
    assert {failure.trouble for failure in failures} == {"login_refused"}
    assert stage.manager.failed_logins == 1
    assert (await corrected.get("/device"))["data"]
    await asyncio.gather(again.close(), corrected.close())


@pytest.mark.parametrize("status", [429, 503])
async def test_a_busy_manager_is_asked_again_but_not_for_ever(stage, status, monkeypatch):
    monkeypatch.setattr("wansleuth.vmanage.session._LONGEST_WAIT", 0)
    manager = await client(stage)
    refusals = iter([Response(status_code=status, headers={"Retry-After": "junk"})])
    stage.manager.overrides["traceHistory"] = lambda request: next(refusals, None)
    assert await manager.traces() == []
    stage.manager.overrides["traceHistory"] = Response(status_code=status)
    stage.manager.calls.clear()
    assert (await trouble_of(manager.traces())).trouble == "busy"
    assert len(stage.manager.calls) == 4


@pytest.mark.parametrize(
    ("reply", "trouble"),
    [
        (JSONResponse({"error": {"message": "No"}}), "refused"),
        (JSONResponse({"error": {}}, 403), "forbidden"),
        (JSONResponse({"header": {}}), "malformed"),
        (Response("not json"), "malformed"),
        (Response("<html>Maintenance</html>"), "malformed"),
        (RedirectResponse("/passwordReset.html", 302), "password_expired"),
    ],
)
async def test_a_failure_is_named_whatever_its_status(stage, reply, trouble):
    manager = await client(stage)
    stage.manager.overrides["traceHistory"] = reply
    assert (await trouble_of(manager.traces())).trouble == trouble


async def test_an_error_that_quotes_the_credentials_is_cleaned(stage):
    manager = await client(stage)

    def echo(request):
        return JSONResponse(
            {"error": {"message": f"lab-password {request.headers['x-xsrf-token']} {request.cookies}"}}, 400
        )

    stage.manager.overrides["traceHistory"] = echo
    assert str(await trouble_of(manager.traces())).count("***") >= 3


async def test_a_reply_over_the_limit_is_refused(stage):
    await client(stage)
    session = Session(Access(stage.url, "wansleuth", "lab-password", largest_reply=500), stage.parts.notes)
    assert (await trouble_of(session.get("/device"))).trouble == "too_large"
    await session.close()


async def test_a_loopback_address_works_without_its_scheme(stage):
    await client(stage)
    session = Session(Access(stage.url.removeprefix("http://"), "wansleuth", "lab-password"), stage.parts.notes)
    assert (await session.get("/device"))["data"]
    await session.close()


async def test_a_hostile_uuid_cannot_leave_its_path(stage):
    manager, paths = await client(stage), []
    stage.manager.overrides["/dataservice"] = lambda request: paths.append(request.scope["raw_path"])
    await edge_policy(manager, Edge("x", "10.255.0.100", "100", uuid="../../../trace/stop/16?x=#"))
    assert paths[1].startswith(b"/dataservice/template/config/running/%2E%2E%2F")


async def test_a_session_that_ends_right_after_the_login_is_no_refused_password(stage):
    manager = await client(stage)
    ended = iter([Response(LOGIN_PAGE)])
    stage.manager.overrides["client/token"] = lambda request: next(ended, None)
    assert (await manager.traces(), stage.manager.logins) == ([], 2)


async def test_a_hung_manager_is_left_alone_until_a_probe_is_answered(stage):
    manager = await client(stage, wansleuth_manager_timeout=0.4)
    await manager.traces()
    stage.manager.hang()
    failures = await asyncio.gather(*(trouble_of(manager.traces()) for _ in range(30)))
    assert {failure.trouble for failure in failures} == {"unreachable"} and not manager.session.answering
    assert "no answer for" in str(await trouble_of(manager.bfd("10.255.0.10")))
    paths = [path for _, path in stage.manager.calls]
    assert not any("bfd" in path for path in paths) and sum("traceHistory" in path for path in paths) < 20
    stage.manager.recover()
    await until(lambda: manager.session.answering)
    assert await manager.traces() == []


async def test_routers_that_do_not_answer_hold_up_no_other_call(stage):
    manager = await client(stage, wansleuth_manager_timeout=2)
    stage.manager.hang("bfd")
    waiting = asyncio.gather(*(manager.bfd("10.255.0.10") for _ in range(20)))
    await until(lambda: ("GET", "/dataservice/client/server") in stage.manager.calls)
    assert await manager.traces() == [] and not waiting.done()
    stage.manager.recover()
    assert all(await waiting)


async def test_only_its_own_setting_sends_the_manager_through_a_proxy(stage, monkeypatch):
    await client(stage)
    tunnels = []

    async def refuse(reader, writer):
        tunnels.append(await reader.readline())
        writer.close()

    async with await asyncio.start_server(refuse, "127.0.0.1") as server:
        proxy = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        for name in ("HTTPS_PROXY", "https_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        for own in ("", proxy):
            session = Session(Access(stage.url.replace("http:", "https:"), api_key="lab-api-key", proxy=own), None)
            await trouble_of(session.post("/anything", repeatable=False))
            await session.close()
            assert len(tunnels) == bool(own)

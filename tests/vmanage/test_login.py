"""What the Manager's pages mean for the login, and how often the password is sent."""

import time
from types import SimpleNamespace

import pytest
from starlette.responses import HTMLResponse, RedirectResponse

from wansleuth.cli.parts import open_parts
from wansleuth.lab.manager import MAINTENANCE_PAGE
from wansleuth.lab.sessions import LOGIN_PAGE
from wansleuth.vmanage import lockout
from wansleuth.vmanage import session as session_module
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.session import Access, Session


@pytest.fixture
async def connect(stage, monkeypatch):
    """Each session is another process with the same database."""
    monkeypatch.setattr(session_module, "_LONGEST_WAIT", 0)
    await stage.lab()
    parts = await stage.stack.enter_async_context(open_parts(stage.settings))

    def connect(**how):
        session = Session(Access(stage.url, "wansleuth", "lab-password", calls_per_second=1000, **how), parts.notes)
        stage.stack.push_async_callback(session.close)
        return session

    return connect


async def trouble(session):
    try:
        await session.get("/device")
    except ManagerError as error:
        return error.trouble


def passwords_sent(lab):
    return lab.calls.count(("POST", "/j_security_check"))


@pytest.mark.parametrize("logged_in", [False, True])
@pytest.mark.parametrize(("status", "said"), [(200, "unavailable"), (503, "busy")])
async def test_maintenance_costs_one_login_at_most_and_ends_at_once(stage, connect, status, said, logged_in):
    lab, session = stage.manager, connect()
    if logged_in:
        await trouble(session)
    lab.calls.clear()
    lab.maintenance(status)
    assert {await trouble(one) for one in (session, connect(), connect()) * 2} == {said}
    assert passwords_sent(lab) <= 1
    lab.recover()
    assert [await trouble(connect()), await trouble(session)] == [None, None]


async def test_maintenance_is_no_refused_api_key(stage, connect):
    session = connect(api_key="lab-api-key")
    stage.manager.maintenance()
    assert await trouble(session) == "unavailable"
    stage.manager.recover()
    assert await trouble(session) is None


@pytest.mark.parametrize(
    "page",
    [HTMLResponse(MAINTENANCE_PAGE), HTMLResponse("<html>Blocked</html>", 403), RedirectResponse("/sorry.html", 302)],
)
async def test_another_page_at_login_is_retried_within_a_minute_and_never_five_times(stage, connect, monkeypatch, page):
    lab, sessions, clock = stage.manager, [connect(), connect()], SimpleNamespace(now=time.time())
    monkeypatch.setattr(lockout, "time", SimpleNamespace(time=lambda: clock.now))
    lab.overrides["j_security_check"] = page
    sent = []
    for _ in range(15):
        assert {await trouble(session) for session in sessions} == {"unavailable"}
        sent.append(passwords_sent(lab))
        clock.now += 59
    assert sent == [1, 2, 3] + [4] * 12
    lab.overrides.clear()
    clock.now += 59
    assert [await trouble(session) for session in sessions] == [None, None]


@pytest.mark.parametrize(
    ("page", "said"),
    [
        (HTMLResponse("<html><body>Forbidden</body></html>", 403), "forbidden"),
        (HTMLResponse(LOGIN_PAGE, 403), "forbidden"),
        (HTMLResponse("<html><body>Dashboard</body></html>"), "malformed"),
    ],
)
async def test_a_page_in_place_of_one_read_costs_no_login(stage, connect, page, said):
    session = connect()
    stage.manager.overrides["/device"] = page
    assert {await trouble(session) for _ in range(3)} == {said}
    assert passwords_sent(stage.manager) == 1


async def test_an_expiry_behind_an_unknown_page_gets_a_new_login(stage, connect):
    lab, session = stage.manager, connect()
    await trouble(session)
    lab.overrides["/dataservice"] = lambda request: HTMLResponse("<html>Sign on</html>") if lab.logins == 1 else None
    assert (await trouble(session), lab.logins) == (None, 2)


async def test_a_login_form_far_down_its_page_is_a_refused_password(stage, connect):
    stage.manager.overrides["j_security_check"] = HTMLResponse(LOGIN_PAGE.replace("<body>", "<body>" + " " * 9000))
    assert [await trouble(connect()) for _ in range(2)] == ["login_refused"] * 2
    assert passwords_sent(stage.manager) == 1

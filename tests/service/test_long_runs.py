"""A look at every site, through the service."""

import pytest

from tests.rig import until

ROUTES = "/ip/ipRoutes"


@pytest.fixture
async def running(stage, monkeypatch):
    """The request of a run that has shown its progress, and now waits for the Manager."""
    monkeypatch.setattr("wansleuth.investigation.sweep._SAVE_SECONDS", 0)
    lab = await stage.lab("healthy", {"spare_sites": 38, "spare_hub": "Munich_DC100-1"})
    lab.overrides[ROUTES] = lambda request: lab.hang(ROUTES) if tables_read(lab) == 20 else None
    webex = await stage.serve()
    request = webex.say("reach 172.16.100.11 tcp/22")
    await stage.send(request)
    await webex.wait_for(lambda post: "of 40 sites" in post.markdown)
    await until(lambda: tables_read(lab) >= 22)
    yield request
    lab.recover()


def tables_read(lab):
    return sum(ROUTES in path for _, path in lab.calls)


async def test_stop_ends_a_run(stage, running):
    assert (await stage.say("stop", parent_id=running.id)).markdown.startswith("Stopped")
    # The next turn begins only when the stopped one has died.
    assert "no trace in this conversation" in (await stage.say("why?", parent_id=running.id)).markdown
    stage.manager.recover()
    await stage.say("status", parent_id=running.id)
    assert tables_read(stage.manager) < 30


async def test_a_run_goes_on_after_a_restart(stage, running):
    await stage.restart()
    stage.manager.recover()
    await until(stage.answers)
    assert "can be reached from every site (39)" in stage.answers()[0].markdown
    assert tables_read(stage.manager) < 55

from tests.status.fabrics import MESH
from wansleuth.cli.doctor_status import check_status_reads
from wansleuth.lab.wire.envelope import error


async def test_each_read_is_tried_and_what_is_lacking_gets_its_advice(stage):
    lab = await stage.lab(MESH, {"routers": {"Porto-1": {"app_visibility": False}}})
    lab.overrides |= {"/alarms": error(403, "Forbidden", ""), "/event": error(404, "Not Found", "")}
    await stage.open()
    investigator = stage.parts.investigator
    [porto] = (await investigator.locator.inventory()).sites["20"]
    forbidden, missing, empty, rest = [check async for check in check_status_reads(investigator.manager, porto)]
    assert (forbidden.state, forbidden.text.endswith("read on Alarms.")) == ("FAILED", True)
    assert (missing.state, "events cannot be read" in missing.text) == ("warning", True)
    assert (empty.state, "app-visibility" in empty.text) == ("warning", True)
    assert rest.text == "Tried on Porto-1: device health, control connections, tunnel history, interface history."

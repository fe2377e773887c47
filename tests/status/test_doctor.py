from starlette.responses import JSONResponse

from tests.status.fabrics import MESH, rewriting
from wansleuth.cli.doctor_manager import check_manager
from wansleuth.cli.doctor_names import check_names
from wansleuth.cli.doctor_status import check_status_reads
from wansleuth.lab.wire.envelope import error


async def checks_of(stage):
    await stage.open()
    investigator = stage.parts.investigator
    inventory = await investigator.locator.inventory()
    return [check async for check in check_status_reads(investigator.manager, inventory.sites["20"][0], inventory)]


async def test_each_read_is_tried_and_what_is_lacking_gets_its_advice(stage):
    lab = await stage.lab(MESH, {"routers": {"Porto-1": {"app_visibility": False}}})
    lab.overrides |= {"/alarms": error(403, "Forbidden", ""), "/event": error(404, "Not Found", "")}
    lab.overrides["devicebringup"] = error(403, "Forbidden", "")
    forbidden, missing, empty, rest, no_tools, devices, assumptions, clock = await checks_of(stage)
    assert (forbidden.state, forbidden.text.endswith("read on Alarms.")) == ("FAILED", True)
    assert (missing.state, "events cannot be read" in missing.text) == ("warning", True)
    assert (empty.state, "app-visibility" in empty.text) == ("warning", True)
    assert rest.text.startswith("Tried on Porto-1: device health, audit log, BFD sessions")
    assert (no_tools.state, no_tools.text.endswith("read on Tools.")) == ("warning", True)
    assert "certificate list" in devices.text and "ARP table" in devices.text
    assert (assumptions.state, clock.state) == ("ok", "ok")


async def test_missing_fields_and_new_words_are_reported_without_names_or_addresses(stage):
    lab = await stage.lab(MESH, {"clock_minutes_ahead": 5})
    states = iter(["half-open", "10.255.1.20", "Lyon", *["up"] * 99])
    lab.overrides["bfd/sessions"] = rewriting(lab, lambda rows: [row | {"state": next(states)} for row in rows])
    lab.overrides["health/devices"] = rewriting(lab, lambda rows: [row | {"cpu_load": None} for row in rows])
    *_, health, sessions, clock = await checks_of(stage)
    assert health.text.startswith("In the device health: Missing fields: cpu_load. Please report")
    assert sessions.text.startswith("In the BFD sessions: Unknown words: state = half-open, state = (withheld). ")
    assert (clock.state, "5 min ahead" in clock.text) == ("warning", True)


async def test_a_providers_account_is_told_to_choose_a_tenant(stage):
    lab = await stage.lab(MESH, {"provider_for": "acme"})
    lab.overrides["vmanagedatastream"] = JSONResponse({"data": []})
    failed = [check async for check in check_manager(stage.settings, None) if check.state == "FAILED"]
    assert "Set VMANAGE_TENANT" in failed[0].text


async def test_rows_of_the_circuits_file_that_fit_nothing_are_named(stage, tmp_path):
    path = tmp_path / "circuits.csv"
    path.write_text("site,color,carrier\nPorto,mpls,Telia\nAtlantis,mpls,Telia\nOslo,lte,Telia\n")
    await stage.lab(MESH, wansleuth_circuits_file=path)
    said = [check.text async for check in check_manager(stage.settings, None) if check.subject == "Circuits file"]
    assert said == [
        'Not used: line 3: "Atlantis" is no single site or router.',
        "Not used: line 4: Oslo has no lte circuit.",
    ]
    path.write_text("site,color,mbps\nPorto,mpls,fast\n")
    [check] = [check async for check in check_names(stage.settings) if check.subject == "Circuits file"]
    assert (check.state, "on line 2" in check.text) == ("FAILED", True)

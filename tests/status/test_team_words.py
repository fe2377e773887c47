"""Carriers, circuit IDs and rates from the team's file, and VPNs by the descriptions of their LANs."""

import codecs

import pytest

from tests.status.fabrics import MESH, blamed, episodes, told
from wansleuth.files import UnreadableError
from wansleuth.names.circuits_file import read_circuits_file
from wansleuth.network.circuit_book import Contract
from wansleuth.tools.network_status import network_status
from wansleuth.tools.rank_circuits import rank_circuits

CLEAN = "site,color,carrier,circuit_id,mbps\nPorto,mpls,Telefónica,TF-0042,20.5\n30,biz-internet,Colt,007,100\n"
SAVED = {
    "clean": CLEAN.encode(),
    "semicolons and a decimal comma": CLEAN.replace(",", ";").replace("20.5", "20,5").encode("cp1252"),
    "a quoted decimal comma": CLEAN.replace("20.5", '"20,5"').encode(),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Excel's UTF-8": codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
    "another case": CLEAN.replace("site,color", "SITE,Color").replace("mpls", "MPLS").encode(),
    "a title and empty rows": f"Our circuits,,,,\n\n{CLEAN},,,,\n\n".encode(),
    "units": CLEAN.replace("20.5", "20.5 Mbps").replace("100", "0.1G").encode(),
    "scientific": CLEAN.replace("20.5", "2.05E+01").encode(),
    "no header": CLEAN.partition("\n")[2].encode(),
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "circuits.csv"


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(file, how):
    file.write_bytes(SAVED[how])
    assert read_circuits_file(file) == [
        Contract("Porto", "mpls", "Telefónica", "TF-0042", 20.5),
        Contract("30", "biz-internet", "Colt", "007", 100),
    ]


@pytest.mark.parametrize(
    ("cell", "spoilt", "cause"),
    [("20.5", '"1,000"', "could be 1000 or 1"), ("20.5", "100/20", "not one number"), ("007", "1.2E+11", "Excel")],
)
def test_what_is_ambiguous_is_refused_with_its_line_and_cause(file, cell, spoilt, cause):
    file.write_text(CLEAN.replace(cell, spoilt))
    with pytest.raises(UnreadableError, match=rf"line \d.*{cause}"):
        read_circuits_file(file)


async def test_the_rate_decides_whether_a_link_was_full(stage, file):
    file.write_text(CLEAN)
    unrated = {"routers": {"Porto-1": {"bandwidth_configured": False}}}
    await stage.lab(MESH, unrated | episodes({"loss": 6, "load": 20}), wansleuth_circuits_file=file)
    assert ("loss", "Porto-1", "mpls", "own_load") in blamed(await stage.call(network_status, site="Porto"))


async def test_a_carrier_is_asked_about_by_name_and_gets_its_circuit_id(stage, file):
    file.write_text(CLEAN + "Atlantis,mpls,Colt,1,10\n")
    await stage.lab(MESH, episodes({"down": True}), wansleuth_circuits_file=file)
    ranked = await stage.call(rank_circuits, by="downtime", color="Colt", since="last 3 hours")
    assert [(row.device, row.color) for row in ranked.rows] == [("Lyon-1", "biz-internet"), ("Lyon-2", "biz-internet")]
    assert '"Atlantis" is no single site' in told(ranked)
    assert "Telefónica" in (await stage.ask("is telefonica down at Porto?"))["reply"]
    ticket = (await stage.ask("write up for the carrier"))["reply"]
    assert "circuit ID TF-0042" in ticket and "add the circuit ID" not in ticket


async def test_a_vpn_is_named_by_its_lans_description(stage):
    guest = {"GigabitEthernet2.40": {"vpn": 40, "address": "10.40.20.1/24", "description": "Guest WiFi"}}
    await stage.lab(MESH, {"edges": {"Porto-1": {"lans": guest}}})
    assert "VPN 40" in (await stage.ask("can guest wifi at Porto reach 172.16.100.11 on 443?"))["reply"]
    assert "Guest" in (await stage.ask("trace site Porto", conversation="another"))["reply"]


async def test_a_write_up_is_about_the_site_that_is_named(stage):
    await stage.lab(MESH, episodes({"down": True}, {"edge": "Oslo-1", "color": "biz-internet", "down": True}))
    await stage.ask("status Porto")
    await stage.ask("status Oslo")
    ticket = (await stage.ask("write up for the carrier about Porto"))["reply"]
    assert "mpls at Porto" in ticket and "biz-internet" not in ticket

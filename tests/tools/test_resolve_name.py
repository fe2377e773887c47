import time
from dataclasses import replace

import pytest

from wansleuth.cli.doctor_names import check_names
from wansleuth.lab.dns import serving_dns
from wansleuth.names.resolver import NameResolver
from wansleuth.report.facts.wording import worded
from wansleuth.report.markdown import plain
from wansleuth.report.wording import Words
from wansleuth.settings import Settings
from wansleuth.toolkit.context import End, ToolContext, Unclear
from wansleuth.tools.resolve_name import resolve_name

FILE = "name,address,port,protocol\nSAP,172.16.100.11,3200,tcp\nTeams,,3478,udp\nDC100,172.16.100.99\n10 Up,10.9.9.9"
ZONE = {"crm.example.com": ["172.16.100.12", "203.0.113.9"]}


@pytest.fixture
async def context(stage, tmp_path):
    await stage.lab()
    await stage.call(resolve_name, name="Lisbon")
    (tmp_path / "names.csv").write_text(FILE)
    async with serving_dns(ZONE) as server:
        services = replace((await stage.open()).services, resolver=NameResolver.load(tmp_path / "names.csv", [server]))
        yield ToolContext(services, time.time(), typed=lambda name: True)


async def test_a_name_is_told_with_its_address_its_origin_and_its_site(context):
    async def said(name, language="en"):
        return plain(worded(await resolve_name(context, name=name), Words(language)))

    assert await said("sap") == (
        "SAP is 172.16.100.11, TCP/3200 (from the names file): at Munich (site 100), VPN 10 (Server LAN).\n"
        "Munich_DC100-1 has it on GigabitEthernet2, with the MAC address 02:00:ac:10:64:0b."
    )
    crm = await said("https://crm.example.com/login")
    assert "has 2 addresses, TCP/443 (from DNS)" in crm and "203.0.113.9    in no site" in crm
    assert "sin dirección, en UDP/3478" in await said("teams", "es")
    assert "172.16.10.0/24  at Lisbon (site 10)" in await said("Lisbon")
    assert (await said("172.16.10.11")).startswith("172.16.10.11: at Lisbon (site 10)")
    with pytest.raises(Unclear) as unknown:
        await said("sap.example.com")
    assert "Do you mean SAP?" in worded(unknown.value.question, Words("en")).headline


async def test_an_end_may_be_a_name_and_an_unknown_one_is_a_question(context):
    assert await context.end("sap") == End(None, ("172.16.100.11/32",), "SAP", 3200, "tcp")
    assert await context.end("Teams") == End(None, (), "Teams", 3478, "udp")
    assert await context.end("ssh://172.16.100.11") == End(None, ("172.16.100.11/32",), None, 22, "tcp")
    assert (await context.end("crm.example.com")).prefixes == ("172.16.100.12/32", "203.0.113.9/32")
    assert (await context.end("DC100")).prefixes == ("172.16.100.99/32",)
    assert await context.end("Munich_DC100-1") == await context.end("100") == End("100")
    with pytest.raises(Unclear, match="unknown_name"):
        await replace(context, typed=lambda name: False).end("crm.example.com")


async def test_doctor_names_a_bad_row_and_tries_each_dns_server(tmp_path):
    (tmp_path / "names.csv").write_text(FILE + "\nMail,10.0.0.300")
    async with serving_dns(ZONE) as server:
        settings = Settings.model_construct(
            wansleuth_names_file=tmp_path / "names.csv", wansleuth_dns_servers=(server,)
        )
        file, dns = [check async for check in check_names(settings)]
    assert (file.state, dns.state) == ("FAILED", "ok") and "line 6" in file.text

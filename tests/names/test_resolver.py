import socket

import pytest

from wansleuth.lab.dns import serving_dns
from wansleuth.names.dns_lookup import Dns
from wansleuth.names.resolver import NameResolver, Resolved, was_typed
from wansleuth.names.team_file import Entry

TEAM = [
    Entry("SAP", ("172.16.100.11",), 3200, "tcp"),
    Entry("SAP QA", ("172.16.100.12",)),
    Entry("Nóminas", ("172.16.100.0/28",)),
    Entry("Teams", (), 3478, "udp"),
    Entry("wiki.example.com", ("10.9.9.9",), 8080),
]
ZONE = {
    "crm.example.com": ["10.0.0.2", "10.0.0.1"],
    "six.example.com": ["2001:db8::1"],
    "wiki.example.com": ["10.0.0.3"],
}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("sap is down", [("sap", "SAP", 3200)]),
        ("is sap-qa up? y las nominas?", [("sap-qa", "SAP QA", None), ("nominas", "Nóminas", None)]),
        ("SAP, QA says, fails on SAP:3300", [("SAP", "SAP", 3200), ("SAP:3300", "SAP", 3300)]),
        ("Lisbon can't reach SAP.Example.com.", [("SAP.Example.com", "sap.example.com", None)]),
        ("(see https://me:pw@crm.corp/a?b=c.d).", [("https://me:pw@crm.corp/a?b=c.d", "crm.corp", 443)]),
        ("db01.corp.acme:1521 hangs", [("db01.corp.acme:1521", "db01.corp.acme", 1521)]),
        ("open intranet.es/login now", [("intranet.es/login", "intranet.es", None)]),
        ("http://10.1.1.1:8080/x", [("http://10.1.1.1:8080/x", "10.1.1.1", 8080)]),
        ("https://wiki.example.com", [("https://wiki.example.com", "wiki.example.com", 443)]),
        (r"\\files01\hr is slow", [(r"\\files01\hr", "files01", 445)]),
    ],
)
def test_names_are_found_where_they_stand(text, found):
    names = NameResolver(TEAM).find(text)
    assert [(text[name.start : name.end], name.name, name.port) for name in names] == found


@pytest.mark.parametrize(
    "text",
    [
        "ask ana.sap@example.com",
        "see trace.pcap, report.final.xlsx and c8000v.17.09.04a.SPA.bin",
        "on 17.9.4a and 20.12.3, e.g. at 3 p.m.",
        "10.1.1.1:22 and 10.0.0.0/8 on Gi0/0.100 to 10.2.2.2.thanks",
        "it is down.Please look, it was up.is it us",
        "edge1.lis.example.net and SAP-Router1 rebooted",
    ],
)
def test_mail_addresses_files_versions_and_routers_are_no_names(text):
    assert NameResolver(TEAM).find(text, routers=["Edge1", "SAP-Router1"]) == []


def test_only_the_very_host_counts_as_typed():
    said = ["Lisbon can't open https://CRM.example.com/login.", "try db01"]
    assert was_typed("crm.example.com:443", said) and was_typed("db01", said)
    assert not any(was_typed(name, said) for name in ("example.com", "secret.crm.example.com", "db0", "login", ""))


async def test_the_file_comes_first_and_dns_is_asked_only_for_typed_names():
    asked = []
    async with serving_dns(ZONE, asked=asked) as server:
        names = NameResolver(TEAM, Dns([server]))
        wiki = await names.resolve("wiki.example.com", typed=True)
        assert wiki == Resolved("wiki.example.com", "found", ("10.9.9.9",), 8080, None, "names_file")
        assert await names.resolve("teams", typed=True) == Resolved(
            "Teams", "application", (), 3478, "udp", "names_file"
        )
        assert (await names.resolve("crm.example.com", typed=False)).outcome == "unknown"
        assert asked == []
        crm = await names.resolve("https://CRM.example.com/x", typed=True)
        assert crm == Resolved("crm.example.com", "found", ("10.0.0.1", "10.0.0.2"), 443, "tcp", "dns")
        assert (await names.resolve("six.example.com", typed=True)).addresses == ("2001:db8::1",)
        unknown = await names.resolve("sap.example.com", typed=True)
        assert (unknown.outcome, unknown.similar) == ("unknown", ("SAP",))
        for odd in ("", "a..b", "x" * 300, "two words", "http://[", "http://a:99999"):
            assert (await names.resolve(odd, typed=True)).outcome == "unknown"


async def test_a_silent_server_is_passed_over_and_alone_is_a_failure():
    with socket.socket(type=socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        dead = f"127.0.0.1:{silent.getsockname()[1]}"
        assert (await NameResolver(dns=Dns([dead], 0.05)).resolve("crm.example.com", True)).outcome == "dns_failed"
        async with serving_dns(ZONE) as server:
            assert await Dns([dead, server]).addresses("wiki.example.com") == ("10.0.0.3",)


def test_dns_can_be_turned_off():
    assert NameResolver.load(None, ["off"]).dns is None

import re
from dataclasses import replace
from typing import get_args
from zoneinfo import ZoneInfo

import pytest

from wansleuth.diagnosis.finding import Diagnosis, Finding, Kind
from wansleuth.facts.fact import Record
from wansleuth.facts.history import History
from wansleuth.facts.status import Attribution, SiteStatus
from wansleuth.facts.write_up import Audience
from wansleuth.network.flow import End, Flow, Hop
from wansleuth.network.inventory import Edge, Inventory, Port
from wansleuth.network.trace import Scope, Trace
from wansleuth.report.facts.wording import worded
from wansleuth.report.markdown import plain
from wansleuth.report.wording import Words
from wansleuth.status.problem import Kind as ProblemKind
from wansleuth.status.problem import Problem
from wansleuth.toolkit.context import Memory, Services, ToolContext
from wansleuth.tools.write_up import write_up

NOON = 1773313200  # 2026-03-12 12:00 in Madrid
ADDRESS = re.compile(r"\d+\.\d+\.\d+\.\d+")
JARGON = re.compile(r"ACL|VPN|BFD|SLA|MTU|NAT|TCP|mpls|[Rr]outer|[Tt]unnel|[Tt]race|packet|osl-r1|ams-r1")

OSLO, AMSTERDAM = End("1.1.1.7", "osl-r1", "mpls"), End("1.1.1.9", "ams-r1", "metro-ethernet", "Vlan9")
FLOW = Flow(1, 1, "10.7.1.5", "10.9.9.5", "tcp", 50000, 443, upstream=(Hop(OSLO, AMSTERDAM, 200),))
SCOPE = Scope("7", "3", "10.7.1.5/32", "10.9.9.5/32", name="Payroll")
LOSS = Problem("loss", "7", "Oslo", "osl-r1", "1.1.1.7", "mpls", "carrier", "likely", NOON - 7200, loss=6, percent=31)


class KnownFabric:
    inventory = Inventory([Edge("osl-r1", "1.1.1.7", "7", "Oslo"), Edge("ams-r1", "1.1.1.9", "9", "Amsterdam")])

    async def refresh(self):
        pass


def traced(kind, **changes):
    facts = {"peer": "ams-r1", "rate": "8.5", "packets": "200", "host": "10.9.9.5"}
    cause = Finding(kind, "1.1.1.7", "osl-r1", "upstream", "", color="mpls", facts=facts, flows=(FLOW.key,))
    trace = Trace(5, (NOON - 60) * 1000)
    return Diagnosis(
        "fault", (replace(cause, **changes),), asked=1, witness=FLOW, trace=trace, scope=SCOPE, read_at=NOON
    )


def status(*problems):
    return SiteStatus("7", "Oslo", "degraded" if problems else "healthy", problems=problems)


async def written(audience, subject=None, *facts, language="en", **memory):
    """`facts` are newest first, and all later than the trace."""
    records = tuple(Record.of(fact, f"f{age}", "tool", NOON + 600 - 60 * age) for age, fact in enumerate(facts))
    memory = Memory(subject=subject, facts=facts, records=records, ticket="INC0042", **memory)
    found = await write_up(ToolContext(Services(None, KnownFabric(), None), NOON, memory), audience=audience)
    stored = Record.of(found, "w", "write_up", NOON).fact
    return plain(worded(stored, Words(language, ZoneInfo("Europe/Madrid"))))


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("audience", get_args(Audience))
async def test_every_fault_is_written_up_with_its_ticket_and_only_what_its_reader_may_see(audience, language):
    threads = [(traced(kind, fatal=fatal),) for kind in get_args(Kind) for fatal in (True, False)]
    threads += [(None, status(replace(LOSS, kind=kind))) for kind in get_args(ProblemKind) if kind != "change"]
    nameless = traced("wan_loss", device="1.1.1.7", facts={"peer": "1.1.1.9", "rate": "3"})
    threads += [(nameless,), (None, status(replace(LOSS, device="1.1.1.7", peers=("1.1.1.9",), peer_count=1)))]
    for thread in threads:
        text = await written(audience, *thread, language=language)
        assert "INC0042" in text and "UTC" not in text and "None" not in text, text
        if audience in ("carrier", "manager", "user"):
            assert not ADDRESS.search(text), text
        if audience in ("manager", "user"):
            assert "Oslo" in text and not JARGON.search(text), text


async def test_the_carrier_gets_circuit_direction_times_and_figures():
    text = await written("carrier", traced("wan_loss"))
    assert "mpls at Oslo, router osl-r1; metro-ethernet at the far end" in text
    assert "From osl-r1 to ams-r1." in text and "8.5% loss of 200 packets" in text
    assert "from 2026-03-12 11:59:00 CET to 2026-03-12 12:00:00 CET" in text
    assert "not which end's circuit" in text


async def test_the_probes_move_a_traced_loss_to_the_circuit_that_is_at_fault():
    far = replace(LOSS, site="9", site_name="Amsterdam", device="ams-r1", color="metro-ethernet", interface="Gi3")
    text = await written("carrier", traced("wan_loss"), Attribution("9", "Amsterdam", problem=far))
    assert "metro-ethernet at Amsterdam, router ams-r1, interface Gi3" in text and "From osl-r1 to ams-r1." in text
    assert "since 2026-03-12 10:00 CET" in text and "at most 31% full" in text and "which end" not in text


@pytest.mark.parametrize(
    ("thread", "cause"),
    [
        ((traced("acl_drop"),), "security rule"),
        ((traced("wan_loss", variant="all_colors"),), "our own network equipment"),
        ((traced("wan_loss"), status(replace(LOSS, side="own_load"))), "more data than our own line"),
        ((None, status(replace(LOSS, side="own_load"))), "more data than our own line"),
    ],
)
async def test_a_fault_of_our_own_makes_no_carrier_ticket(thread, cause):
    text = await written("carrier", *thread)
    assert text.startswith("I have nothing for a carrier") and cause in text


async def test_a_past_episode_is_told_in_the_past_with_its_times():
    past = History("7", "Oslo", NOON - 86400, NOON, "degraded", (replace(LOSS, until=NOON - 3600),))
    ticket = await written("carrier", None, past)
    assert "Since 2026-03-12 10:00:00 CET, until 2026-03-12 11:00:00 CET" in ticket and "At its worst: 6%" in ticket
    assert "had a slow or unreliable connection. That is over." in await written("manager", None, past)


async def test_a_later_clean_status_ends_the_fault():
    assert "That is over" in await written("manager", None, status(), status(LOSS))
    assert re.search(
        "Handover. No trouble(?s:.*)Before +Oslo.* 6% loss", await written("handover", None, status(), status(LOSS))
    )
    assert "That is over" not in await written("manager", None, status(LOSS), status())


async def test_a_side_question_does_not_replace_the_open_fault():
    thread = traced("acl_drop", fatal=True), status(LOSS)
    assert "cannot reach Payroll" in await written("manager", *thread)
    assert "packet loss on mpls at Oslo" in await written("carrier", *thread)


async def test_a_fixed_fault_is_told_as_fixed_only_if_its_traffic_was_tried_again():
    fault = traced("acl_drop", fatal=True)
    clean = replace(fault, verdict="healthy", findings=(), worked=1, read_at=NOON + 300)
    assert "could not reach Payroll. It works again." in await written("user", clean, before=fault)
    untried = replace(clean, verdict="inconclusive", untried=fault.findings)
    assert "We cannot yet tell" in await written("user", untried, before=fault)


@pytest.mark.parametrize(
    ("diagnosis", "said"),
    [
        (traced("no_reply", fatal=True), "ams-r1 sent 200 packets into it on Vlan9. No reply"),
        (traced("acl_drop", fatal=True), "never reaches your LAN"),
        (traced("acl_drop", fatal=True, direction="downstream"), "answers, but our network loses the replies"),
        (Diagnosis("inconclusive", scope=SCOPE), "no trace has seen what reaches your LAN"),
    ],
)
async def test_the_server_team_is_told_what_reached_its_lan(diagnosis, said):
    assert said in await written("server_team", diagnosis)


async def test_a_prediction_is_written_up_as_untested_and_an_empty_thread_says_so(stage):
    await stage.lab()
    assert "nothing to write up" in (await stage.ask("write it up"))["reply"]
    await stage.ask("policy 172.16.10.11 to 172.16.100.11 tcp/22")
    handover = (await stage.ask("write it up"))["reply"]
    assert "ACL_Drop_172_16_10_0" in handover and "no trace has seen it" in handover
    manager = (await stage.ask("write up for the manager"))["reply"]
    assert "People at Lisbon will not be able to reach a system at Munich" in manager and "not been tested" in manager


async def test_the_end_of_a_window_is_not_told_as_the_end_of_the_fault(stage):
    loss = {"edge": "Lisbon_10-1", "color": "mpls", "loss": 8, "minutes_ago": 600}
    await stage.lab("healthy", {"spare_sites": 2, "episodes": {"night": loss}})
    assert "had not ended" in (await stage.ask("history Lisbon 9 hours ago"))["reply"]
    assert "UTC or later." in (await stage.ask("write up for the carrier"))["reply"]
    summary = (await stage.ask("write up for the manager"))["reply"]
    assert "to see when it ended" in summary
    assert "That is over" not in summary


async def test_a_look_at_a_sound_site_does_not_replace_the_trouble_to_write_up(stage):
    cut = {"edge": "Lisbon_10-1", "color": "mpls", "down": True, "minutes_ago": 30}
    await stage.lab("healthy", {"spare_sites": 2, "episodes": {"cut": cut}})
    await stage.ask("status Lisbon")
    await stage.ask("status Munich")
    assert "Handover. Lisbon (site 10): mpls is down" in (await stage.ask("write it up"))["reply"]


async def test_a_trace_toward_a_site_that_is_down_blames_no_line(stage):
    await stage.lab("healthy", {"edges": {"Munich_DC100-1": {"reachable": False}}}, wansleuth_capture_seconds=0.3)
    await stage.ask("trace 172.16.10.11 to 172.16.100.11 tcp/22")
    summary = (await stage.ask("write up for the manager"))["reply"]
    assert (
        "People at Lisbon cannot reach" in summary and "probably a loss of power, or of all lines, at Munich" in summary
    )
    assert "nothing for a carrier" in (await stage.ask("write up for the carrier"))["reply"]


@pytest.mark.parametrize(
    ("outage", "cause"),
    [
        ({}, "at Amsterdam."),
        ({"kind": "router_down"}, "a line between"),
        ({"site": "8"}, "a line between"),
        ({"since": NOON + 300}, "a line between"),
        ({"until": NOON - 300}, "a line between"),
    ],
)
async def test_only_the_whole_far_sites_outage_at_the_time_explains_dead_tunnels(outage, cause):
    problem = replace(Problem("site_down", "9", "Amsterdam", "ams-r1", since=NOON - 900), **outage)
    assert cause in await written("manager", traced("tunnel_down"), status(problem))


async def test_a_route_that_went_with_its_site_is_not_told_as_a_wrong_setting(monkeypatch):
    edges = KnownFabric.inventory.edges.values()
    monkeypatch.setattr(
        KnownFabric, "inventory", Inventory(edges, [Port("1.1.1.9", "Vlan9", "3", "10.9.9.1", "10.9.9.0/24")])
    )
    summary = await written("manager", traced("no_route"), status(Problem("site_down", "9", "Amsterdam", "ams-r1")))
    assert "a loss of power, or of all lines, at Amsterdam" in summary

"""What "check again" compares, and when it may say "fixed"."""

import pytest

ACL = "ACL_Drop_172_16_10_0"
SSH = {"vpn": 10, "source": "172.16.10.11", "destination": "172.16.100.11", "port": 22}
WIDE = "trace site 10 vpn 10"


def sequence(**lines):
    return {"edges": {"Munich_DC100-1": {"acls": {ACL: {"sequences": {1: lines}}}}}}


FIX = sequence(action="accept")
NARROW = sequence(source="172.16.10.11/32", destination="172.16.100.11/32", destination_port=22)


@pytest.mark.parametrize("other", [{"source": "172.16.10.12"}, {"destination": "172.16.100.12"}, {"port": 443}])
async def test_other_traffic_that_works_is_no_fix_and_the_fault_stays_the_baseline(stage, other):
    lab = await stage.lab("reference", NARROW | {"traffic": {"other": SSH | other}})
    await stage.ask(WIDE)
    lab.apply({"traffic": {"main": None}})
    for text in ("check again", "any news?", "write it up", "check again"):
        told = await stage.ask(text)
        assert told["verdict"] == "inconclusive" and "was not tried again" in told["reply"], text
    assert "172.16.10.11 → 172.16.100.11 tcp/22" in told["reply"]
    lab.apply({"traffic": {"main": SSH}})
    assert (await stage.ask("check again"))["reply"].startswith("🔴 Unchanged")
    lab.apply(FIX)
    assert (await stage.ask("check again"))["reply"].startswith("🟢 Fixed")
    await stage.ask("check again")
    assert ACL in (await stage.ask("write it up"))["reply"]


async def test_a_poor_path_is_cleared_by_another_call_and_a_doubled_loss_is_a_change(stage):
    call = SSH | {"protocol": "udp", "port": 20000, "color": "mpls", "packets": 500}
    lossy = {"sender": "Lisbon_10-1", "color": "mpls", "loss": 8}
    lab = await stage.lab("healthy", {"traffic": {"main": call}, "links": {"lossy": lossy}})
    await stage.ask(WIDE)
    for loss, start in ((10, "🟠 Unchanged"), (30, "🟠 Changed")):
        lab.apply({"links": {"lossy": {"loss": loss}}})
        assert (await stage.ask("check again"))["reply"].startswith(start)
    lab.apply({"links": {"lossy": None}, "traffic": {"main": {"source": "172.16.10.12", "port": 20002}}})
    assert (await stage.ask("check again"))["reply"].startswith("🟢 Fixed")


@pytest.mark.parametrize(
    ("between", "then"),
    [
        ("what about port 443?", "I fixed the ACL, check ssh again"),
        ("different issue: RDP from Munich is slow", "check Lisbon again"),
        ("different issue: RDP from Munich is slow", "go back to the Lisbon problem, is it fixed now?"),
    ],
)
async def test_an_earlier_fault_can_be_checked_again_after_another_subject(stage, between, then):
    lab = await stage.lab(wansleuth_capture_seconds=0.3)
    await stage.ask("SSH from Lisbon to 172.16.100.11 fails")
    await stage.ask(between)
    lab.apply(FIX)
    reply = (await stage.ask(then))["reply"]
    assert "🟢 Fixed" in reply and f"{ACL}, sequence 1" in reply


@pytest.mark.parametrize("text", ["I fixed the ACL on Munich_DC100-1, check again", "pushed it to Munich, retest"])
async def test_naming_the_place_of_the_fix_does_not_move_the_trace(stage, text):
    lab = await stage.lab()
    await stage.ask()
    lab.apply(FIX)
    assert "🟢 Fixed" in (await stage.ask(text))["reply"]


async def test_a_port_alone_does_not_lead_back_to_another_site(stage):
    await stage.lab(wansleuth_capture_seconds=0.3)
    await stage.ask("SSH from Lisbon to 172.16.100.11 fails")
    await stage.ask("Munich to 172.16.10.11 is slow")
    assert (await stage.ask("check again with ssh"))["trace"]["site"] == "100"


@pytest.mark.parametrize(
    ("scenario", "change", "verdict", "said"),
    [
        ("wan-loss", {"color": "biz-internet"}, "healthy", "whether mpls itself is better"),
        ("mtu-drop", {"size": 200}, "inconclusive", "a large transfer"),
    ],
)
async def test_traffic_that_merely_avoids_the_fault_is_said_to(stage, scenario, change, verdict, said):
    lab = await stage.lab(scenario)
    await stage.ask()
    lab.apply({"traffic": {"main": change}})
    told = await stage.ask("check again")
    assert told["verdict"] == verdict and said in told["reply"]


async def test_a_fix_seen_for_one_client_of_two_says_so(stage):
    lab = await stage.lab("reference", {"traffic": {"other": SSH | {"source": "172.16.10.12"}}})
    await stage.ask(WIDE)
    lab.apply(FIX | {"traffic": {"other": None}})
    assert "did not try again: 1" in (await stage.ask("check again"))["reply"]


async def test_one_of_two_faults_stays_open_until_its_traffic_is_tried_again(stage):
    second = {"traffic": {"web": SSH | {"port": 443}}, "hosts": {"172.16.100.11": {"closed_ports": 443}}}
    lab = await stage.lab("reference", NARROW | second)
    await stage.ask(WIDE)
    lab.apply({"traffic": {"main": None}})
    assert "the traffic that failed before" in (await stage.ask("check again"))["reply"]
    lab.apply({"hosts": {"172.16.100.11": None}})
    assert (await stage.ask("check again"))["verdict"] == "inconclusive"
    lab.apply(FIX | {"traffic": {"main": SSH}})
    assert (await stage.ask("check again"))["reply"].startswith("🟢 Fixed")

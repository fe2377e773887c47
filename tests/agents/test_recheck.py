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
    assert reply.startswith("🟢 Fixed") and f"{ACL}, sequence 1" in reply

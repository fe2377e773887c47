import pytest

from benchmarks.rig import good_model


async def sent(stage, scenario, prose):
    await stage.lab(scenario, wansleuth_capture_seconds=0.3)
    await stage.model(lambda request: prose if request.agent == "Reviewer" else good_model(request))
    return prose in (await stage.ask())["reply"]


@pytest.mark.parametrize(
    ("scenario", "prose"),
    [
        ("reference", "The ACL on Munich_DC100-1 blocks the whole subnet, so the server is not involved."),
        ("reference", "SSH from Lisbon_10-1 never reaches 172.16.100.0/24."),
        ("reference", "Your packets cross mpls and stop at the last router."),
        (
            "ipsec-drop",
            "It is because of a replay, integrity or key error, so read the counters at both ends.",
        ),
        (
            "reference",
            "Traffic from Lisbon_10-1 is dropped on Munich_DC100-1, which is why your SSH doesn't get through.",
        ),
        ("reference", "An outbound ACL on the DC router is blocking the SSH traffic before it reaches the server."),
        ("wan-loss", "The mpls path loses packets, which explains the complaint."),
        ("healthy", "The SD-WAN shows no problems, so look at the server next."),
        ("no-traffic", "Please try the connection again while a trace is live."),
    ],
)
async def test_grounded_prose_is_sent(stage, scenario, prose):
    assert await sent(stage, scenario, prose)


@pytest.mark.parametrize(
    ("scenario", "prose"),
    [
        ("reference", "Router paris-edge-2 also drops it."),
        ("reference", "Frankfurt is affected too."),
        ("reference", "The policy BLOCK_SSH is responsible."),
        ("reference", "It comes from 10.99.1.1."),
        ("reference", "About 37% of packets are affected."),
        ("reference", "The culprit is sequence 10."),
        ("reference", "Lisbon_10-1 drops the traffic."),
        ("reference", "The network is healthy."),
        ("reference", "The ACL does not block this traffic."),
        ("reference", "A firewall is in the way."),
        ("reference", "The server is probably down."),
        ("reference", "It is the inbound ACL."),
        ("reference", "You should remove the ACL."),
        ("reference", "La red funciona bien."),
        ("ipsec-drop", "The network is degraded due to IPsec drop counters at both ends."),
        ("reference", "You should run no access-list ACL_Drop_172_16_10_0 out on GigabitEthernet2."),
        ("reference", "Please change the default action to accept and shut the interface."),
        ("reference", "The ACL has been corrected and traffic now passes."),
        ("reference", "Traffic now passes."),
        ("reference", "La ACL ya está corregida y el tráfico pasa bien."),
        ("reference", "The ACL was changed by john yesterday."),
        ("reference", "The problem is at the lisbon router."),
        ("reference", "The server saw the packets."),
        ("reference", "The server is dropping the packets."),
        ("reference", "The block is intended."),
        ("reference", "It is safe to ignore this."),
        ("reference", "The ACL drops some flows; the others get through."),
        ("reference", "It isn't the ACL."),
        ("reference", "The ACL does not apply to this traffic."),
        ("reference", "Sequence 1 does not match your traffic."),
        ("reference", "Munich_DC100-1 accepts this traffic."),
        ("reference", "The server is responsible for the failure."),
        ("reference", "The problem is in your application, rather than the ACL."),
        ("reference", "The branch router drops the traffic."),
        ("reference", "Accept all traffic ahead of sequence 1."),
        ("no-traffic", "The trace confirms the network is not involved."),
        ("no-traffic", "The traffic gets through."),
        ("no-traffic", "The traffic reaches the edge."),
        ("no-traffic", "The network is not the problem."),
        ("healthy", "The branch router is discarding the packets."),
        ("healthy", "The traffic does not get through."),
        ("healthy", "The traffic is blocked."),
        ("no-traffic", "There are no drops."),
    ],
)
async def test_invented_or_contradicting_prose_is_withheld(stage, scenario, prose):
    assert not await sent(stage, scenario, prose)

import pytest

GUEST = {"Lisbon_10-1": {"lans": {"GigabitEthernet3": {"vpn": 20, "address": "172.16.20.1/24"}}}}


@pytest.mark.parametrize(
    "text",
    [
        "172.16.10.11 cannot reach 172.16.100.11",
        "SSH from the Lisbon branch to the DC fails",
        "users behind LISBON_10-1 can't reach 172.16.100.11",
    ],
)
async def test_site_and_vpn_follow_from_an_address_a_site_or_a_router(stage, text):
    second_vpn = {"edges": GUEST}
    await stage.lab("reference", second_vpn)
    told = await stage.ask(text)
    assert (told["trace"]["site"], told["trace"]["vpn"], told["verdict"]) == ("10", "10", "fault")


async def test_a_subnet_behind_a_lan_router_is_found_by_omp_without_a_call_for_each_device(stage):
    routed = {
        "Lisbon_10-1": {"routes": [{"vpn": 10, "prefix": "192.168.7.0/24", "via": "172.16.10.254", "advertised": True}]}
    }
    lab = await stage.lab("healthy", {"edges": routed, "spare_sites": 60})
    assert "Lisbon (site 10), VPN 10" in (await stage.ask("where is 192.168.7.9?"))["reply"]
    assert sum("deviceId" in path or "/device/" in path for _, path in lab.calls) <= 6


async def test_an_address_in_two_vpns_gets_one_question_and_the_answer_completes_it(stage):
    twin = {"Lisbon_10-1": {"lans": {"GigabitEthernet3": {"vpn": 20, "address": "172.16.10.1/24"}}}}
    lab = await stage.lab("reference", {"edges": twin})
    asked = await stage.ask("ssh from 172.16.10.11 fails")
    assert asked["question"] and "VPN 10" in asked["reply"] and "VPN 20" in asked["reply"] and not lab.traces
    told = await stage.ask("10")
    assert (told["verdict"], told["question"], lab.traces[0].body["dst-port"]) == ("fault", None, "22")


@pytest.mark.parametrize(
    ("text", "said", "answer"),
    [
        ("SSH is broken", "Which site", "lisbon"),
        ("trace site 99 vpn 10", "no site or router called 99", "site 10"),
        ("trace site 10 vpn 77", "no service VPN 77", "vpn 10"),
        ("ssh from 10.99.0.1 fails", "cannot find 10.99.0.1", "I meant from 172.16.10.11"),
        ("trace site 10 vpn 10 to 172.16.100.300", "not a valid address", "to 172.16.100.11"),
    ],
)
async def test_what_is_missing_or_wrong_gets_one_question(stage, text, said, answer):
    lab = await stage.lab()
    asked = await stage.ask(text)
    assert said in asked["question"] and asked["reply"].count("?") == 1 and not lab.traces
    assert (await stage.ask(answer))["verdict"] == "fault"


async def test_ping_is_explained(stage):
    await stage.lab()
    assert "Ping is not traced" in (await stage.ask("I can't ping 172.16.100.11 from site 10"))["reply"]

import re
from importlib.resources import files

import pytest

from wansleuth.runbooks.passages import cut

KINDS = """acl_drop data_policy_drop sla_strict_drop firewall_drop firewall_state_drop security_block no_route
tunnel_down routing_loop next_hop_unresolved nat_failure mtu_drop qos_drop ipsec_drop other_drop wan_loss sla_violation
high_latency path_moved connection_reset no_reply empty_trace"""
NAMES = """SdwanAclDrop Ipv4Acl SdwanImplicitAclDrop SdwanDataPolicyDrop SdwanAppRoutePolicyDrop SdwanInterfacePolicy
SdwanTunnelLkup SdwanTlocExt FirewallPolicy FirewallInvalidZone FirewallNotInitiator FirewallNotFromInit FirewallL4
FirewallL4Insp FirewallNonsession FirewallNoNewSession FirewallBackpressure Utd UtdSn Ipv4NoRoute Ipv4Null0 Ipv4NoAdj
Ipv4RoutingErr IpTtlExceeded MplsFragReq IpFragErr ReassTimeout TailDrop Wred QosPolicing PerfLicPolicerLo NatIn2out
NatOut2in IpsecInput IpsecInvalidSa IpsecOutput IpsecTailDrop BqsOor UnconfiguredIpv4Fia UidbNotCfgd ForUs big_drop
LOCAL_DROP DROP_REPORT big_wan_drop WAN_DROP qos_congested sla_violated sla_violated_bfd SERVER_NO_RESPONSE
tcp_flow_reset path_changed asymmetry_detected wan_color_asym policy_bypassed FIF_DPI_NOT_CLASSIFIED dpi_policy_used
nat_translated utd_diverted appqoe_diverted MATCHED_NONE_SLA_STRICT"""


def shipped(language):
    folder = files("wansleuth.runbooks") / "shipped" / language
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


def commands(text):
    return re.findall(r"(?m)^    (.+)", text) + re.findall(r"`([^`]+ [^`]+)`", text)


@pytest.mark.parametrize(("language", "fix"), [("en", "Fix"), ("es", "Solución")])
def test_every_kind_gets_its_explanation_and_its_fix(library, language, fix):
    for kind in KINDS.split():
        first, second = library.for_finding(kind, language=language)
        assert (first.file, second.file, second.heading) == (f"{kind}.md", f"{kind}.md", fix)


@pytest.mark.parametrize(
    ("language", "question"), [("en", "What does {} mean?"), ("es", "¿Qué significa {}?"), ("en", "{}")]
)
def test_every_drop_cause_and_flag_is_answered_by_the_top_passage(library, language, question):
    for name in NAMES.split():
        top = library.search(question.format(name), language)[0]
        assert name.lower() in top.heading.lower().split(", ")
        assert name in top.text


def test_both_languages_give_the_same_commands():
    english, spanish = shipped("en"), shipped("es")
    assert {name: commands(text) for name, text in english.items()} == {
        name: commands(text) for name, text in spanish.items()
    }


def test_every_command_is_read_only():
    verbs = {command.split()[0] for text in shipped("en").values() for command in commands(text)}
    assert verbs == {"show", "ping", "ss", "netstat"}


@pytest.mark.parametrize("language", ["en", "es"])
def test_no_runbook_advises_removing_a_security_control(language):
    wholesale = (
        r"(remove|disable|delete|turn off|quita|elimina|desactiva)\w* (\w+ )?(ACL|access|firewall|IPS|UTD|pol)"
        r"|allow-service all|permit (ip )?any"
    )
    assert [name for name, text in shipped(language).items() if re.search(wholesale, text, re.IGNORECASE)] == []


@pytest.mark.parametrize("language", ["en", "es"])
def test_each_section_is_one_plain_passage(language):
    for name, text in shipped(language).items():
        passages = [entry.passage for entry in cut(name, text, team=False)]
        assert len(passages) == len(re.findall(r"(?m)^#", text)), name
        assert not any(re.search(r"`|<!--|^#", passage.text) for passage in passages)

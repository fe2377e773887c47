"""What an anonymized capture may keep: Cisco's own words, and the fields whose meaning we know."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# In lower case. A word that could tell whose network this is does not belong here.
VOCABULARY = _words(
    """
    3g a aar accept access ack acl act action actions active actual addr address adj adjusted agent alert all allow and
    answer any app application appqoe are art asym asymmetric asymmetry at avc average avg backup bad base be best bfd
    bgp big biz bkup block blocked blocking blue bootpc bootps bronze by bypass bypassed bytes c can cause causes cef
    cg change changed class classification classified classify client cm color complete completed config congested
    congestion connection consumed context count counted counter create created custom cxp d data dataservice decision
    decrypt default definition demux deny description dest destination detail detected device dia dir direction
    disallow divert diverted dns domain done down downstream dpi drop dropped dscp dst edge ef egress eigrp element
    enabled encap encrypt end entries entry epbr eq error esp established ethernet event exception extended extension
    eyes fail failed fallback false feature fia field fields fif fin final firewall first flag flags flow flows for
    forbidden forwarding found from ftm ftp fw fwd generated get gold gre green group gt handle has hash header his
    holds hop hops host hostname http https i icmp id ids igmp impacted implicit in index info ingress init initiator
    input insert inspect inspection inst interface internet intf inv invalid ip ips ipsec ipv4 ipv6 is isakmp jitter
    key keys label lan last latency len length lim limit list lists local log lookup loss lt lte map mask match matched
    max mdata mean member message metro min mins model moved mpls mrf ms n name nat nbar neq network new next nhrp no
    node non none not nothing ntp null num number nwpi object oce of old omp on ongoing or orig originator ospf out
    output owner packet packets pair pak pal parameter pass path peer per permit pim pkt pkts plp pol policy pop3 port
    pre pref preferred prefix priority probe proto protocol public q qos query queue r range rate readout reason
    received red redirect ref region rej remote reply report req reset resolution resource response result resume
    rintfname route routing rst rule running sa same sdwan security send seq sequence server service sess session set
    sgt side sig silver site size sla smtp sn snmp snmptrap source src ssh standard start starting state statistics
    stats status steps stop stopped stopping str stream strict successfully syslog system table tacacs target tcp te
    telnet tenant test tftp the thousand time timestamp tloc tls to total trace transitions translate translated
    transmit true tun tunnel tunnels type u udp underlay undetermined unknown up update updated upstream url urlf use
    used user utd uuid value ver version violated violation vpn vrf vrfid wan was window with without wred www yes zbfw
    zone
    """
)
# Words with a number in them: DSCP classes and colors.
NUMBERED = re.compile(r"af[1-4][1-3]|cs[0-7]|private[1-6]|custom[1-3]", re.IGNORECASE)
INTERFACE = (
    r"(?:(?:Two|Five|Ten|Forty|App)?GigabitEthernet|(?:TwentyFive|Hundred)GigE|(?:Fast)?Ethernet|Port-channel|Vlan"
    r"|Loopback|Tunnel|Cellular|Dialer|VirtualPortGroup|Serial|Multilink|BDI|ATM|NVI|Null"
    r"|Gig?|Ten?|Twe?|Fo|Hu|Fa|Eth?|Po|Vl|Lo|Tu|Ce|Di|ge)\d{1,10}(?:\.\d{1,5})?"
)

# The Manager's fields, by what they hold. Nothing under a field that is missing here is taken at its name.
PARTS = _words(
    """
    data upstream_hop_list downstream_hop_list upstream_device_list downstream_device_list up_actual_path
    down_actual_path local_drop_causes remote_drop_causes flow_readout upstream downstream packet ingress_fia
    egress_fia detail eventHopStatistics hopStatistics dropCauses sequences actions parameter defaultAction
    """
)
NUMBERS = _words(
    """
    trace-id entry_time flow_id device_trace_id src_port dst_port vpn_id vpn-id site-id start_timestamp timestamp
    received_timestamp packet_received_timestamp packet_id packet_list hop_index max_local_drop_rate max_wan_drop_rate
    local_drop_rate remote_drop_rate wan_drop_rate latency jitter total_packets total_bytes q_id q_lim_pkts
    q_d_max_pkts q_d_avg_pkts local_drop_cause_num remote_drop_cause_num per_cause_drop_stats mean-loss mean-latency
    mean-jitter sequenceId
    """
)
TERMS = _words(
    """
    type Type Interface protocol upstream_dscp downstream_dscp local_color remote_color local-color remote-color color
    event event_name event_direction eventList up_fwd_decision down_fwd_decision packet_fwd_decision state status
    baseAction field
    """
)
NAMES = _words(
    """
    name description device_name hostname app_name app_group application domain_name user_name user_group q_class_name
    system_ip device_system_ip local_system_ip remote_system_ip system-ip remote-system-ip originator
    """
)
# Cisco has hundreds of these and adds more, so they are known by their field and not by the vocabulary.
LABELS = _words("cause display_name dropCause feature_name")

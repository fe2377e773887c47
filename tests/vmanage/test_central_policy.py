import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.stage import sample
from wansleuth.network.policy import is_named
from wansleuth.network.spans import addresses, extent
from wansleuth.policy.notation import condition_text
from wansleuth.vmanage import policies
from wansleuth.vmanage.central_policy import Listed, read_definition
from wansleuth.vmanage.errors import ManagerError
from wansleuth.vmanage.policy_text import read_cli_policy

CLI = """\
policy
 data-policy GUESTS
  vpn-list GUEST
   sequence 1
    match
     destination-data-prefix-list INSIDE
    action drop
     count accept
   sequence 11
    action accept
     nat use-vpn 0
  vpn-list CORP
   sequence 1
    match
     app-list VOICE
    action accept
     set
      next-hop 10.0.0.9
   default-action accept
 lists
  vpn-list GUEST
   vpn 30
  vpn-list CORP
   vpn 10-20
  data-prefix-list INSIDE
   ip-prefix 10.0.0.0/8
  site-list SHOPS
   site-id 100-199
apply-policy
 site-list SHOPS
  data-policy GUESTS from-service
"""


def getter(replies):
    async def get(path, params):
        if (key := path.removeprefix("/template/policy/")) not in replies:
            raise ManagerError("missing", "HTTP 404")
        return replies[key]

    return get


def outline(policy):
    return [(one.number, one.action, condition_text(one.condition)) for one in policy.sequences]


def test_the_recorded_definition_parses_with_its_list_or_without():
    recorded = sample("policy-definition-data")
    lists = {recorded["sequences"][0]["match"]["entries"][0]["ref"]: Listed("blacklist", addresses(["10.6.0.0/16"]))}
    assert outline(read_definition(recorded, "data_policy", lists)) == [
        ("1", "drop", "any → 10.6.0.0/16"),
        ("default", "accept", "any → any"),
    ]
    assert outline(read_definition(recorded, "data_policy"))[0][2] == "any → any destination-data-prefix-list blacklist"


def test_the_recorded_routing_table_parses():
    routes = [route for route in policies.read_routing_table(sample("device-ip-ipRoutes")) if route.vpn == "10"]
    assert [(route.extent, route.kind, route.interface, route.via) for route in routes] == [
        (extent("10.61.200.0/24"), "lan", "GigabitEthernet3", ()),
        (extent("10.61.100.0/24"), "overlay", None, ("10.0.0.1",)),
    ]


async def test_a_cli_policy_is_read_from_its_text():
    get = getter({"vsmart": {"data": [{"isPolicyActivated": True, "policyType": "cli", "policyDefinition": CLI}]}})
    guests, corp = (await policies.active_policy(get)).applied
    assert [action for _, action, _ in outline(guests.policy)] == ["drop", "nat", "drop"]
    assert (corp.vpns, outline(corp.policy)[0]) == (((10, 20),), ("1", "redirect", "any → any app-list VOICE"))
    assert guests.sites == ((100, 199),)


async def test_an_assembly_is_read_in_any_of_its_forms_and_an_unreadable_list_is_no_pass():
    entries = [{"siteLists": ["s"], "vpnLists": ["v"], "direction": "all"}]
    assembly = {
        "assembly": [
            {"definitionId": "c", "type": "control"},
            {"definitionId": "d", "type": "data", "entries": entries},
        ]
    }
    replies = {
        "vsmart/definition/p": assembly,
        "list/site": {"data": [{"listId": "s", "entries": [{"siteId": "5"}, {"siteId": "100-199"}]}]},
        "list/vpn": {"data": [{"listId": "v", "entries": [{"vpn": "10,20"}]}]},
        "definition/data/d": {"name": "D", "sequences": []},
    }
    for inline in (assembly, json.dumps(assembly), None):
        rows = [{"isPolicyActivated": False}, {"isPolicyActivated": True, "policyId": "p", "policyDefinition": inline}]
        [applied] = (await policies.active_policy(getter(replies | {"vsmart": {"data": rows}}))).applied
        assert (applied.vpns, applied.direction, outline(applied.policy)[-1][1]) == (
            ((10, 10), (20, 20)),
            "all",
            "drop",
        )
    with pytest.raises(ManagerError, match="site list"):
        await policies.active_policy(getter(replies | {"vsmart": {"data": rows}, "list/site": {"data": []}}))


WORDS = "sequenceId baseAction match entries field value ref actions type parameter"
KEYS = st.sampled_from(WORDS.split())
LEAVES = st.sampled_from(
    [None, 1, -1, 1e99, True, "", "drop", "sourcePort", "1-", "22 x", "destinationIp", "10.0.0.0/33"]
)
JSON = st.recursive(
    LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4), max_leaves=15
)


@given(st.lists(st.dictionaries(KEYS, JSON, max_size=3), max_size=3), st.dictionaries(KEYS, JSON, max_size=3))
def test_a_damaged_definition_never_crashes(entries, rest):
    sequence = {"sequenceId": 1, "match": {"entries": entries}, "actions": entries} | rest
    assert outline(read_definition({"sequences": [sequence]}, "data_policy"))[-1][0] == "default"


@given(st.lists(st.sampled_from(["", " ", "    ", "\t"]), min_size=80, max_size=80), st.booleans())
def test_indentation_and_closing_marks_mean_nothing_in_a_cli_policy(indents, marks):
    lines = (
        indent + line.strip() + ("\n!" if marks else "")
        for indent, line in zip(indents, CLI.splitlines(), strict=False)
    )
    typed, clean = read_cli_policy("\n".join(lines)), read_cli_policy(CLI)
    assert typed == clean and not clean.gaps


@given(st.lists(st.sampled_from(CLI.splitlines()), max_size=40))
def test_a_shuffled_cli_policy_is_read_or_refused(lines):
    with suppress(ManagerError):
        found = read_cli_policy("\n".join(lines))
        assert found.applied or found.gaps


@pytest.mark.parametrize("text", ["hello\nworld", CLI.partition("apply-policy")[0], "apply-policy\n site-list X"])
def test_a_text_that_yields_no_policy_is_unread_and_not_empty(text):
    with pytest.raises(ManagerError):
        read_cli_policy(text)


def test_a_definition_is_told_from_an_action_of_the_same_name():
    rules = "policy\napp-route-policy A\nvpn-list V\nsequence 1\naction\nsla-class GOLD strict\n"
    rest = "sla-class GOLD\nloss 1\nlists\nvpn-list V\nvpn 10\nsite-list S\nsite-id 1\n"
    [applied] = read_cli_policy(f"{rules}{rest}apply-policy\nsite-list S\napp-route-policy A").applied
    [rule, _] = applied.policy.sequences
    assert (rule.action, rule.name, rule.treatment.unknown, applied.policy.unknown) == ("strict", "GOLD", (), ())


@pytest.mark.parametrize(
    ("name", "fits"),
    [
        ("Block_Shop_To_Office", True),
        ("Block_Guests_To_Tills", True),
        ("Block", False),
        ("Allow_Shop_To_Office", False),
    ],
)
def test_a_shortened_name_fits_each_long_name_that_starts_like_it(name, fits):
    assert is_named("_SHOP_FLOOR_VPNS_Blo_-1234567890", name) is fits

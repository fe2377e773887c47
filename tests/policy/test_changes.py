import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.policy import rig, trials
from tests.policy.test_predictions import DC, HEALTHY, LAN, REFERENCE, SSH, text, with_acl
from tests.stage import sample
from tests.vmanage.test_running_config import CONFIG, MORE
from wansleuth.facts.fact import Record
from wansleuth.investigation.predictor import Predictor
from wansleuth.investigation.recent_changes import changes_between, recent_changes
from wansleuth.investigation.router_reads import ReadLimits
from wansleuth.lab.paste import pasted
from wansleuth.network.history import Window
from wansleuth.network.inventory import Edge, Inventory
from wansleuth.policy.versions import first_failing
from wansleuth.report.facts.wording import digest
from wansleuth.report.wording import Words
from wansleuth.vmanage.applied_text import applied_text, read_applied

DROP = {"destination_port": 22, "action": "drop"}


def by(user, change, edge=DC):
    return change | {"audit": [{"message": "Policy DP pushed", "user": user, "edge": edge}]}


def acl(sequences):
    return {"edges": {DC: {"acls": {"A": {"sequences": sequences}}}}}


async def test_among_twenty_versions_the_breaking_one_is_named_from_at_most_seven_texts():
    results = [await trials.change_trial(seed) for seed in range(8)]
    assert {(named, undone) for named, _, undone in results} == {("right", True)}
    assert max(texts for _, texts, _ in results) <= 7


@pytest.mark.parametrize(
    ("results", "boundary"),
    [
        ("pppff", (2, 3)),
        ("ppppp", (4, 5)),
        ("fffff", (None, 0)),
        ("ffffffpff", (6, 7)),
        ("pffpppppff", (7, 8)),
        ("pp?ff", (1, 3)),
        ("p?pff", (2, 3)),
    ],
)
async def test_the_search_finds_the_last_break_and_does_not_guess_across_a_version_that_tells_nothing(
    results, boundary
):
    async def try_version(place):
        return {"p": "passes", "f": "fails", "?": "unknown"}[results[place]]

    found = await first_failing(len(results), try_version)
    assert (found.last_pass, found.first_fail) == boundary


async def test_the_change_has_its_lines_time_and_author_and_can_be_undone_alone():
    session = rig.DirectSession(with_acl({5: {"destination_port": 23, "action": "drop"}}))
    session.use(by("psharma", acl({15: DROP, 30: {"destination_port": 25, "action": "drop"}})), time.time() - 7200)
    session.use(by("dnguyen", acl({40: {"destination_port": 80, "action": "drop"}})), time.time() - 600)
    search, _, undo = await trials.search_and_undo(session)
    change = search.top_level()["change"]
    assert (change["device"], change["user"], change["removed"]) == (DC, "psharma", [])
    assert change["added"][:4] == ["sequence 15", "match", "destination-port 22", "action drop"]
    assert "by psharma" in text(search) and "one later change is not the cause" in text(search) and text(search, "es")
    assert "psharma" not in digest(search, Words("en")) and "withheld" in digest(search, Words("en"))
    assert "|".join(map(str.strip, undo.commands)) == "config-transaction|policy|access-list A|no sequence 15|commit"
    assert "At most TCP/UDP any → any:22" in text(undo) and text(undo, "es")
    now = session.topology.scenario
    undone = now.changed(pasted(now, DC, undo.commands))
    assert trials.ssh_passes(undone) and undone.changed(pasted(undone, DC, undo.rollback)) == now
    assert all(Record.of(fact, "f1", "find_change", 0).fact == fact for fact in (search, undo))


async def test_with_no_earlier_version_or_none_that_passes_nobody_is_blamed():
    session = rig.DirectSession(REFERENCE)
    assert (await trials.search_and_undo(session))[0].outcome == "no_earlier"
    session.use(by("dnguyen", {"edges": {DC: {"lans": {LAN: {"description": "Servers"}}}}}))
    search, _, undo = await trials.search_and_undo(session)
    assert (search.outcome, search.top_level(), undo) == ("none_passes", {"change": None}, None)
    assert "blame nobody" in text(search) and "dnguyen" not in text(search)
    session.broken = ["history"]
    assert "could not be read" in text((await trials.search_and_undo(session))[0])


async def test_a_later_rule_that_drops_it_too_is_not_cleared():
    session = rig.DirectSession(HEALTHY)
    bound = {"edges": {DC: {"lans": {LAN: {"acl_out": "A"}}, "acls": {"A": {"default": "accept"}}}}}
    for hours, user, change in ((3, "ann", bound), (2, "bob", acl({20: DROP})), (1, "carol", acl({10: DROP}))):
        session.use(by(user, change), time.time() - hours * 3600)
    told = text((await trials.search_and_undo(session))[0])
    assert "by bob" in told and "came or moved later (ACL A, sequence 10" in told and "not the cause" not in told


async def test_an_audit_entry_about_another_policy_names_no_author():
    session = rig.DirectSession(HEALTHY)
    investigator = rig.investigator_of(session)
    await trials.swept(investigator, [])
    policies = {"DP": {"sites": 10, "vpns": 10, "sequences": {15: DROP}}}
    session.use({"data_policies": policies, "audit": [{"message": "Policy GUEST-QOS edited", "user": "innocent"}]})
    search, _, _ = await trials.search_and_undo(session, investigator=investigator)
    assert (search.outcome, search.change.user, search.change.at) == ("found", None, None)


async def test_two_users_at_the_same_minute_leave_the_author_open():
    session = rig.DirectSession(with_acl({}))
    session.use(by("psharma", acl({15: DROP})))
    session.use(by("dnguyen", acl({40: {"destination_port": 80, "action": "drop"}})))
    search, _, _ = await trials.search_and_undo(session)
    assert search.outcome == "found" and search.change.user is None and "does not tie it" in text(search)


async def test_a_list_that_something_else_uses_is_not_undone():
    class WithVty(rig.DirectSession):
        def altered(self, path, reply):
            return {"config": reply["config"] + "line vty 0 4\n access-class A in\n"} if "running" in path else reply

    session = WithVty(with_acl({}, classic=True))
    session.use(acl({15: DROP}))
    search, _, undo = await trials.search_and_undo(session)
    assert (search.outcome, undo) == ("found", None)


async def test_centralized_policy_is_compared_with_our_own_last_copy():
    policy = {"sites": [10, 20], "vpns": 10, "sequences": {1: {"destination": "10.0.0.0/8", "destination_list": "OLD"}}}
    session = rig.DirectSession(HEALTHY.changed({"data_policies": {"DP": policy}}))
    investigator = rig.investigator_of(session)
    await Predictor(investigator).predict(SSH)
    session.use(by("psharma", {"data_policies": {"DP": {"sequences": {15: DROP}}}}, edge=None))
    search, _, undo = await trials.search_and_undo(session, investigator=investigator)
    assert search.top_level()["change"]["added"] == ["sequence 15", "match", "destination-port 22", "action drop"]
    assert "centralized policy DP began this" in text(search) and "by psharma" in text(search)
    assert undo.commands == () and "no sequence 15" in text(undo) and "every site of its list: 10, 20" in text(undo)
    stranger, _, _ = await trials.search_and_undo(session)
    assert stranger.change is None and "Policy DP pushed" in text(stranger) and "psharma" not in text(stranger)


async def test_our_copy_of_a_policy_reads_back_as_the_same_rules():
    for seed in range(12):
        session = rig.DirectSession(trials.fabrics.random_fabric(seed, features=True))
        predictor = rig.predictor_of(None, session)
        edge = (await rig.investigator_of(session).locator.inventory()).sites["1"][0]
        applied = (await predictor.reads.router(edge, ReadLimits.of(0, 5))).in_force
        assert [one.policy for one in read_applied(applied_text(applied))] == [one.policy for one in applied]


async def test_the_recorded_history_parses_and_its_real_change_is_shown_ahead_of_its_noise():
    class Recorded(rig.DirectSession):
        async def get(self, path, params=None):
            return sample("device-history-config-diff" if "diff" in path else "device-history-config-list")

    manager = rig.investigator_of(Recorded(HEALTHY)).manager
    found = await recent_changes(
        manager, Inventory([Edge("br1", "10.0.0.2", "200")]), "200", Window(1792750000, 1792760000)
    )
    told = text(found)
    assert told.index("+  description LAN (VPN 10) to the LAN host") < told.index("banner") < told.index("defaults")
    assert "deployed by" not in told and "redacted" not in told.lower()


async def test_what_changed_puts_policy_first_and_shows_no_secret():
    session = rig.DirectSession(HEALTHY)
    lan = {"description": "psk hunter2", "acl_out": "A"}
    session.use(by("psharma", {"edges": {DC: {"lans": {LAN: lan}, "acls": {"A": {"sequences": {15: DROP}}}}}}))
    investigator, now = rig.investigator_of(session), time.time()
    found = await recent_changes(
        investigator.manager, await investigator.locator.inventory(), None, Window(now - 60, now)
    )
    assert [block.topic for block in found.changes[0].blocks][:2] == ["policy", "policy"]
    assert "by psharma" in text(found) and "+  access-list A out" in text(found) and text(found, "es")
    assert "hunter2" not in repr(found) and "planted" not in repr(found)


def test_a_changed_secret_is_named_by_its_keyword_and_classes_that_changed_places_show():
    [block] = changes_between(CONFIG, CONFIG.replace("$9$hunter2", "$9$hunter3"))
    assert [(line.sign, line.text) for line in block.lines] == [("-", "username …"), ("+", "username …")]
    classes = ["policy-map type inspect P\n", " class A\n  drop\n", " class B\n  pass\n"]
    [block] = changes_between("".join(classes), classes[0] + classes[2] + classes[1])
    assert (block.topic, block.title) == ("policy", "policy-map type inspect P")


LINES = [line for line in (CONFIG + MORE).splitlines() if "count" not in line]


@given(st.lists(st.sampled_from(LINES), max_size=40), st.lists(st.sampled_from(LINES), max_size=40))
def test_any_two_configs_are_compared_without_a_crash_or_a_leak(old, new):
    assert "hunter2" not in repr(changes_between("\n".join(old), "\n".join(new)))
    assert changes_between("\n".join(old), "\n".join(old)) == ()


PUSHES = [
    {"minutes_ago": 90, "user": "psharma", "was": {"edges": {DC: {"lans": {LAN: {"acl_out": None}}}}}},
    {"minutes_ago": 10, "user": "innocent", "was": {"edges": {DC: {"lans": {LAN: {"description": "Old"}}}}}},
]


async def test_a_proven_drop_comes_with_its_change_unasked_and_only_once(stage):
    await stage.lab(
        "reference", {"pushes": PUSHES, "flow_delay": 1}, wansleuth_capture_seconds=5, wansleuth_poll_seconds=0.1
    )
    told = await stage.ask()
    assert (told["verdict"], told["change"]["user"]) == ("fault", "psharma")
    assert "The one later change is not the cause" in told["reply"]
    assert "To undo the change" in (await stage.ask("fix"))["reply"]
    assert "psharma" not in (await stage.ask("check again"))["reply"]


async def test_a_verdict_does_not_wait_for_a_config_history_that_is_slow(stage):
    manager = await stage.lab("reference", {"pushes": PUSHES})
    manager.hang("/history/config")
    told = await stage.ask()
    assert (told["verdict"], told["change"], stage.outcome.then) == ("fault", None, "which change")
    manager.recover()
    assert (await stage.ask(stage.outcome.then))["change"]["user"] == "psharma"

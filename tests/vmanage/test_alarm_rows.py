import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.stage import sample
from wansleuth.network.alarm import Alarm, decisive, still_open
from wansleuth.vmanage.alarms import read_alarm, read_alarms


@pytest.fixture
def recorded():
    return read_alarms(sample("alarms-by-type"))


def test_recorded_webhooks_are_read():
    raised, cleared, port = (read_alarm(sample(f"webhook-alarm-{name}")) for name in ("raised", "cleared", "interface"))
    assert (raised.open, cleared.recovery, raised.subject) == (True, True, cleared.subject)
    assert (port.device, port.interface, port.vpn, port.state) == ("BR2-CSR1000v", "GigabitEthernet4", "10", "down")
    assert port.at == 1557638802 and port.data_plane


def test_each_recorded_recovery_has_the_subject_of_the_fault_that_it_cleared_and_of_no_other_kind(recorded):
    rows = sample("alarms-by-type")["data"]
    by_uuid = {alarm.uuid: alarm for alarm in recorded}
    pairs = [(by_uuid[row["uuid"]], by_uuid[row["cleared_by"]]) for row in rows if row["cleared_by"] in by_uuid]
    assert len(pairs) == 6
    assert all(not down.recovery and up.recovery and down.subject == up.subject for down, up in pairs)
    assert len({down.subject for down, _ in pairs}) == 6


def test_recorded_alarms_are_told_apart(recorded):
    def named(test):
        return {alarm.name for alarm in recorded if test(alarm)}

    bfd = {f"BFD_{what}_{way}" for what in ("TLOC", "Node", "Site") for way in ("Down", "Up")}
    assert named(lambda alarm: alarm.data_plane) == bfd | {"Interface_State_Change", "Interface_Admin_State_Change"}
    assert named(lambda alarm: alarm.controller) == {
        f"{plane}_Vsmart_{way}" for plane in ("Control", "OMP") for way in ("Down", "Up")
    }
    assert named(lambda alarm: alarm.housekeeping) == {
        *("Root_Cert_Chain_Installed", "ROOTCA_SYNC_FAILURE", "Pseudo_Commit_Status", "New_CSR_Generated"),
        *("vEdge_Serial_File_Uploaded", "Site-ID_Change"),
    }
    assert all(alarm.site and not alarm.system_ip for alarm in recorded if alarm.kind == "site")


def test_what_is_open_does_not_depend_on_the_order_of_arrival(recorded):
    def subjects(alarms):
        return {alarm.subject for alarm in still_open(alarms)}

    # As the webhook sent them: each fault while it was active.
    sent = recorded + [replace(one, active=True, cleared_at=None) for one in recorded if not one.recovery]
    for seed in range(50):
        random.Random(seed).shuffle(sent)
        kept = []
        for alarm in sent:
            kept = decisive([*kept, alarm])
        assert subjects(kept) == subjects(sent) == subjects(recorded)
    assert len(subjects(recorded)) == 7


@pytest.mark.parametrize("colors", [("mpls", "lte"), (None, None)])
def test_one_tunnel_that_is_back_leaves_another_open(colors):
    down = [Alarm(f"down{at}", "bfd-state-change", "", "", True, color=color) for at, color in enumerate(colors)]
    up = [replace(one, uuid=f"up-{one.uuid}", active=False, clears=(one.uuid,)) for one in down]
    assert still_open([*down, up[0]]) == [down[1]]
    assert still_open([*down, *up]) == []


KEYS = st.sampled_from(["values", "devices", "site_id", "site-id", "entry_time", "cleared_events", "active", "color"])
JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=40)
@given(st.dictionaries(KEYS, JUNK, max_size=4))
def test_a_row_with_a_uuid_and_a_type_is_read_whatever_else_it_holds(rest):
    assert read_alarm({"uuid": "u", "type": "tloc_down", **rest}).kind == "tloc"

import random
import subprocess
import sys
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from wansleuth.names.times import TimeError, find_deadline, find_time, read_window

MADRID = ZoneInfo("Europe/Madrid")
NOW = datetime(2026, 3, 12, 16, 20, tzinfo=MADRID)  # a Thursday


def shown(window, zone=MADRID):
    return " ".join(f"{datetime.fromtimestamp(at, zone):%d %H:%M}" for at in (window.since, window.until))


# The message with its time in brackets, the window as day and clock, and whether it runs up to now.
TIMES = [
    ("Porto was slow [yesterday at three]", "11 14:00 11 16:00", False),
    ("history Lisbon [yesterday 15:00]", "11 14:00 11 16:00", False),
    ("history 10 [yesterday]", "11 00:00 12 00:00", False),
    ("what happened [at 3 p.m. yesterday] in Porto?", "11 14:00 11 16:00", False),
    ("it dropped [yesterday at 03:00].", "11 02:00 11 04:00", False),
    ("[yesterday] Porto was slow at three", "11 14:00 11 16:00", False),
    ("Yesterday, Porto was slow [between 14:00 and 15:00]", "11 14:00 11 15:00", False),
    ("it was fine yesterday, and slow [between 14:00 and 15:00]", "12 14:00 12 15:00", False),
    ("history 10 [2h]", "12 14:20 12 16:20", True),
    ("history 10 [March 11]", "11 00:00 12 00:00", False),
    ("history 10 [11/03 15:00]", "11 14:00 11 16:00", False),
    ("history 10 [2026-03-11 14:00 2026-03-11 17:00]", "11 14:00 11 17:00", False),
    ("[yesterday 15.30]", "11 14:30 11 16:30", False),
    ("[at 12:00 Europe/Lisbon]", "12 12:00 12 14:00", False),
    ("App: RDP [Since: 14:05]", "12 14:05 12 16:20", True),
    ("[yesterday morning at 5]", "11 04:00 11 06:00", False),
    ("[yesterday afternoon]", "11 12:00 11 18:00", False),
    ("[yesterday at half past two]", "11 13:30 11 15:30", False),
    ("history 10 [last 2 hours]", "12 14:20 12 16:20", True),
    ("any flaps [in the past half hour]?", "12 15:50 12 16:20", True),
    ("history Lyon [last 24h]", "11 16:20 12 16:20", True),
    ("[in the last week]", "05 16:20 12 16:20", True),
    ("[last week]", "02 00:00 09 00:00", False),
    ("[Tuesday last week]", "03 00:00 04 00:00", False),
    ("[over the weekend]", "07 00:00 09 00:00", False),
    ("10.1.1.1:22 fails [since 09:30]", "12 09:30 12 16:20", True),
    ("slow [since 9]", "12 09:00 12 16:20", True),
    ("down [since 23:00]", "11 23:00 12 16:20", True),
    ("[since yesterday]", "11 00:00 12 16:20", True),
    ("Lisbon has been down [for two hours]", "12 14:20 12 16:20", True),
    ("it's been slow [all morning]", "12 06:00 12 12:00", False),
    ("Lisbon was down for two hours [yesterday]", "11 00:00 12 00:00", False),
    ("what happened [last night]", "11 18:00 12 08:00", False),
    ("anything [overnight]?", "11 18:00 12 08:00", False),
    ("[last night at 2]", "12 01:00 12 03:00", False),
    ("[last night around 11]", "11 22:00 12 00:00", False),
    ("[this morning]", "12 06:00 12 12:00", False),
    ("[this afternoon]", "12 12:00 12 16:20", True),
    ("[today]", "12 00:00 12 16:20", True),
    ("was Lyon ok [on Tuesday]?", "10 00:00 11 00:00", False),
    ("[last Thursday]", "05 00:00 06 00:00", False),
    ("[on Thursday at 18:00]", "05 17:00 05 19:00", False),
    ("[between 14:00 and 15:00]", "12 14:00 12 15:00", False),
    ("[between 16:00 and 17:00]", "12 16:00 12 16:20", True),
    ("[yesterday 14:00-15:30]", "11 14:00 11 15:30", False),
    ("[from 2 to 4pm yesterday]", "11 14:00 11 16:00", False),
    ("[yesterday between 8 and 10pm]", "11 20:00 11 22:00", False),
    ("[from 23:00 to 01:00]", "11 23:00 12 01:00", False),
    ("[from 10:00 to 11:00 UTC]", "12 11:00 12 12:00", False),
    ("[from Monday to Tuesday]", "09 00:00 11 00:00", False),
    ("from 10 to 20 [at 14:00]", "12 13:00 12 15:00", False),
    ("[3 hours ago]", "12 12:20 12 14:20", False),
    ("[2 days ago]", "10 00:00 11 00:00", False),
    ("[on 3 March at 9am]", "03 08:00 03 10:00", False),
    ("[March 3rd]", "03 00:00 04 00:00", False),
    ("[on 10/03/2026]", "10 00:00 11 00:00", False),
    ("[2026-03-10 15:00]", "10 14:00 10 16:00", False),
    ("[2026-03-10T15:00:00Z]", "10 15:00 10 17:00", False),
    ("[at 9am EST]", "12 14:00 12 16:00", False),
    ("Oporto iba lento [ayer a las 3]", "11 14:00 11 16:00", False),
    ("¿qué pasó [anoche]?", "11 18:00 12 08:00", False),
    ("se cayó [hace 2 horas]", "12 13:20 12 15:20", False),
    ("[hace hora y media]", "12 13:50 12 15:50", False),
    ("[desde hace media hora]", "12 15:50 12 16:20", True),
    ("Lisboa [lleva dos horas] caída", "12 14:20 12 16:20", True),
    ("[desde las 9:30]", "12 09:30 12 16:20", True),
    ("[esta mañana]", "12 06:00 12 14:00", False),
    ("[el miércoles a las ocho y media de la tarde]", "11 19:30 11 21:30", False),
    ("[ayer entre las 2 y las 4]", "11 14:00 11 16:00", False),
    ("historial Lisboa [últimas 2 horas]", "12 14:20 12 16:20", True),
]


@pytest.mark.parametrize(("marked", "window", "ongoing"), TIMES)
def test_a_time_is_found_where_it_stands_and_read(marked, window, ongoing):
    text = marked.replace("[", "").replace("]", "")
    found = find_time(text, NOW, MADRID)
    assert f"{text[: found.start]}[{found.text}]{text[found.end :]}" == marked
    assert (shown(found.window), found.ongoing) == (window, ongoing)


@pytest.mark.parametrize(
    "text",
    [
        "trace 10.1.1.1 to 10.2.2.2:22 for 10 minutes",
        "Lisbon is down, trace it for 10 minutes",
        "2001:db8::10:22 cannot reach fe80::12:30 or [::1]:22",
        "mac 00:11:22:33:44:55 on Gi0/0/1, release 17.12.04, 10.0.0.0/8",
        "users at 10 can't reach 20 on port 1521",
        "loss between 10 and 20",
        "from 10 to 20 tcp/22",
        "site 10 may be down",
        "slow at three sites",
        "3/4 of the calls drop for 2 minutes",
        "good morning, is sun-01 up? buenas tardes",
        "watch Lisbon until 18:00",
        "watch it overnight",
        "vigila Lisboa hasta las 18:00",
        "show the last 5 traces",
        "afecta a las dos sedes",
        "rt 10:20",
    ],
)
def test_addresses_ports_sites_and_lengths_of_traces_are_no_times(text):
    assert find_time(text, NOW, MADRID) is None


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("it was slow the other day", "unreadable"),
        ("history Lisbon yesterday 25:70", "unreadable"),
        ("on 31 February", "unreadable"),
        ("the last two and a half hours", "unreadable"),
        ("was it slow in February?", "unreadable"),
        ("hace un rato", "unreadable"),
        ("history Lisbon tomorrow", "future"),
        ("today at 18:00", "future"),
        ("between 15:00 and 14:00", "reversed"),
        ("on 04/05/2025", "ambiguous"),
    ],
)
def test_a_time_that_cannot_be_used_is_told_from_none(text, problem):
    found = find_time(text, NOW, MADRID)
    assert (found.window, found.problem) == (None, problem)


@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("watch Lisbon until 18:00", "12 18:00"),
        ("watch it till 6", "12 18:00"),
        ("until 09:00", "13 09:00"),
        ("until midnight", "13 00:00"),
        ("keep an eye on it overnight", "13 08:00"),
        ("until tomorrow", "13 08:00"),
        ("until tomorrow at 10", "13 10:00"),
        ("until Monday", "16 08:00"),
        ("for the rest of the day", "13 00:00"),
        ("vigila hasta las 18:00", "12 18:00"),
        ("hasta mañana a las 9", "13 09:00"),
    ],
)
def test_a_deadline_lies_ahead(text, at):
    assert f"{find_deadline(text, NOW, MADRID).at:%d %H:%M}" == at


def test_a_deadline_that_has_passed_is_told_from_none():
    assert find_deadline("until yesterday", NOW, MADRID).at is None
    assert find_deadline("watch 10.1.1.1 until it fails", NOW, MADRID) is None


@pytest.mark.parametrize(
    ("since", "until", "window"),
    [
        (None, None, "11 16:20 12 16:20"),
        ("2026-03-11T15:00", "2026-03-11T16:00:00Z", "11 15:00 11 17:00"),
        ("2026-03-11T15:00:00+01:00", "", "11 15:00 12 16:20"),
        ("2026-03-10", "2026-03-10", "10 00:00 11 00:00"),
        ("2026-03-12T00:00", "2026-03-12T23:59", "12 00:00 12 16:20"),
        ("2026-03-11T15:00", "2026-03-11T15:00", "11 14:00 11 16:00"),
        (None, "2026-03-11T15:00", "10 15:00 11 15:00"),
        ("last night", None, "11 18:00 12 08:00"),
        ("yesterday 3pm", "now", "11 15:00 12 16:20"),
        ("2 hours ago", "null", "12 14:20 12 16:20"),
        ("-2h", None, "12 14:20 12 16:20"),
        ("PT30M", None, "12 15:50 12 16:20"),
    ],
)
def test_a_tools_arguments_give_a_window(since, until, window):
    assert shown(read_window(since, until, NOW, MADRID)) == window


@pytest.mark.parametrize(
    ("since", "until", "problem"),
    [
        ("2026-03-13T10:00", None, "future"),
        ("2026-03-11T15:00", "2026-03-11T14:00", "reversed"),
        ("banana", None, "unreadable"),
        ("yesterday at teatime", None, "unreadable"),
        ("2026-13-45T10:00", None, "unreadable"),
        ("0001-01-01T00:00", None, "unreadable"),
    ],
)
def test_bad_arguments_are_refused_with_the_reason(since, until, problem):
    with pytest.raises(TimeError, match=since) as error:
        read_window(since, until, NOW, MADRID)
    assert error.value.problem == problem


def test_hours_are_real_hours_on_the_night_that_the_clocks_change():
    now = datetime(2026, 3, 29, 4, 0, tzinfo=MADRID)
    assert shown(find_time("last 3 hours", now, MADRID).window) == "29 00:00 29 04:00"
    assert shown(find_time("yesterday 15:00 CET", now + timedelta(days=9), MADRID).window) == "06 14:00 06 16:00"


def test_any_mix_of_time_words_gives_a_past_window_or_a_problem():
    words = " ".join(marked for marked, _, _ in TIMES).replace("[", "").replace("]", "").split()
    words += ["9999", "0", "99:99", "months", "until", "İ", "-"]
    chance = random.Random(11)
    for _ in range(1500):
        text = " ".join(chance.choices(words, k=chance.randint(1, 7)))
        now = NOW + timedelta(minutes=chance.randrange(600_000))
        if found := find_time(text, now, MADRID):
            assert text[found.start : found.end] == found.text
            assert found.problem or found.window.since <= found.window.until <= now.timestamp(), text
        if (deadline := find_deadline(text, now, MADRID)) and deadline.at:
            assert deadline.at > now


def test_dateparser_is_not_loaded_for_a_message_with_no_time():
    code = (
        "import sys, datetime as d; from wansleuth.names.times import find_time;"
        "find_time('trace 10.1.1.1', d.datetime.now(d.UTC), d.UTC); sys.exit('dateparser' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("zone", "at_home"),
    [
        ("US/Eastern", "14:00"),
        ("us/pacific", "17:00"),
        ("ET", "14:00"),
        ("(UTC)", "10:00"),
        ("America/Argentina/Buenos_Aires", "13:00"),
        ("Etc/GMT-2", "08:00"),
        ("UTC+5:30", "04:30"),
        ("+02:00", "08:00"),
        ("HKT", "02:00"),
        ("Lisbon time", "10:00"),
        ("New York time", "14:00"),
        ("local time", "09:00"),
        ("CET", "09:00"),
    ],
)
def test_a_zone_after_a_clock_is_used(zone, at_home):
    window = find_time(f"history Porto yesterday 09:00 {zone}", NOW, MADRID).window
    assert f"{datetime.fromtimestamp(window.since + 3600, MADRID):%H:%M}" == at_home


@pytest.mark.parametrize("zone", ["IST", "CST", "Europe/Atlantis", "Gotham time", "UTC+25"])
def test_a_zone_that_is_unknown_or_could_be_several_is_asked_about(zone):
    assert find_time(f"history Porto yesterday 09:00 {zone}", NOW, MADRID).problem == "zone"
    with pytest.raises(TimeError, match="time zone"):
        read_window(f"yesterday 09:00 {zone}", None, NOW, MADRID)


def test_the_teams_own_zone_settles_an_abbreviation_and_one_zone_holds_for_a_range():
    india = ZoneInfo("Asia/Kolkata")
    assert shown(find_time("yesterday 09:00 IST", NOW, india).window, india) == "11 08:00 11 10:00"
    assert shown(find_time("yesterday from 09:00 UTC to 11:00", NOW, MADRID).window) == "11 10:00 11 12:00"


@pytest.mark.parametrize("typed", ["this month", "este mes"])
def test_this_month_runs_from_its_first_day(typed):
    assert shown(find_time(f"how often has it dropped {typed}?", NOW, MADRID).window).startswith("01 00:00 12 ")

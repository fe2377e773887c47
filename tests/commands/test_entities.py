import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from wansleuth.names.language import language_of


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("SSH from the Lisbon branch to the DC fails", ["port 22", "site Lisbon", "site DC"]),
        (
            "10.20.1.7 can't reach 10.1.1.5:443 in VRF 20",
            ["address 10.20.1.7", "address 10.1.1.5", "port 443", "vpn 20"],
        ),
        ("desde el sitio 30 hacia 10.1.0.0 255.255.0.0", ["site site 30", "address 10.1.0.0/16"]),
        ("10.1.x.x to 2001:db8::1 on 8443", ["address 10.1.0.0/16", "address 2001:db8::1", "port 8443"]),
        ("the payroll portal is slow in san sebastian", ["name payroll portal", "site san sebastian"]),
        ("Aus Lissabon: https://erp.corp.example/x", ["name https://erp.corp.example/x"]),
        ("Lisboa yestrday at 15:00", ["site Lisboa", "time yesterday 15:00"]),
        ("Lisboa hier vers 15:00", ["site Lisboa", "time yesterday 15:00"]),
        ("172.16.10.11から10.1.1.5のポート 22", ["address 172.16.10.11", "address 10.1.1.5", "port 22"]),
        ("INC0012345: the Paris office, mpls", ["ticket INC0012345", "place Paris", "color mpls"]),
        ("watch 1.1.10.1 for half an hour", ["site 1.1.10.1", "length 30"]),
        *((f"mute it {length}", ["length 90"]) for length in ("for 1h30m", "for an hour and a half")),
        ("mute it until 15h30", ["length 210", "time 15h30"]),
        ("I'm handing this over to Priya, who cannot get to Kronos", ["application Kronos"]),
        ("silence it for the next hour", ["length 60"]),
        ("silencia durante hora y media", ["length 90"]),
        ("Reading the voice lab report: port trouble, 20% loss, 100 users", []),
        ("no SSH from Reading to fileserver01", ["port 22", "site Reading", "name fileserver01"]),
        ("upgraded to 17.9.4.1", []),
    ],
)
def test_a_message_gives_its_entities_and_no_others(spotter, text, found):
    assert [f"{one.kind} {one.value}" for one in spotter.entities(text)] == found


@pytest.mark.parametrize(
    ("text", "onset"),
    [("since the upgrade yesterday it freezes", True), ("down for two hours", True), ("slow yesterday at 3pm", False)],
)
def test_a_time_that_says_since_when_is_an_onset(spotter, text, onset):
    assert {one.onset for one in spotter.entities(text) if one.kind == "time"} == {onset}


@seed(1)
@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(["Lisbon", "10.1.1.", "5", ":", "/", "port", "vpn", " ", "é", "ß", "§", "h", "DC"])))
def test_an_entity_stands_where_it_says(spotter, pieces):
    text = "".join(pieces)
    assert all(text[one.start : one.end] == one.text != "" for one in spotter.entities(text))


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("is Los Angeles ok?", "en"),
        ("estado de Porto", "es"),
        ("A filial não consegue acessar", "en"),
        ("10.1.1.5 tcp/22", None),
    ],
)
def test_a_third_language_is_answered_in_english(text, language):
    assert language_of(text) == language


@pytest.mark.parametrize(
    ("english", "others"),
    [
        ("the day before yesterday", ["avant-hier", "l'altro ieri", "anteontem", "vorgestern", "一昨日"]),
        (
            "yesterday 15:00",
            ["ieri alle tre del pomeriggio", "ontem às 15h", "gestern Nachmittag um 3 Uhr", "hier à 15h"],
        ),
        ("last 2 hours", ["nelle ultime due ore", "nas últimas duas horas", "les deux dernières heures"]),
        ("2 hours ago", ["due ore fa", "há duas horas", "il y a 2 heures", "vor zwei Stunden", "twee uur geleden"]),
        ("last night", ["stanotte", "na noite passada", "la nuit dernière", "letzte Nacht"]),
        ("this morning at 9:00", ["stamattina alle 9", "ce matin à 9h", "heute Morgen um 9 Uhr"]),
        ("here", ["hier geht nichts", "hier werkt het niet"]),
    ],
)
def test_a_time_in_another_language_has_the_window_of_the_english_one(spotter, english, others):
    def windows(text):
        return [one.window for one in spotter.entities(f"Porto {text}") if one.kind == "time"]

    assert len(windows(english)) == (english != "here")
    assert {text: windows(text) for text in others} == dict.fromkeys(others, windows(english))


@pytest.mark.parametrize("text", ["ontem esteve lento às 15:00", "gestern war es um 15:00 langsam", "15:00, hier"])
def test_a_clock_that_stands_apart_from_a_foreign_day_is_on_that_day(spotter, text):
    (english,) = spotter.entities("yesterday 15:00")
    assert [one.window for one in spotter.entities(text) if one.text == "15:00"] == [english.window]

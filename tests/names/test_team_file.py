import random

import pytest

from wansleuth.files import UnreadableError
from wansleuth.names.team_file import Entry, parse_names, read_names_file

CLEAN = "name,address,port,protocol\nSAP,172.16.100.11,3200,tcp\nNóminas,172.16.100.0/28,,\nTeams,,3478,udp\n"
ENTRIES = [
    Entry("SAP", ("172.16.100.11",), 3200, "tcp"),
    Entry("Nóminas", ("172.16.100.0/28",)),
    Entry("Teams", (), 3478, "udp"),
]


def read(tmp_path, data):
    (tmp_path / "names.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_names_file(tmp_path / "names.csv")


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        ("sep=;\n" + CLEAN.replace(",", ";")).encode("utf-8-sig"),
        "Our servers, March,,\n,,,\n" + CLEAN.replace("\n", "\n,,,\n\n"),
        CLEAN.partition("\n")[2],
        "# name, IP address ,Port,PROTOCOL\n# retired: Notes,10.0.0.1\n" + CLEAN.partition("\n")[2],
        "Owner;Puerto;Nombre;Dirección\nAna;TCP/3200;SAP;172.16.100.11/32\n;-;Nóminas;172.16.100.0 255.255.255.240\n"
        ";3478/udp;Teams",
        CLEAN.replace("3200", '"3,200"').replace("3478", "3478.0").replace("tcp", "TCP"),
        CLEAN + CLEAN,
    ],
)
def test_the_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    assert read(tmp_path, saved) == ENTRIES


def test_rows_of_one_name_add_up_and_several_ports_filter_on_none():
    text = 'name,address,port,protocol\nWeb,10.0.0.1,80,tcp\nweb,"10.0.0.2, 2001:DB8::1",443,tcp\nB,10.0.0.3,"80,443",'
    assert parse_names(text) == [
        Entry("Web", ("10.0.0.1", "10.0.0.2", "2001:db8::1"), None, "tcp"),
        Entry("B", ("10.0.0.3",)),
    ]


@pytest.mark.parametrize(
    ("saved", "reason"),
    [
        (CLEAN + "Mail,172016100011,25,tcp", "on line 5, '172016100011' is not an address"),
        (CLEAN + "Mail,10.0.0.1,70000,tcp", "on line 5, the port '70000'"),
        (CLEAN + "Mail,10.0.0.1,25,smtp", "on line 5, the protocol 'smtp'"),
        (CLEAN + ",10.0.0.1,25,tcp", "on line 5, the name is missing"),
        (CLEAN + '"Mail,10.0.0.1\nWeb,10.0.0.2', "on line 5"),
        ("who,where\nSAP,here", "no header"),
        ("", "no header"),
        (b"PK\x03\x04\x00\x00", "save it as CSV"),
        pytest.param(b"x" * 10_000_001, "larger than 10 MB", id="huge"),
    ],
)
def test_a_file_that_cannot_be_used_names_the_setting_and_the_cause(tmp_path, saved, reason):
    with pytest.raises(UnreadableError, match=f"WANSLEUTH_NAMES_FILE .*{reason}"):
        read(tmp_path, saved)


def test_a_damaged_file_is_read_or_refused_and_never_crashes(tmp_path):
    chance, outcomes = random.Random(5), set()
    for _ in range(200):
        text = list(CLEAN)
        for _ in range(3):
            text[chance.randrange(len(text))] = chance.choice(',;"\n\t/.:0²x ')
        try:
            outcomes.add(all(entry.name for entry in read(tmp_path, "".join(text))))
        except UnreadableError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}

from concurrent.futures import ThreadPoolExecutor

import pytest

GUEST = "# Guest block\n\nBLOCK_GUEST is deliberate. Call security before any change.\n"
BRANCH = "# Porto\n\n## Printers\n\nBR-1 feeds the printers.\n\n## Access lists\n\nThe ACL on BR-1 is Ana's.\n"
LUNCH = "# Canteen\n\nLunch is at noon. Drop your tray at the counter.\n"


def cited(passages):
    return [(passage.file, passage.team) for passage in passages]


@pytest.mark.parametrize("name", ["MplsFragReq", "mplsfragreq", "drop-mpls-frag-req", "MPLS_FRAG_REQ", "mpls frag req"])
def test_a_drop_cause_is_explained_however_it_is_spelled(library, name):
    (passage,) = library.search(f"What does {name} mean?")
    assert "too big" in passage.text
    assert "not to an MPLS circuit" in passage.text


@pytest.mark.parametrize(
    "question",
    ["What does BogusThing mean on my IPsec tunnel?", "lots of FooBarDrop on the NAT router", "does it work for us"],
)
def test_shared_words_do_not_explain_an_unknown_cause(library, question):
    assert library.search(question) == []


@pytest.mark.parametrize("question", ["", "  ", "?", 'a" OR (b* NEAR', "\x00", "窖雷", "🙂", "zzz " * 5000], ids=len)
def test_odd_input_finds_nothing(library, question):
    assert library.search(question) == []


def test_asking_how_to_fix_or_confirm_gives_that_section(library):
    assert library.search("how do I solve a routing loop?")[0].heading == "Fix"
    assert library.search("which command shows a routing loop?")[0].heading == "Confirm"


def test_regional_spanish_is_spanish_and_other_languages_are_english(library):
    assert "significa" in library.search("TailDrop", "es-MX")[0].text
    assert "means" in library.search("TailDrop", "de")[0].text


@pytest.mark.parametrize("limit", [0, 1])
def test_the_limit_holds(library, limit):
    assert len(library.search("MplsFragReq or TailDrop?", limit=limit)) == limit
    assert len(library.for_finding("acl_drop", limit=limit)) == limit


def test_a_finding_gets_the_passage_on_its_cause(library):
    assert library.for_finding("acl_drop", cause="Ipv4Acl")[0].heading == "Ipv4Acl"
    assert library.for_finding("other_drop", cause="BqsOor")[0].file == "ipsec_drop.md"


def test_a_strict_sla_drop_is_not_explained_as_a_data_policy(library):
    found = library.for_finding("sla_strict_drop", cause="SdwanDataPolicyDrop")
    assert {passage.file for passage in found} == {"sla_strict_drop.md"}


def test_an_unknown_cause_gets_the_general_runbook_and_an_unknown_kind_nothing(library):
    assert library.for_finding("other_drop", cause="FooBarDrop")[0].file == "other_drop.md"
    assert library.for_finding("gremlins") == []


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_team_runbook_that_names_the_policy_comes_first(team, language):
    library = team({"security/guest.md": GUEST, "lunch.md": LUNCH})
    found = library.for_finding("acl_drop", ["BR-7", "BLOCK_GUEST"], "SdwanAclDrop", language)
    assert cited(found) == [("security/guest.md", True), ("acl_drop.md", False)]


def test_a_runbook_with_both_names_beats_one_with_the_device_alone(team):
    library = team({"a.md": BRANCH, "b.md": GUEST + "\nIt sits on br-1.\n"})
    assert [passage.file for passage in library.for_finding("acl_drop", ["BR-1", "BLOCK_GUEST"])] == ["b.md", "a.md"]


def test_the_passage_closest_to_the_fault_is_cited(team):
    assert team({"porto.md": BRANCH}).for_finding("acl_drop", ["BR-1"])[0].heading == "Access lists"


def test_a_file_named_after_the_device_counts(team):
    assert team({"BR-1.txt": "Call Ana first."}).for_finding("no_route", ["BR-1"])[0].text == "Call Ana first."


@pytest.mark.parametrize("name", ["BR-1", "10", "", "VOICE", "GUEST"])
def test_part_of_a_name_or_a_plain_word_is_no_mention(team, name):
    library = team({"notes.md": "BR-10, BR-1-old and OLD_BR-1 carry voice for site 10. See BLOCK_GUEST."})
    assert not any(passage.team for passage in library.for_finding("no_route", [name], limit=5))


def test_a_team_runbook_that_fits_nothing_is_not_returned(team):
    library = team({"lunch.md": LUNCH, "guest.md": GUEST})
    found = library.for_finding("qos_drop", ["BR-1"], "TailDrop", limit=9) + library.search("What is a tail drop?")
    assert not any(passage.team for passage in found)


def test_a_team_runbook_on_the_cause_leads_and_one_on_the_subject_follows(team):
    library = team({"a.md": "# Video\n\nMplsFragReq is the cameras.", "b.md": "# Our MTU\n\nWe clamp MSS to 1300."})
    found = library.for_finding("mtu_drop", cause="MplsFragReq", limit=3)
    assert [passage.file for passage in found] == ["a.md", "mtu_drop.md", "b.md"]


def test_a_passing_mention_does_not_displace_a_definition(team):
    library = team({"a.md": "# Video\n\nMplsFragReq is the cameras."})
    assert cited(library.search("What does MplsFragReq mean?")) == [("mtu_drop.md", False), ("a.md", True)]


def test_a_question_finds_a_team_runbook_by_name_or_by_subject(team):
    library = team({"guest.md": GUEST, "lunch.md": LUNCH, "own.md": "FooBarDrop is a known defect."})
    assert library.search("why does the ACL block_guest drop my traffic?")[0].file == "guest.md"
    assert cited(library.search("when is lunch?")) == [("lunch.md", True)]
    assert cited(library.search("What does FooBarDrop mean?")) == [("own.md", True)]


def test_jargon_makes_one_word_enough(team):
    library = team({"till.md": "<!-- jargon: till -->\n# Payments\n\nRestart the terminal."})
    assert library.search("the till in aisle four beeps oddly")[0].text == "Restart the terminal."


def test_threads_get_the_same_answers(library):
    questions = ["BFD keeps flapping", "What does TailDrop mean?", "uploads hang"] * 20
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(library.search, questions)) == [library.search(question) for question in questions]


def test_everyday_words_and_phrases_find_a_team_runbook_in_any_inflection(team):
    library = team({"caps.md": "# Carrier policer\n\nAsk Ana for the contract."})
    assert library.search("are the telcos rate-limiting us?")[0].file == "caps.md"


@pytest.mark.parametrize("word", ["Straße", "Йошкар", "서울", "ガス", "Łódź", "São"])
def test_a_word_or_name_in_any_script_finds_a_team_runbook(team, word):
    library = team({"a.md": f"# {word}\n\n{word}-1 is Ana's."})
    assert cited(library.search(f"{word.upper()}?")) == [("a.md", True)]
    assert library.for_finding("no_route", [f"{word}-1"])[0].team

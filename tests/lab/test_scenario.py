import pytest

from wansleuth.lab.scenario import SHIPPED, ScenarioError, load_scenario, scenario_names


@pytest.mark.parametrize("name", scenario_names())
def test_every_shipped_scenario_has_a_question_and_a_description(name):
    scenario = load_scenario(name)
    assert scenario.question
    assert scenario.description


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_loads_like_a_clean_one(tmp_path, encoding):
    path = tmp_path / "mine.yaml"
    path.write_bytes((SHIPPED / "reference.yaml").read_text().replace("\n", "\r\n").encode(encoding))
    assert load_scenario(path) == load_scenario("reference")


def test_a_file_extends_its_neighbour_and_an_unquoted_release_is_understood(tmp_path):
    (tmp_path / "base.yaml").write_text("extends: healthy\nrelease: 20.18\n")
    (tmp_path / "mine.yaml").write_text("extends: base.yaml\ntraffic: {main: {port: 443}}\n")
    scenario = load_scenario(tmp_path / "mine.yaml")
    assert (scenario.release, scenario.traffic["main"].port, scenario.traffic["main"].flows) == ("20.18", 443, 3)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "must be a YAML mapping"),
        ("edges: [", "not valid YAML"),
        ("extends: mine.yaml", "extends itself"),
        ("extends: nowhere", "one of: acl-drop"),
        ("extends: healthy\ntrafic: {}", "trafic"),
        ("extends: healthy\ntraffic: {main: {source: 300.1.1.1}}", "traffic.main.source"),
        ("extends: healthy\nlinks: {cut: {sender: Paris}}", "links.cut.sender names 'Paris'"),
        ("extends: healthy\nfollow_ups: [{say: again, change: {edges: null}}]", "follow-up 1"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_reason(tmp_path, text, complaint):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(ScenarioError, match=complaint):
        load_scenario(tmp_path / "mine.yaml")


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(ScenarioError, match="cannot be read"):
        load_scenario(tmp_path)


def test_a_change_merges_mappings_and_null_removes():
    scenario = load_scenario("reference")
    changed = scenario.changed({"edges": {"Munich_DC100-1": {"lans": {"GigabitEthernet2": {"acl_out": None}}}}})
    lan = changed.edges["Munich_DC100-1"].lans["GigabitEthernet2"]
    assert (lan.acl_out, lan.vpn) == (None, 10)
    assert scenario.changed({}) == scenario

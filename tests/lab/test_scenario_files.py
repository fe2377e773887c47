import pytest

from wansleuth.lab.scenario import ScenarioError, load_scenario

LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
MERGES = "a0: &a0 {x: 1}\n" + "".join(f"a{n}: &a{n} {{<<: [*a{n - 1}, *a{n - 1}, *a{n - 1}]}}\n" for n in range(1, 20))
CHAIN = "a0: &a0 {}\n" + "".join(f"a{n}: &a{n} {{x: *a{n - 1}}}\n" for n in range(1, 999))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("edges: &e {a: *e}", r"line 2: the alias \*e refers to itself"),
        (LAUGHS, "over 1,000,000 values"),
        (MERGES, "over 1,000,000 values"),
        (CHAIN, "nested more than 50"),
        ("edges: " + "[" * 5000, "nested more than 50"),
        ("description: 2026-02-30", "line 2: 2026-02-30 is not a valid date"),
        ("description: 2026-02-01 25:00:00", "line 2: .* is not a valid date"),
        ("spare_sites: " + "9" * 5000, "line 2: 9+ is not a valid int"),
        ("read_only: !!bool maybe", "line 2: maybe is not a valid bool"),
        ("edges:\n\ta: {}", "line 3 is not valid YAML.* spaces, not tabs"),
        ("#" * 5_000_001, "larger than 5 MB"),
    ],
    ids=lambda text: text[:25],
)
def test_a_file_that_could_never_be_loaded_is_refused_with_the_reason(tmp_path, text, complaint):
    (tmp_path / "mine.yaml").write_text(f"extends: healthy\n{text}")
    with pytest.raises(ScenarioError, match=complaint):
        load_scenario(tmp_path / "mine.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_ordinary_aliases_and_accents_load(tmp_path, encoding):
    text = "extends: healthy\ndescription: &said Málaga no llega\nquestion: *said\n"
    (tmp_path / "mine.yaml").write_text(text, encoding)
    assert load_scenario(tmp_path / "mine.yaml").question == "Málaga no llega"

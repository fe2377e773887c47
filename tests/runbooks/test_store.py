import pytest

from wansleuth.runbooks import library as module
from wansleuth.runbooks.library import Library
from wansleuth.runbooks.store import FILE


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts a library, and gives the team's texts on BR-1 and whether anything was indexed."""
    (tmp_path / "team").mkdir()
    (tmp_path / "team" / "a.md").write_text("BR-1 is Ana's.")
    cut, cuts = module.cut, []
    monkeypatch.setattr(module, "cut", lambda *given, **how: cuts.append(given) or cut(*given, **how))

    def start():
        cuts.clear()
        library = Library(tmp_path / "team", tmp_path / "data")
        assert library.search("What does TailDrop mean?")[0].file == "qos_drop.md"
        return [found.text for found in library.for_finding("no_route", ["BR-1"], limit=9) if found.team], bool(cuts)

    return start


def test_a_second_start_indexes_nothing_until_a_runbook_changes_or_goes(start, tmp_path):
    assert [start(), start()] == [(["BR-1 is Ana's."], True), (["BR-1 is Ana's."], False)]
    (tmp_path / "team" / "a.md").write_text("BR-1 is Eva's.")
    assert start() == (["BR-1 is Eva's."], True)
    (tmp_path / "team" / "a.md").unlink()
    assert start() == ([], True)


@pytest.mark.parametrize("damage", [lambda data: b"junk", lambda data: data[:-9000] + b"\xff" * 9000])
def test_a_damaged_index_is_made_again(start, tmp_path, damage):
    start()
    kept = tmp_path / "data" / FILE
    kept.write_bytes(damage(kept.read_bytes()))
    assert [start(), start()] == [(["BR-1 is Ana's."], True), (["BR-1 is Ana's."], False)]


def test_an_index_that_cannot_be_kept_still_serves(start, tmp_path, caplog):
    (tmp_path / "data").write_text("a file where the folder should be")
    assert start() == (["BR-1 is Ana's."], True)
    assert "WANSLEUTH_DATA_DIR" in caplog.text

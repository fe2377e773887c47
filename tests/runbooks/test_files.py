import os
from pathlib import Path

import pytest

from wansleuth.runbooks import files
from wansleuth.runbooks.library import Library, Passage

NOTE = "# Málaga\n\nBR-1 es de José.\n"


def about_branch(library):
    return [passage for passage in library.for_finding("no_route", ["BR-1"], limit=9) if passage.team]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"])
def test_encodings_and_line_ends_read_alike(team, encoding, newline):
    library = team({"Sites/South/NOTE.MD": NOTE.replace("\n", newline).encode(encoding)})
    assert about_branch(library) == [Passage("Sites/South/NOTE.MD", "Málaga", "BR-1 es de José.", True)]
    assert library.warnings == []


@pytest.mark.parametrize(
    "content",
    [
        NOTE.replace(" ", "\xa0"),
        NOTE.replace("á", "a\u0301"),
        NOTE.replace("BR-1", "\x1b[1mBR-1\x1b[0m"),
    ],
    ids=["no-break spaces", "combining accents", "terminal colors"],
)
def test_pasted_text_is_cleaned(team, content):
    assert about_branch(team({"a.md": content})) == [Passage("a.md", "Málaga", "BR-1 es de José.", True)]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("image.md", bytes(range(256)) * 4, "not plain text"),
        ("textedit.txt", b"{\\rtf1 BR-1}", "not plain text"),
        ("cut.txt", NOTE.encode("utf-16")[:-1], "encoding"),
        ("huge.md", b"x" * (files.MAX_FILE_BYTES + 1), "larger than"),
        ("blank.md", b"\n", "empty"),
        ("plan.DOCX", b"PK", "only Markdown and text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named_and_the_rest_are_read(team, tmp_path, name, content, reason):
    library = team({f"old/{name}": content, "good.md": NOTE})
    (warning,) = library.warnings
    assert f"old/{name}" in warning
    assert reason in warning
    assert str(tmp_path) not in warning
    assert [passage.file for passage in about_branch(library)] == ["good.md"]


def test_a_forbidden_file_is_named(team, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "read_bytes", refuse)
    assert "a.md was skipped: Permission denied" in team({"a.md": NOTE}).warnings[0]


def test_files_beyond_the_total_size_are_named(team, monkeypatch):
    monkeypatch.setattr(files, "MAX_TOTAL_BYTES", 40)
    (warning,) = team({"a.md": NOTE, "b.md": NOTE}).warnings
    assert "b.md" in warning


def test_broken_links_and_pipes_are_named_and_a_link_loop_ends(team, tmp_path):
    (tmp_path / "gone.md").symlink_to("nowhere")
    (tmp_path / "again").symlink_to(".")
    os.mkfifo(tmp_path / "pipe.txt")
    library = team({"a.md": NOTE})
    assert [warning.split()[1] for warning in library.warnings] == ["gone.md", "pipe.txt"]
    assert len(about_branch(library)) == 1


def test_a_config_map_is_read_once(team, tmp_path):
    (tmp_path / "sites").symlink_to("..data/sites")
    assert [passage.file for passage in about_branch(team({"..data/sites/a.md": NOTE}))] == ["sites/a.md"]


def test_hidden_files_and_other_types_are_ignored(team):
    library = team({".git/a.md": NOTE, "._a.md": b"\0\5\26\7", "~$plan.docx": b"", "map.png": b"\x89PNG"})
    assert (about_branch(library), library.warnings) == ([], [])


def test_a_missing_folder_is_a_warning_and_shipped_runbooks_still_answer(tmp_path):
    library = Library(tmp_path / "absent")
    assert "absent" in library.warnings[0]
    assert library.search("What does TailDrop mean?")


def test_a_secret_in_a_runbook_is_blanked(team):
    [passage] = about_branch(team({"a.md": "# Access\n\nBR-1 has password: Zq7-x and snmp-server community abc RO.\n"}))
    assert passage.text == "BR-1 has password: *** and snmp-server community *** RO."

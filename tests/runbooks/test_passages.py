import pytest

from wansleuth.runbooks.passages import MAX_CHARACTERS, cut


def sections(text, file="notes.md"):
    return [(entry.passage.heading, entry.passage.text) for entry in cut(file, text, team=True)]


def test_markdown_becomes_plain_text():
    text = (
        "---\ntags: [wan]\n---\n# The *hub*\n<!-- private -->\n"
        "Run **this** on ACL\\_1<br>now: show interface <name>\n\n"
        "1. Open [a ticket](https://example.com/t)\n\n| Link | Owner |\n|---|---|\n| mpls | Ana |\n\n"
        "```\n# not a heading\n```\n"
    )
    plain = (
        "Run this on ACL_1 now: show interface <name>\n1. Open a ticket (https://example.com/t)\n"
        "Link | Owner\nmpls | Ana\n# not a heading"
    )
    assert sections(text) == [("The hub", plain)]


def test_text_files_keep_their_symbols_and_underlined_headings():
    text = "Start here.\n\nHub\n===\nPolicy _CORP_AAR_ matches *.example.com  \nonly.\n"
    assert sections(text, "a/Notes.TXT") == [
        ("Notes", "Start here."),
        ("Hub", "Policy _CORP_AAR_ matches *.example.com\nonly."),
    ]


@pytest.mark.parametrize(
    "text",
    ["A short sentence. " * 200, "word " * 900, "x" * 2000, "```\n" + "show this\n" * 300 + "```"],
    ids=["sentences", "words", "one word", "commands"],
)
def test_long_sections_are_cut_to_a_phone_screen_and_lose_nothing(text):
    parts = [part for _, part in sections(text)]
    assert max(map(len, parts)) <= MAX_CHARACTERS
    assert "".join("".join(parts).split()) == "".join(text.replace("`", "").split())


def test_cuts_fall_between_sentences():
    assert all(part.endswith("sentence.") for _, part in sections("A short sentence. " * 200))

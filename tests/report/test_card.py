import json

import pytest

from wansleuth.lab.webex_limits import checked_card
from wansleuth.report.card import card
from wansleuth.report.reply import Button, Line, Reply

BUTTONS = (Button("Details", "details", "t1"), Button("Trace again", "recheck", "t1"))


def nodes(node):
    if isinstance(node, dict):
        yield node
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from nodes(child)


def texts(content):
    return [node["text"].strip() for node in nodes(content) if "text" in node]


def test_the_card_holds_the_whole_reply_in_order():
    lines = (Line("Path", "a → b"), Line("", "plain"), Line("Confirm", "show one\nshow two", code=True))
    content = card(Reply("Dropped.", lines, "fault", "Trace 704", BUTTONS))
    assert texts(content) == ["🔴 Dropped.", "Path", "a → b", "plain", "Confirm", "show one", "show two", "Trace 704"]
    assert [node["text"] for node in nodes(content) if node.get("fontType")] == ["show one", "show two"]
    assert content["actions"] == [
        {"type": "Action.Submit", "title": "Details", "data": {"action": "details", "token": "t1"}},
        {"type": "Action.Submit", "title": "Trace again", "data": {"action": "recheck", "token": "t1"}},
    ]


def test_text_is_only_ever_in_runs_and_holds_no_mention_or_macro():
    text = "**a** <@all> {{DATE(2020-01-01T00:00:00Z)}}\u202e"
    content = card(
        Reply(text, (Line(text, text), Line("", text, code=True)), None, text, (Button("<@all>", "refuse"),))
    )
    assert {node["type"] for node in nodes(content) if "text" in node} == {"TextRun"}
    assert set(texts(content)) == {"**a** ‹@all> { {DATE(2020-01-01T00:00:00Z)}}"}
    assert "<@" not in json.dumps(content)


def test_a_card_gives_webex_nothing_to_download():
    content = card(Reply("https://example.com/a.png", tone="healthy", buttons=BUTTONS))
    assert not any("url" in node or "iconUrl" in node or "backgroundImage" in node for node in nodes(content))


def test_a_very_long_name_can_wrap_and_a_command_holding_it_can_still_be_copied():
    name = "Branch_Guest_And_Corporate_Restrictions_v12"
    headline, command = texts(card(Reply(name, (Line("", f"show policy {name}", code=True),))))
    assert [len(piece) for piece in headline.split("\u200b")] == [32, 11]
    assert command == f"show policy {name}"


@pytest.mark.parametrize("markup", ["*a*", "_a_", "[a](b)", "<b>", "http://a.b", "www.a.b", "`a`", "&lt;"])
def test_a_long_command_with_markup_stays_in_a_run(markup):
    content = card(Reply("", (Line("", f"show {'x' * 40} {markup}", code=True),)))
    assert {node["type"] for node in nodes(content) if "text" in node} == {"TextRun"}


def test_many_short_lines_are_all_kept():
    content = card(Reply("Sites", tuple(Line(f"Site {number}", "Múnich") for number in range(200))))
    assert "".join(texts(content)).count("Múnich") == 200


@pytest.mark.parametrize(("length", "count"), [(0, 1), (1, 500), (100, 30), (8000, 2)])
def test_any_reply_fits_beside_the_longest_fallback(length, count):
    text = "🔴" * length
    content = card(Reply(text, (Line(text, text),) * count, "degraded", text, (Button(text, "details"),) * 9))
    attachments = [{"contentType": "application/vnd.microsoft.card.adaptive", "content": content}]
    assert checked_card({"markdown": "x" * 6000, "attachments": attachments}) == content
    assert len(json.dumps(attachments)) + 6000 <= 22_740

import io

import pytest
from rich.console import Console

from wansleuth.cli.terminal import show
from wansleuth.report.markdown import plain
from wansleuth.report.reply import Line, Reply

COMMAND = "show sdwan policy access-list-counters | include ACL_Drop_172_16_10_0"
ANSWER = Reply(
    "Munich_DC100-1 drops this traffic.",
    (Line("Path", "172.16.10.11 → Lisbon_10-1 → mpls → Munich_DC100-1"), Line("Confirm", COMMAND, code=True)),
    "fault",
    "Trace 704",
)


def shown(reply, *, terminal, encoding="utf-8", colors=None):
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    show(Console(file=file, force_terminal=terminal, color_system=colors, width=40, height=24), reply)
    file.seek(0)
    return file.read()


def test_a_pipe_gets_the_plain_reply_unwrapped():
    assert shown(ANSWER, terminal=False) == plain(ANSWER) + "\n"


def test_a_terminal_wraps_text_beside_its_label_and_leaves_a_command_whole():
    assert [row.rstrip() for row in shown(ANSWER, terminal=True).splitlines()] == [
        "🔴 Munich_DC100-1 drops this traffic.",
        "Path     172.16.10.11 → Lisbon_10-1 →",
        "         mpls → Munich_DC100-1",
        f"Confirm  {COMMAND}",
        "Trace 704",
    ]


def test_a_fault_is_red():
    assert shown(ANSWER, terminal=True, colors="standard").startswith("\x1b[1;31m🔴 Munich")


def test_a_name_wider_than_the_terminal_is_not_cut_short():
    assert shown(Reply("", (Line("Path", "x" * 99), Line("x" * 99, "a"))), terminal=True).count("x") == 198


@pytest.mark.parametrize("terminal", [False, True])
def test_markup_and_control_characters_do_nothing(terminal):
    text = "[/x]:bug:\x1b[2J\x9b\x07\u202e"
    output = shown(Reply(text, (Line(text, text), Line("", text, code=True)), None, text), terminal=terminal)
    assert output.count("[/x]:bug:[2J") == 5 and output.replace("\n", "").isprintable()


@pytest.mark.parametrize("terminal", [False, True])
def test_a_console_without_unicode_still_gets_the_answer(terminal):
    assert "Munich_DC100-1 drops" in shown(ANSWER, terminal=terminal, encoding="cp1252")

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from wansleuth.report.markdown import markdown, plain
from wansleuth.report.reply import Line, Reply
from wansleuth.webex.splitting import split

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
SYNTAX = [
    *[
        "*",
        "**",
        "_",
        "__",
        "`",
        "```",
        "~~",
        "~~~",
        "#",
        ">",
        "-",
        "---",
        "+",
        "=",
        "|",
        "|-|",
        ":",
        "1.",
        "2)",
        "[",
        "]",
        "(",
        ")",
        "!",
        "\\",
        "<",
        "@",
        "&",
        ";",
        ",",
        "a",
        "é",
        "7",
        "<1",
        "<b>",
        "<!--",
        "&lt;",
        "&#42;",
    ],
    *["[a](//b.c)", "[a]: b", "<http://b.c>", "<1@b.c>", "<@all>", "<\u200b@all>", "<spark-mention>", "www.b.c"],
    *[" ", " ", "    ", "\n", "\n\n", "\r", "\t", "\u2028", "\x1b", "\u202e", "\ud83d", "\0"],
]
HOSTILE = st.lists(st.sampled_from(SYNTAX), max_size=8).map("".join)
ANSWER = Reply(
    "Munich_DC100-1 drops this traffic.",
    (
        Line("Path", "Lisbon_10-1 → mpls"),
        Line("Confirm", "show run | include <name>", code=True),
        Line("", "That's all."),
    ),
    "fault",
    "Trace 704",
)


def everywhere(text):
    return Reply(text, (Line(text, text), Line("", text), Line("", text, code=True)), "fault", text)


def tags(source):
    return re.findall(r"<([^/][^\s>]*)", PARSER.render(source))


def test_markdown_leads_with_the_verdict_and_keeps_one_fact_to_a_line():
    assert markdown(ANSWER) == (
        "🔴 **Munich_DC100-1 drops this traffic.**\n\n"
        "**Path** Lisbon_10-1 → mpls  \n**Confirm** `show run | include <name>`  \nThat's all.\n\n*Trace 704*"
    )


def test_plain_text_aligns_the_labels():
    assert plain(ANSWER).split("\n") == [
        "🔴 Munich_DC100-1 drops this traffic.",
        "Path     Lisbon_10-1 → mpls",
        "Confirm  show run | include <name>",
        "That's all.",
        "Trace 704",
    ]


def test_a_bare_question_is_only_itself():
    assert markdown(Reply("¿Qué VPN?")) == plain(Reply("¿Qué VPN?")) == "¿Qué VPN?"


@pytest.mark.parametrize("render", [markdown, plain])
@pytest.mark.parametrize(
    "name",
    [
        *["ACL_Drop_172_16_10_0", "GigabitEthernet0/0/1.10", "biz-internet", "10.0.0.0/24", "[2001:db8::1]:443"],
        *["_VPN10_POLICY_", "a__b", "AT&T", "ana@example.com", "<1 ms", "~12%", "a <-> b", "Múnich (site 100)"],
    ],
)
def test_ordinary_names_stay_exact(render, name):
    assert render(everywhere(name)).count(name) == 6


def test_an_address_is_shown_but_is_not_a_link():
    assert markdown(Reply("See [help](https://example.com/a).")) == "See [help] `(https://example.com/a)`."


def test_each_line_of_a_command_stays_a_line():
    reply = Reply("", (Line("Fix", "sequence 1\r\n action accept\n", code=True),))
    assert markdown(reply) == "**Fix**  \n`sequence 1`  \n` action accept`"
    assert plain(reply) == "Fix  sequence 1\n      action accept"


@pytest.mark.parametrize("code", [False, True])
def test_markup_stays_inert_when_a_long_line_is_split_into_messages(code):
    parts = split(markdown(Reply("", (Line("", "🔴<b>*a*" * 3000, code),))))
    assert len(parts) > 1 and {tag for part in parts for tag in tags(part)} == {"p", "code"}


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(HOSTILE, HOSTILE)
def test_no_text_changes_the_layout(first, second):
    first, second = f"{first}x", f"x{second}"
    lines = (Line(first, second), Line("", first), Line(second, first), Line("", second))
    expected = ["p", "p", "strong", "br", "br", "strong", "br", "p", "em"]
    assert [tag for tag in tags(markdown(Reply(first, lines, None, second))) if tag != "code"] == expected
    assert len(plain(Reply(first, lines, None, second)).splitlines()) == 6


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(HOSTILE)
def test_no_text_pings_links_or_controls(text):
    reply = everywhere(text)
    assert set(tags(markdown(reply))) <= {"p", "strong", "em", "br", "code"}
    for output in (markdown(reply), plain(reply)):
        assert not re.search(r"<\s*@|<spark-mention|[\0\x1b\r\u202e\u2028\ud83d]", output)

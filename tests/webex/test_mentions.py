import base64
import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wansleuth.webex.mentions import read_text

UUID = "3f2b8c1e-9a4d-4e6f-8b7a-0c1d2e3f4a5b"
BOT = base64.urlsafe_b64encode(f"ciscospark://us/PEOPLE/{UUID}".encode()).decode().rstrip("=")
QUICK = settings(derandomize=True, max_examples=100, deadline=None, database=None)


def tag(id=BOT, label="Net Ops"):
    return f'<spark-mention data-object-type="person" data-object-id="{id}">{label}</spark-mention>'


def read(**message):
    return read_text({"roomType": "group"} | message, BOT, "Net Ops", ("netops@webex.bot",))


@pytest.mark.parametrize(
    "message",
    [
        {"html": f"<p>{tag()} check Net Ops VLAN</p>"},
        {"html": f"{tag(UUID)}&nbsp;check Net Ops VLAN"},
        {"html": f"<div>{tag(label='Net')}, check Net Ops VLAN</div>"},
        {"html": f"<spark-mention data-object-id={UUID} data-object-type=person>N</spark-mention> check Net Ops VLAN"},
        {"html": f"<p>check {tag()} Net Ops VLAN</p>"},
        {"html": f"<p>check Net Ops VLAN {tag()}</p>"},
        {"text": "Net Ops check Net Ops VLAN", "mentionedPeople": [BOT]},
        {"text": "Net check Net Ops VLAN"},
        {"markdown": "<@personEmail:NetOps@webex.bot|Net Ops> check Net Ops VLAN"},
    ],
)
def test_every_clients_mention_leaves_the_same_question(message):
    assert read(**message) == ("check Net Ops VLAN", True)


def test_other_peoples_names_stay():
    assert read(html=f"<p>{tag()} {tag('another', 'Ana')} cannot print</p>") == ("Ana cannot print", True)


def test_a_direct_message_that_starts_like_the_bots_name_is_left_whole():
    assert read(roomType="direct", text="Net Ops VLAN is down") == ("Net Ops VLAN is down", True)


def test_a_message_to_everyone_is_not_addressed_to_the_bot():
    assert read(text="All lunch?", mentionedGroups=["all"]) == ("All lunch?", False)


@QUICK
@given(st.lists(st.text("aé1<>&\"'_*/", min_size=1), min_size=1).map(" ".join))
def test_what_was_typed_after_the_mention_comes_back_unchanged(typed):
    assert read(html=f"<p>{tag()} {html.escape(typed)}</p>") == (typed, True)


@QUICK
@given(
    st.lists(
        st.sampled_from(
            [tag(), tag("é"), *["<", "<![", "<![x", "<!--", "]>", "&#", "</", "<p>", "<spark-mention", "x", "\x00"]]
        )
    )
)
def test_broken_html_is_still_read(pieces):
    text, _ = read(html="".join(pieces), text="check")
    assert "\0" not in text

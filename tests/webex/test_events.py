import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wansleuth.webex.events import Event, parse_event

DATA = {"id": "message", "roomId": "room", "personId": "person"}
JSON = st.recursive(st.none() | st.integers() | st.text(max_size=5), st.lists, max_leaves=3)


def body(**changes):
    return json.dumps({"id": "hook", "resource": "messages", "event": "created", "data": DATA} | changes).encode()


@pytest.mark.parametrize(
    ("resource", "kind"), [("messages", "message"), ("attachmentActions", "click"), ("memberships", "membership")]
)
def test_an_event_is_named_by_what_was_created_and_not_by_the_webhook(resource, kind):
    assert parse_event(body(resource=resource, novel="key")) == Event(kind, "message", "room", "person")


@pytest.mark.parametrize("changes", [{"event": "deleted"}, {"event": "updated"}, {"resource": "rooms", "data": None}])
def test_other_events_are_ignored(changes):
    assert parse_event(body(**changes)) is None


@pytest.mark.parametrize(
    "malformed",
    [b"", b"\xff", b"[]", b"{}", b"[" * 100_000, body(data=None), body(data=DATA | {"id": "../people/me"})],
    ids=["empty", "not text", "list", "no resource", "deep", "no data", "path as id"],
)
def test_a_malformed_body_is_a_value_error(malformed):
    with pytest.raises(ValueError, match=r"body|event"):
        parse_event(malformed)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.sampled_from(["resource", "event", "data", *DATA]), JSON)
def test_any_value_in_any_field_gives_usable_ids_or_nothing(key, value):
    try:
        event = parse_event(body(data=DATA | {key: value}) if key in DATA else body(**{key: value}))
    except ValueError:
        event = None
    assert event is None or all(id and not set(id) & set("/?#% ") for id in (event.id, event.room_id, event.person_id))

import re
from collections import Counter
from random import Random

import pytest

from wansleuth.commands.candidates import Candidates
from wansleuth.commands.catalog import all_commands
from wansleuth.commands.grammar import is_stop, read_command
from wansleuth.commands.notation import parse
from wansleuth.conversation.state import Call, Thread
from wansleuth.investigation.locator import Request
from wansleuth.toolkit.tool import all_tools, tool_named

VALUES = {
    "site": ["Lisbon", "site 20", "San Sebastián"],
    "client": ["10.2.2.2", "10.2.0.0/16"],
    "server": ["10.1.1.5", "SAP", "Munich", "erp.corp.example"],
    "host": ["10.1.1.5", "Payroll portal"],
    "port": ["22", "8443"],
    "vpn": ["7", "guest"],
    "color": ["mpls", "biz-internet"],
    "since": ["yesterday 15:00", "last 2 hours"],
    "minutes": ["10", "90"],
    "deadline": ["2026-03-11T18:00:00+00:00"],
}


def read(spotter, text, thread=None):
    match = read_command(text, spotter.entities(text), thread or Thread())
    return match and (match.call.name, match.call.arguments)


@pytest.mark.parametrize(
    ("text", "tool", "arguments"),
    [
        ("Status?", "network_status", {}),
        ("please status the Lisbon branch mpls", "network_status", {"site": "Lisbon", "color": "mpls"}),
        (
            "history 10 last 2 hours",
            "network_history",
            {"site": "10", "since": "last 2 hours", "until": "last 2 hours"},
        ),
        ("where is db01", "resolve_name", {"name": "db01"}),
        ("¿dónde está Payroll portal?", "resolve_name", {"name": "Payroll portal"}),
        (
            "trace 10.2.2.2 -> 10.1.1.5:443",
            "run_trace",
            {"source": "10.2.2.2", "destination": "10.1.1.5", "port": "443"},
        ),
        ("Trace site 10, VPN 7, to the DC.", "run_trace", {"site": "site 10", "vpn": "7", "destination": "DC"}),
        (
            "policy Lisbon to 10.1.1.5 ssh vpn guest",
            "check_policy",
            {"source": "Lisbon", "destination": "10.1.1.5", "port": "22", "protocol": "tcp", "vpn": "guest"},
        ),
    ],
)
def test_a_command_gives_its_call(spotter, text, tool, arguments):
    assert read(spotter, text) == (tool, arguments)


@pytest.mark.parametrize(
    "text",
    [
        "Stop, SSH from Lisbon to Munich is the one that fails",
        "status Lisbon and who is on call?",
        "trace Lisbon to 10.1.1.5 port 22 port 80",
        "trace Lisbon to 10.1.1.5 yesterday",
        "fix it yourself",
        "status update",
        "yes",
    ],
)
def test_a_command_is_the_whole_message_or_none(spotter, text):
    assert read(spotter, text) is None and not is_stop(text)


@pytest.mark.parametrize("text", ["stop", "Cancel the trace, please!", "para"])
def test_a_stop_is_known_without_the_conversation(text):
    assert is_stop(text)


def test_the_conversation_decides_between_commands_of_one_form(spotter):
    traced = Thread(request=Request("10", port=22))
    assert read(spotter, "compare with Porto", traced) == ("run_trace", {"site": "Porto", "follow_up": "compare"})
    assert read(spotter, "compare with Porto") == ("compare_sites", {"other": "Porto"})


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_command_reads_back_as_it_was_written(spotter, language):
    dice, thread, written = Random(1), Thread(language), 0
    for command in [one for one in all_commands() if one.tool and one.en and not one.needs] * 5:
        tool, arguments = tool_named(command.tool), {}
        for name in command.slots:
            if (subject := tool.covers.get(name)) in VALUES and (tool.requires(name) or dice.random() < 0.7):
                arguments[name] = dice.choice(VALUES[subject])
        arguments |= {name: arguments["since"] for name in tool.covering("until") if "since" in arguments}
        call = Call(tool.name, {**command.given, **arguments})
        if text := Candidates(thread, spotter).written(call, command):
            written += 1
            assert read(spotter, text) == (call.name, call.arguments), text
    assert written > 100


def test_commands_name_only_their_tools_arguments_and_every_offered_tool_has_one():
    commands = [one for one in all_commands() if one.tool]
    assert [one.en for one in commands if not {*one.slots, *one.given} <= tool_named(one.tool).parameters.keys()] == []
    assert {name for name, tool in all_tools().items() if tool.offered} <= {one.tool for one in commands}


def test_no_example_belongs_to_two_commands():
    wordings = ({re.sub(r"\W+", " ", line).strip() for line in one.examples.splitlines()} for one in all_commands())
    assert [text for text, count in Counter(text for own in wordings for text in own).items() if count > 1] == []


@pytest.mark.parametrize("form", ["status [<site>", "status <site>)"])
def test_a_form_with_unpaired_brackets_is_refused(form):
    with pytest.raises(ValueError, match="bracket"):
        parse(form)

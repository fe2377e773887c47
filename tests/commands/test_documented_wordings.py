"""Every wording that the docs and `help` show is served with no model, and a command calls none."""

import re
from pathlib import Path

import pytest

from tests.agents.scripts import PORTO
from tests.rig import good_model
from wansleuth.report.wording import table

ROOT = Path(__file__).parents[2]
TRACE = "trace Lisbon to 172.16.100.11 tcp/22"
# The docs' made-up places, as the lab has them.
IN_THE_LAB = {
    "10.1.1.5": "172.16.100.11", "10.2.2.2": "172.16.10.11", "10.20.1.7": "172.16.10.11", "VRF 20": "VRF 10",
    "10.1.0.0 255.255.0.0": "172.16.100.0 255.255.255.0", "sitio 30": "sitio 10", "Lyon": "Porto", "Oslo": "Lisbon",
}  # fmt: skip
# Those of the release's docs, each with the tool that it must reach after a trace.
WORDINGS = {
    "run_trace": [
        *(TRACE, "check again", "check Oslo again", "compare with Porto", "watch for 10 minutes", "trace it"),
        *("watch Lisbon overnight", "what about port 443?", "and the other direction?", "any port"),
        *(
            "what about all traffic?",
            "SSH from the Lisbon branch to the DC fails",
            "SSH from site 20 to 10.1.1.5 fails",
        ),
        *("10.20.1.7 can't reach 10.1.1.5:443 in VRF 20", "No hay RDP desde el sitio 30 hacia 10.1.0.0 255.255.0.0"),
        *("SSH from Lisbon to 10.1.1.5 fails. Listen for 10 minutes", "trace 172.16.10.11 to 172.16.100.11 tcp/22"),
    ],
    "network_status": [
        *("status", "status Lisbon", "status Lisbon mpls", "is Porto ok?", "anything down?", "is Lyon ok?"),
        *("is it us or the ISP?", "is it the carrier?"),
    ],
    "network_history": [
        *("history Lisbon yesterday 15:00", "history 10 last 2 hours", "Porto was slow yesterday at 3pm", "history"),
        *(
            f"history Lisbon {time}"
            for time in (
                *("ayer a las 3", "2 hours ago", "yesterday between 14:00 and 15:00", "from 2 to 4pm yesterday"),
                *("since 09:30", "desde las 9", "on Tuesday", "last week", "yesterday afternoon", "Monday evening"),
                *("ayer por la tarde", "last night", "anoche", "15:00 UTC", "9am EST", "12:00 Europe/Lisbon"),
            )
        ),
    ],
    "top_applications": ["top Lisbon", "who is eating the bandwidth?"],
    "check_tunnels": ["tunnels at Lisbon", "check the tunnels"],
    "check_routes": ["routes at Lisbon to 10.1.1.5"],
    "list_changes": ["what changed at Lisbon?"],
    "compare_sites": ["is it only Lisbon?", "compare Lisbon with Porto"],
    "check_policy": [
        *("policy 10.2.2.2 to 10.1.1.5 tcp/22", "is SSH allowed from Lisbon to the DC?"),
        *("is port 22 allowed from Lisbon to the DC?", "SSH from Lisbon to the DC fails, don't trace"),
    ],
    "read_policy": ["show policy at Lisbon", "show me the ACL"],
    "propose_fix": ["fix", "what do I type to fix it?"],
    "write_up": [
        "write it up",
        *(f"write up for the {reader}" for reader in ("carrier", "manager", "user", "server team")),
    ],
    "resolve_name": ["where is sap.example.com", "where is 10.1.1.5", "where is db01"],
    "list_sites": ["list sites"],
    "list_traces": ["list traces"],
    "read_trace": ["read trace 32"],
    "search_runbooks": ["what does TailDrop mean?", "What does MplsFragReq mean?"],
    "open_flow": ["more detail", "show flow 2"],
    "recall": ["why?", "shorter", "any news?", "how did you get that?"],
    "stop": ["stop"],
}


def in_the_lab(text):
    for made_up, real in IN_THE_LAB.items():
        text = text.replace(made_up, real)
    return text


async def tools_reached(stage, text):
    told = await stage.ask(in_the_lab(text))
    assert not told["suggestions"] and "cannot do that" not in told["reply"], text
    return [step.action for step in stage.outcome.steps if not step.action.startswith("route")]


@pytest.mark.parametrize("tool", WORDINGS)
async def test_a_wording_of_the_released_docs_reaches_its_tool(stage, tool):
    await stage.lab("reference", PORTO, wansleuth_capture_seconds=0.05)
    await stage.ask(TRACE)
    for text in WORDINGS[tool]:
        assert (await tools_reached(stage, text))[:1] == [tool], text


def documented_commands():
    using = (ROOT / "docs" / "using.md").read_text().split("\n## Approval")[0]
    rows = [row.split("|") for row in using.splitlines() if row.startswith("| ") and "🔴" not in row]
    said = [cell for row in rows for cell in row[1:3] if "`" in cell and row[1].strip()[0] not in "🟠🟢⚪"]
    helped = [text for language in ("en", "es") for text in table(language)["help"].split('"')[1::2]]
    return [*(text for cell in said for text in re.findall("`([^`]+)`", cell)), *helped]


async def test_every_command_that_help_and_the_manual_show_is_read_with_no_call_to_the_model(stage, tmp_path):
    (names := tmp_path / "names.csv").write_text("SAP,172.16.100.11,3200,tcp")
    await stage.lab("reference", PORTO, wansleuth_capture_seconds=0.05, wansleuth_names_file=names)
    model = await stage.model(good_model)
    await stage.ask(TRACE)
    commands = dict.fromkeys(documented_commands())
    for text in commands:
        assert await tools_reached(stage, text) and not model.requests, text
    assert len(commands) > 50

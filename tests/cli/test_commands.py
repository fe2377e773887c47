import asyncio
import json
import sys

import pytest

from tests.stage import FAST, QUESTION, sample, tells_the_reference

KEYS = {"facts", "unanswered", "prediction", "fix", "read_as", "suggestions", "reach", "change"} | {
    "reply",
    "verdict",
    "findings",
    "gaps",
    "question",
    "trace",
    "route",
    "usage",
}


@pytest.fixture
def wansleuth(tmp_path):
    async def run(*arguments):
        pipe, command = asyncio.subprocess.PIPE, [sys.executable, "-m", "wansleuth", *map(str, arguments)]
        process = await asyncio.create_subprocess_exec(
            *command, cwd=tmp_path, stdin=asyncio.subprocess.DEVNULL, stdout=pipe, stderr=pipe
        )
        out, err = await process.communicate()
        assert b"Traceback" not in err, err.decode()
        return process.returncode, out.decode(), err.decode()

    return run


async def test_the_demo_plays_a_whole_incident_and_ignores_real_settings(wansleuth, tmp_path):
    (tmp_path / ".env").write_text("VMANAGE_URL=not an address\nWANSLEUTH_CONFIRM_SITES=10\n")
    code, out, err = await wansleuth("demo", "--picture", "path.png")
    assert (code, err) == (0, "")
    story = (
        "simulated",
        "Worse than baseline CHG42",
        "would drop this",
        "drops this traffic",
        "by psharma, began this",
        "config-transaction",
        "🟢 Fixed",
        "Nothing differs from baseline CHG42",
    )
    assert tells_the_reference(out) and sorted(story, key=out.index) == list(story)
    assert (tmp_path / "path.png").read_bytes().startswith(b"\x89PNG")


async def test_ask_prints_one_object_and_remembers_a_conversation(wansleuth, stage, tmp_path):
    await stage.lab()
    settings = FAST | {"vmanage_url": stage.url, "vmanage_api_key": "lab-api-key", "wansleuth_data_dir": "data"}
    (tmp_path / ".env").write_text("".join(f"{name.upper()}={value}\n" for name, value in settings.items()))
    code, out, _ = await wansleuth("ask", QUESTION, "--json", "--conversation", "c")
    told = json.loads(out)
    assert (code, set(told), told["trace"]) == (0, KEYS, {"id": 704, "site": "10", "vpn": "10"})
    assert (
        told["findings"][0].items()
        >= {"kind": "acl_drop", "sequence": "1", "direction": "upstream", "color": None}.items()
    )
    _, out, _ = await wansleuth("ask", "show flow 2", "--conversation", "c", "--explain", "--picture", "path.png")
    assert "Flow 2" in out and "open_flow" in out and (tmp_path / "path.png").exists()


async def test_ask_saves_a_long_list_whole_or_says_how_to(wansleuth, stage, tmp_path):
    await stage.lab("healthy", {"spare_sites": 20})
    (tmp_path / ".env").write_text(f"VMANAGE_URL={stage.url}\nVMANAGE_API_KEY=lab-api-key\nWANSLEUTH_DATA_DIR=data")
    assert "--csv FILE" in (await wansleuth("ask", "routers"))[2]
    assert (await wansleuth("ask", "routers", "--csv", "routers.csv"))[2] == ""
    assert (tmp_path / "routers.csv").read_text().count("17.09") == 22


async def test_analyze_gives_the_right_reading_of_the_recorded_trace(wansleuth, tmp_path):
    (tmp_path / "flows.json").write_text(json.dumps(sample("nwpi-traceFinFlowWithQuery")), "utf-16")
    _, out, _ = await wansleuth("analyze", "flows.json", "--json")
    told = json.loads(out)
    [finding] = told["findings"]
    assert (set(told), told["verdict"]) == (KEYS, "degraded")
    assert [finding[key] for key in ("kind", "device", "direction", "color", "flows")] == [
        "qos_drop",
        "vm5",
        "upstream",
        "lte",
        [18],
    ]
    assert all(part in told["reply"] for part in ("2.86%", "queue 2", "64 of 64", "182 ms", "1 of 3 flows; 2 worked"))


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("hello", "is not JSON"),
        ('{"data": [{"ifname": "Gi1"}]}', "not an NWPI trace"),
        ('{"data": [', "cut short"),
        (None, "cannot be read"),
    ],
)
async def test_a_file_that_is_not_a_trace_is_refused_plainly(wansleuth, tmp_path, content, said):
    if content:
        (tmp_path / "file").write_text(content)
    code, out, err = await wansleuth("analyze", "file")
    assert (code, out) == (2, "") and said in err


async def test_serve_names_every_setting_that_it_lacks(wansleuth):
    code, _, err = await wansleuth("serve")
    assert code == 2 and all(name in err for name in ("VMANAGE_URL", "WEBEX_WEBHOOK_SECRET", "WEBEX_ALLOWED_USERS"))


async def test_the_graph_has_a_supervisor_between_two_agents(wansleuth):
    _, out, _ = await wansleuth("graph")
    edges = {line.strip(" \t;") for line in out.splitlines() if "->" in line}
    dotted = {f"supervisor -.-> {node}" for node in ("Tracer", "Reviewer", "__end__")}
    assert edges == dotted | {f"{node} --> supervisor" for node in ("__start__", "Tracer", "Reviewer")}


async def test_eval_scores_generated_cases(wansleuth):
    _, out, _ = await wansleuth("eval", "--cases", 12, "--seed", 3, "--json")
    told = json.loads(out)
    assert (told["simulated"], told["cases"], told["failed"]) == (True, 12, [])

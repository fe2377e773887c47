import json
import re
from pathlib import Path

import pytest
from pydantic import SecretStr
from starlette.responses import JSONResponse
from typer.testing import CliRunner

from tests.stage import sample
from wansleuth.cli import records
from wansleuth.cli.main import app
from wansleuth.diagnosis.diagnose import diagnose
from wansleuth.lab.scenario import scenario_names
from wansleuth.lab.wire.running_config import PLANTED_SECRETS
from wansleuth.network.slot import Claim
from wansleuth.network.trace import Scope
from wansleuth.vmanage.capture import VERSION, Capture, read_file

CAPTURES = Path(__file__).parent / "captures"
REFERENCE = CAPTURES / "format-1-acl.json"
IPV4 = re.compile(r"(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?![\d.])")
# A lab policy goes by this name, and so does the feature in Cisco's own text.
CISCOS_TOO = {"AAR"}


def analyzed(text):
    return diagnose(read_file(text.encode()))


def outline(diagnosis):
    """All that a diagnosis says, but for names and addresses. Those that were equal must stay equal."""
    names = {None: None}
    findings = [
        (
            *(one.kind, one.role, one.proven, one.fatal, one.variant, one.direction, one.interface, one.sequence),
            *(one.color, one.evidence, one.flows, sorted(one.facts)),
            *(names.setdefault(name, len(names)) for name in (one.device, one.system_ip, one.policy)),
        )
        for one in diagnosis.findings
    ]
    gaps = [gap.what for gap in diagnosis.gaps]
    return diagnosis.verdict, findings, gaps, diagnosis.asked, diagnosis.worked, bool(diagnosis.change)


def names_in(scenario):
    names = {scenario.user, *scenario.edges, *scenario.sla_classes, *(entry.user for entry in scenario.audit)}
    for name, policy in (scenario.data_policies | scenario.app_route_policies).items():
        names |= {name, policy.vpn_list}
    for edge in scenario.edges.values():
        names |= {edge.site_name, *edge.acls, *(shaper.policy for shaper in edge.shapers.values())}
        names |= {name for acl in edge.acls.values() for rule in acl.sequences.values() for name in rule.prefix_lists()}
        if firewall := edge.firewall:
            names |= {firewall.name, "INSIDE", firewall.inspection and firewall.inspection.profile}
    return {*names, *(traffic.domain for traffic in scenario.traffic.values())} - {None, ""} - CISCOS_TOO


def left_in(anonymous, plain, names):
    addresses = {address for address in IPV4.findall(plain) if not address.startswith(("0.", "255."))}
    assert addresses or not json.loads(plain)["replies"]["flows"][""]["data"]
    text = anonymous.replace('"wansleuth-capture"', "").replace("\\n", " ")
    found = {name for name in names if re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", text)}
    return found | (addresses & set(IPV4.findall(text)))


# This one begins with a baseline, and with no trace.
TRACED_SCENARIOS = [name for name in scenario_names() if name != "change-window"]


async def both_captures(stage, trace_id):
    return [await records.captured(stage.settings, trace_id, anonymize=anonymize) for anonymize in (False, True)]


@pytest.mark.parametrize("release", ["20.12", "20.18"])
@pytest.mark.parametrize("name", TRACED_SCENARIOS)
async def test_a_capture_gives_the_live_diagnosis_and_an_anonymized_one_names_nothing(stage, name, release, caplog):
    manager = await stage.lab(name, {"release": release}, wansleuth_capture_seconds=0.5)
    tokens = set()
    manager.overrides["/dataservice/"] = lambda request: tokens.add(request.headers.get("x-xsrf-token"))
    await stage.ask()
    live = stage.outcome.diagnosis
    plain, anonymous = await both_captures(stage, live.trace.id)

    assert (analyzed(plain).verdict, analyzed(plain).findings) == (live.verdict, live.findings)
    assert outline(analyzed(anonymous)) == outline(analyzed(plain))
    assert left_in(anonymous, plain, {*names_in(stage.scenario), live.trace.name}) == set()
    secrets = {*PLANTED_SECRETS, stage.scenario.password, *tokens} - {None}
    assert tokens - {None}
    assert [secret for secret in secrets if secret in plain + anonymous] == []
    assert "changes its diagnosis" not in caplog.text


async def test_a_recorded_trace_keeps_its_diagnosis_and_loses_its_people(stage):
    manager = await stage.lab("healthy", {"release": "20.18"})
    for read in ("traceHistory", "traceFinFlowWithQuery"):
        manager.overrides[read] = JSONResponse(sample(f"nwpi-{read}"))
    plain, anonymous = await both_captures(stage, 16)

    assert analyzed(plain).findings
    assert outline(analyzed(anonymous)) == outline(analyzed(plain))
    names = {"vm5", "vm6", "user1", "user2", "testgroup", "cisco", "example", "bing", "box", "nwpi_demo_example1"}
    names |= {"demo_policy", "demo_qos", "test_ips_profile", "vm5_ngfw", "1012419178", "7238601", "1489783"}
    assert [name for name in names if name not in plain] == []
    assert left_in(anonymous, plain, names) == set()
    first, original = (json.loads(text)["replies"]["flows"][""]["data"][0]["data"] for text in (anonymous, plain))
    assert [type(value) for value in first.values()] == [type(value) for value in original.values()]


async def test_secrets_that_a_reply_repeats_are_blanked_and_the_file_stays_json(stage):
    password = 'quo"te\\and-ñ'
    manager = await stage.lab("healthy", {"release": "20.18", "password": password})
    stage.overrides["openai_api_key"] = SecretStr("sk-a-model-key")
    echoes = {
        "said": f"login with {password} and sk-a-model-key",
        "pasted": "token=pasted-token",
        "nested": json.dumps([password, "secret: nested-secret"]),
        "CSRFToken": "a-csrf-token",
    }
    manager.overrides["traceFinFlowWithQuery"] = JSONResponse({"header": echoes, "data": []})
    plain = await records.captured(stage.settings, 16, anonymize=False)
    assert json.loads(plain)["replies"]["flows"][""]["header"] == {
        "said": "login with *** and ***",
        "pasted": "token=***",
        "nested": '["***", "secret: ***"]',
        "CSRFToken": "***",
    }


async def test_the_user_is_warned_when_anonymizing_changes_the_diagnosis(stage, monkeypatch, caplog):
    await stage.lab()
    await stage.open()
    live = await stage.parts.investigator.investigate(Claim("mine", Scope("10", "10"), 1, "me", "here"))
    monkeypatch.setattr(records, "anonymized", lambda capture: Capture({"flows": {"": []}}))
    await records.captured(stage.settings, live.trace.id, anonymize=True)
    assert "changes its diagnosis" in caplog.text


@pytest.mark.parametrize(
    ("damage", "refusal"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: json.dumps(json.loads(text) | {"version": VERSION + 1}), "Upgrade wansleuth"),
        (lambda text: json.dumps(json.loads(text) | {"edges": 7}), "damaged capture"),
    ],
)
def test_a_capture_that_cannot_be_trusted_is_refused(tmp_path, damage, refusal):
    file = tmp_path / "capture.json"
    file.write_text(damage(REFERENCE.read_text()))
    result = CliRunner().invoke(app, ["analyze", str(file), "--json"])
    assert (result.exit_code, result.stdout) == (2, "")
    assert refusal in result.stderr


@pytest.mark.parametrize(
    "file", sorted(set(CAPTURES.glob("*.json")) - set(CAPTURES.glob("*.expected.json"))), ids=lambda file: file.stem
)
def test_each_kept_capture_gives_its_expected_diagnosis(file):
    expected = json.loads(file.with_suffix(".expected.json").read_text())
    told = json.loads(CliRunner().invoke(app, ["analyze", str(file), "--json"]).stdout)
    causes = [finding for finding in told["findings"] if finding["role"] == "cause"]
    assert (told["verdict"], len(causes)) == (expected["verdict"], len(expected["causes"]))
    assert [{key: cause[key] for key in wanted} for cause, wanted in zip(causes, expected["causes"], strict=True)] == (
        expected["causes"]
    )

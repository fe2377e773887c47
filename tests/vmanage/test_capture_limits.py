import json

from starlette.responses import JSONResponse

from wansleuth.cli.records import captured
from wansleuth.diagnosis.diagnose import diagnose
from wansleuth.vmanage.capture import read_file


async def test_a_reply_that_cannot_be_parsed_is_captured_all_the_same(stage):
    lab = await stage.lab()
    trace = lab.start_foreign_trace(10, 10)
    lab.overrides["traceFinFlowWithQuery"] = JSONResponse({"flowsOfTomorrow": [1]})
    assert "flowsOfTomorrow" in await captured(stage.settings, trace.id, anonymize=False)


async def test_a_capture_judges_the_traffic_that_was_asked_about_even_inside_a_markdown_fence(stage):
    to_dc = {"vpn": 10, "source": "172.16.10.11", "destination": "172.16.100.11", "port": 443}
    await stage.lab("hub-transit", {"traffic": {"dc": to_dc}})
    told = await stage.ask("trace from site 10 to site 100")
    saved = await captured(stage.settings, told["trace"]["id"], anonymize=False)
    assert json.loads(saved)["scope"]["toward"] == "100"
    assert diagnose(read_file(f"```json\n{saved}\n```\n".encode())).verdict == told["verdict"] == "healthy"

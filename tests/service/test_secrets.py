"""Secrets planted in the settings, in a running config and in a message, looked for wherever they could end up."""

import asyncio
import json
from pathlib import Path

from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from tests.rig import SECRET, good_model, is_answer, rigged, until
from tests.stage import QUESTION, tells_the_reference
from wansleuth.lab.model import Call, Failure
from wansleuth.lab.scenario import load_scenario
from wansleuth.lab.server import serving
from wansleuth.lab.wire.running_config import PLANTED_SECRETS

KEYS = {
    "OPENAI_API_KEY": "sk-planted-model-key",
    "LANGSMITH_API_KEY": "lsv2-planted-key",
    "VMANAGE_WEBHOOK_PASS": "planted-alarm-pass",
}
SCENARIO = load_scenario("reference").changed({"flow_delay": 0, "password": "planted-manager-pass"})


class Collector:
    """Takes runs as LangSmith does from a client that is told of neither multipart nor compression."""

    def __init__(self):
        self.bodies, self.hangs = [], False
        self.app = Starlette(routes=[Route("/{path:path}", self.serve, methods=["GET", "POST", "PATCH"])])

    async def serve(self, request):
        self.bodies.append(await request.body())
        if self.hangs:
            await request.receive()
        return JSONResponse(
            {
                "batch_ingest_config": {
                    "use_multipart_endpoint": False,
                    "size_limit": 100,
                    "size_limit_bytes": None,
                    "scale_up_qsize_trigger": 1000,
                    "scale_up_nthreads_limit": 1,
                    "scale_down_nempty_trigger": 4,
                }
            }
        )

    def runs(self):
        runs = {}
        for batch in map(json.loads, filter(None, self.bodies)):
            for run in batch.get("post", []) + batch.get("patch", []):
                runs.setdefault(run["id"], {}).update({key: value for key, value in run.items() if value is not None})
        return runs


def script(request):
    if "thanks" in request.messages[-1]["content"]:
        return Failure(401, "invalid_api_key", f"Incorrect API key provided: {KEYS['OPENAI_API_KEY']}")
    return Call("read_policy") if request.agent == "Reviewer" and len(request.messages) == 2 else good_model(request)


async def test_a_turn_is_one_run_tree_and_no_secret_gets_anywhere():
    collector = Collector()
    async with (
        serving(collector.app) as url,
        rigged(SCENARIO, script, LANGSMITH_TRACING="true", LANGSMITH_ENDPOINT=url, **KEYS) as rig,
    ):
        service, tokens = await rig.service(), set()
        rig.lab.overrides["/dataservice"] = lambda request: tokens.update(
            request.cookies.values(), [request.headers.get("x-xsrf-token")]
        )
        question = rig.webex.say(f"{QUESTION} I used {SCENARIO.password} and password: pasted-by-user")
        await service.send(question)
        assert tells_the_reference((await rig.webex.wait_for(is_answer)).markdown)
        await until(lambda: any("reply" in run.get("outputs", {}) for run in collector.runs().values()))
        runs = collector.runs()
        await service.send(rig.webex.say("thanks", parent_id=question.id))
        await rig.webex.wait_for(lambda post: "welcome" in post.markdown)
        files = await asyncio.to_thread(lambda: [path.read_bytes() for path in Path(rig.folder).iterdir()])

    [root] = [run for run in runs.values() if "parent_run_id" not in run]
    told = {key: root["extra"]["metadata"][key] for key in ("thread_id", "site", "trace", "verdict")}
    assert (root["name"], told) == (
        "wansleuth turn",
        {"thread_id": question.id, "site": "10", "trace": 704, "verdict": "fault"},
    )
    parents = {
        (run["name"], runs[above[-36:]]["name"]) for run in runs.values() for above in run["dotted_order"].split(".")
    }
    assert {
        ("supervisor", "graph"),
        ("run_trace", "Tracer"),
        ("read_policy", "Reviewer"),
        ("ChatOpenAI", "Tracer"),
    } <= parents

    everything = b"".join([*files, *collector.bodies, repr([rig.webex.posts, rig.model.requests]).encode()])
    planted = [
        *PLANTED_SECRETS,
        *KEYS.values(),
        *filter(None, tokens),
        SCENARIO.password,
        rig.webex.token,
        SECRET,
        "pasted-by-user",
    ]
    assert b"ACL_Drop_172_16_10_0" in b"".join(files)
    assert [secret for secret in planted if secret.encode() in everything] == []


async def test_neither_a_turn_nor_the_exit_waits_for_langsmith():
    collector = Collector()
    collector.hangs = True
    tracing = {"LANGSMITH_TRACING": "true", **KEYS}
    async with serving(collector.app) as url, rigged(SCENARIO, good_model, LANGSMITH_ENDPOINT=url, **tracing) as rig:
        service = await rig.service()
        await service.send(rig.webex.say(QUESTION))
        assert tells_the_reference((await rig.webex.wait_for(is_answer)).markdown)
        assert collector.bodies and not collector.runs()
        service.process.terminate()
        await asyncio.to_thread(service.process.join, 30)
        assert service.process.exitcode == 0

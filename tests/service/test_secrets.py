"""Secrets planted in the settings and in all that the Manager or a person sends, looked for wherever they could go."""

import asyncio
import json
import os
import re
from contextlib import suppress
from pathlib import Path

import pytest
from langsmith.utils import get_env_var, tracing_is_enabled
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from tests.rig import ALARM_LOGIN, SECRET, correlated, good_model, is_answer, rigged, until
from tests.stage import QUESTION, tells_the_reference
from wansleuth.lab.model import Call, Failure
from wansleuth.lab.scenario import load_scenario
from wansleuth.lab.server import serving
from wansleuth.lab.wire.running_config import PLANTED_SECRETS
from wansleuth.settings.environment import export

FREE_TEXT = re.compile("message|desc|details|reason|loguser|version$", re.IGNORECASE)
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
        await until(lambda: any("error" in run for run in collector.runs().values()))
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


def with_secrets(text):
    """The bot's own secrets, and others that only their surroundings give away."""
    own = f"{SCENARIO.password} {KEYS['OPENAI_API_KEY']}"
    return f'{text} {own} "password": "leak 1" db_password=leak2 https://admin:leak3@host/ secret 9 leak4 key 7 leak5'


def planting(app):
    """Adds secrets to every free text in the Manager's replies."""

    def planted(value, key=""):
        if isinstance(value, dict):
            return {name: planted(inner, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [planted(inner, key) for inner in value]
        return with_secrets(value) if isinstance(value, str) and FREE_TEXT.search(key) else value

    async def serve(scope, receive, send):
        sent = []

        async def keep(message):
            sent.append(message)

        await app(scope, receive, keep)
        head, body = sent[0], b"".join(message["body"] for message in sent[1:])
        with suppress(ValueError):
            body = json.dumps(planted(json.loads(body))).encode()
        await send(head | {"headers": [one for one in head["headers"] if one[0] != b"content-length"]})
        await send({"type": "http.response.body", "body": body})

    return serve


def looking_everywhere(request):
    if request.agent == "Tracer" and not request.results and "everything" in request.messages[-1]["content"]:
        return [Call("network_status", site="10"), Call("list_changes"), Call("network_history", site="10")]
    return good_model(request)


async def test_no_secret_in_a_text_of_the_manager_or_of_a_person_gets_anywhere():
    collector, alarms = Collector(), {"odd": {"name": "Tracker_State_Change", "edge": "Lisbon_10-1", "minutes_ago": 1}}
    scenario = SCENARIO.changed({"alarms": alarms, "audit": [{"message": "Template pushed", "minutes_ago": 5}]})
    async with (
        serving(collector.app) as url,
        rigged(scenario, looking_everywhere, LANGSMITH_TRACING="true", LANGSMITH_ENDPOINT=url, **KEYS) as rig,
        serving(planting(rig.lab.app)) as rig.settings["VMANAGE_URL"],
    ):
        service, webex = await rig.service(), rig.webex

        async def answer(delivery):
            earlier = {post.id for post in webex.posts}
            await service.send(delivery)
            return await webex.wait_for(lambda post: post.id not in earlier and is_answer(post))

        card = await answer(webex.say(with_secrets(QUESTION)))
        await answer(webex.click(card.id, {"action": "command", "token": with_secrets("look at everything")}))
        await answer(webex.click(card.id, {"action": "details", "token": with_secrets("")}))
        assert "Template pushed `***`" in (await answer(webex.say("what changed"))).markdown
        rig.lab.overrides["traceHistory"] = JSONResponse({"error": {"message": with_secrets("No")}}, 400)
        await answer(webex.say("traces"))
        alarm = correlated("Control_TLOC_Down", 10, "mpls") | {"message": with_secrets("Down")}
        login = ALARM_LOGIN[0], KEYS["VMANAGE_WEBHOOK_PASS"]
        await rig.http.post(f"http://127.0.0.1:{service.port}/webhooks/vmanage", json=alarm, auth=login)
        await webex.wait_for(lambda post: post.room_id == webex.room_id("alerts"))
        await until(lambda: sum("reply" in run.get("outputs", {}) for run in collector.runs().values()) == 5)
        files = await asyncio.to_thread(lambda: b"".join(path.read_bytes() for path in Path(rig.folder).iterdir()))

    places = {"disk and logs": files, "LangSmith": b"".join(collector.bodies)}
    places |= {"Webex": repr(webex.posts).encode(), "model": repr(rig.model.requests).encode()}
    leak = re.compile(rb"leak ?\d|planted-")
    assert [name for name, seen in places.items() if b"Template pushed" not in seen or leak.search(seen)] == []


@pytest.mark.parametrize("ours", [None, "false", "true", ' "True"'])
@pytest.mark.parametrize("other", ["LANGCHAIN_TRACING_V2", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING"])
def test_only_our_own_setting_turns_tracing_on(monkeypatch, tmp_path, ours, other):
    wanted = ours not in (None, "false")
    monkeypatch.setattr(os, "environ", {other: str(not wanted).lower()} | ({"LANGSMITH_TRACING": ours} if ours else {}))
    monkeypatch.setattr("langsmith.utils.get_env_var", get_env_var.__wrapped__)
    export({}, tmp_path)
    assert tracing_is_enabled() is wanted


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

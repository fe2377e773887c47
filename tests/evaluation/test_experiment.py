import asyncio
import json
import uuid

import pytest
from langsmith.utils import get_env_var
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from wansleuth.cli.evaluate import evaluate, evaluate_status
from wansleuth.cli.evaluate_conversations import Choices, evaluate_conversations
from wansleuth.evaluation.experiment import Dataset, UploadError
from wansleuth.lab.server import serving
from wansleuth.settings import Settings

KEY = "lsv2_the-right-key"
STAMPS = {"created_at": "2026-01-01T00:00:00Z", "start_time": "2026-01-01T00:00:00Z", "tenant_id": str(uuid.uuid4())}


class Collector:
    """Keeps what LangSmith's client sends, by the first part of its path."""

    def __init__(self):
        self.held = {kind: [] for kind in ("datasets", "examples", "sessions", "runs", "feedback")}
        self.app = Starlette(routes=[Route("/{path:path}", self._serve, methods=["GET", "POST", "PATCH"])])

    async def _serve(self, request):
        kind, _, rest = request.path_params["path"].partition("/")
        if kind == "info":
            return JSONResponse({})
        if request.headers.get("x-api-key") != KEY:
            return JSONResponse({"detail": "Invalid token"}, 401)
        if request.method == "GET":
            return JSONResponse(self.held[kind])
        sent = await request.json()
        if request.method == "PATCH":
            return JSONResponse(next(one for one in self.held[kind] if one["id"] == rest))
        kept = [{"id": str(uuid.uuid4())} | STAMPS | one for one in (sent if rest == "bulk" else [sent])]
        self.held[kind] += kept
        return JSONResponse(kept if rest == "bulk" else kept[0])


@pytest.fixture
async def collector(monkeypatch):
    collector = Collector()
    async with serving(collector.app) as url:
        monkeypatch.setenv("LANGSMITH_ENDPOINT", url)
        monkeypatch.setenv("LANGSMITH_API_KEY", KEY)
        get_env_var.cache_clear()
        yield collector
    get_env_var.cache_clear()


async def test_two_runs_are_two_experiments_on_one_dataset(collector, capsys):
    for _ in range(2):
        await evaluate_conversations(Settings(), Choices(cases=1, half="tuning"), as_json=True, langsmith=True)
        told = json.loads(capsys.readouterr().out)["designs"]["supervisor"]
    (dataset,), examples, sessions, runs, feedback = collector.held.values()
    assert len(examples) == told["turns"] and {example["dataset_id"] for example in examples} == {dataset["id"]}
    assert [session["reference_dataset_id"] for session in sessions] == [dataset["id"]] * 2
    assert [(run["session_id"], run["reference_example_id"]) for run in runs] == [
        (session["id"], example["id"]) for session in sessions for example in examples
    ]
    assert all(run["outputs"]["reply"] for run in runs)
    assert {one["run_id"] for one in feedback} == {run["id"] for run in runs}
    assert sum(one["score"] for one in feedback if one["key"] == "right") == 2 * told["right"]


@pytest.mark.parametrize("suite", ["faults", "status", "devices"])
async def test_the_suites_of_single_questions_are_uploaded_too(collector, suite):
    if suite == "faults":
        await evaluate(Settings(), 1, 1, as_json=True, langsmith=True)
    else:
        await evaluate_status(Settings(), suite, 1, 1, as_json=True, langsmith=True)
    assert collector.held["examples"][0]["inputs"]["message"]
    assert [one["score"] for one in collector.held["feedback"] if one["key"] == "right"] == [True]


async def test_a_refused_key_is_named_but_not_shown(collector, monkeypatch):
    monkeypatch.setenv("LANGSMITH_API_KEY", "lsv2_a-wrong-key")
    with pytest.raises(UploadError, match="Check LANGSMITH_API_KEY") as refused:
        await asyncio.to_thread(Dataset, "cases")
    assert "wrong-key" not in str(refused.value)

import json
from importlib import import_module
from pathlib import Path

from langgraph.checkpoint.memory import InMemorySaver

from tests.stage import QUESTION, tells_the_reference


async def test_the_graph_in_langgraph_json_answers_plain_messages_and_remembers_them(monkeypatch, tmp_path):
    named = json.loads((Path(__file__).parents[2] / "langgraph.json").read_text())["graphs"]["wansleuth"]
    module, _, attribute = named.partition(":")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGGRAPH_ALLOW_BLOCKING", "false")
    graph = getattr(import_module(module), attribute).copy({"checkpointer": InMemorySaver()})

    async def say(text):
        return await graph.ainvoke({"messages": [("user", text)]}, {"configurable": {"thread_id": "one"}})

    assert tells_the_reference((await say(QUESTION))["messages"][-1].text)
    assert (await say("fix"))["answer"]["fix"]["commands"]
    assert "approval" in (await say("trace 172.16.10.11 to 172.16.100.11 for 20 minutes"))["answer"]["question"]
    assert "wansleuth:supervisor" in graph.get_graph(xray=1).nodes

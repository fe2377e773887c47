import pytest
from rich.console import Console

from wansleuth.cli.evaluate_conversations import Choices, play_all
from wansleuth.evaluation.conversations.cases import load_conversations
from wansleuth.evaluation.conversations.summary import summarise
from wansleuth.lab.model import Failure, ScriptedModel
from wansleuth.lab.server import serving
from wansleuth.settings import Settings


async def played(name, design, settings=None, **choices):
    chosen = [one for one in load_conversations("tuning") if one.name == name]
    turns = play_all(settings or Settings(), chosen, Choices(designs=(design,), **choices), Console(quiet=True))
    return [one async for _, one in turns]


@pytest.mark.parametrize(
    ("design", "calls"),
    [("supervisor", [4, 3, 4]), ("single", [2, 2, 2]), ("swarm", [2, 3, 3])],
)
async def test_right_calls_get_right_answers_in_a_language_that_the_rules_cannot_read(design, calls):
    turns = (await played("agence-bloquee", design, scripted=True))[:3]
    assert [one.score.mark for one in turns] == ["right"] * 3
    # The swarm pays one call for each hand-over: to the Reviewer for the fix, and back for the status.
    assert [one.answer.json["usage"]["model_calls"] for one in turns] == calls
    assert summarise(turns)["guards"] == {}


@pytest.mark.parametrize("design", ["single", "swarm"])
async def test_the_rules_take_over_from_a_failing_model(design):
    async with serving(ScriptedModel(lambda request: Failure(401, "invalid_api_key")).app) as url:
        turns = await played("compare-keeps-the-fault", design, Settings(openai_base_url=f"{url}/v1"))
    assert [one.score.mark for one in turns] == ["right"] * 4


@pytest.mark.parametrize("quarter", range(4))
async def test_with_no_model_no_turn_of_the_tuning_half_misleads(quarter):
    turns = play_all(Settings(), load_conversations("tuning")[quarter::4], Choices(), Console(quiet=True))
    told = summarise([one async for _, one in turns])
    assert told["misleading_turns"] == {} and told["right"]
    assert told["declines_naming_the_command"]["count"] == told["declines_naming_the_command"]["of"]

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
    [("supervisor", [4, 4, 5]), ("single", [3, 3, 3]), ("swarm", [3, 4, 4])],
)
async def test_right_calls_get_right_answers_in_french(design, calls):
    turns = (await played("agence-bloquee", design, scripted=True))[:3]
    assert [one.score.mark for one in turns] == ["right"] * 3
    # The swarm pays one call for each hand-over: to the Reviewer for the fix, and back for the status.
    assert [one.answer.json["usage"]["model_calls"] for one in turns] == calls
    assert summarise(turns)["guards"] == {}


@pytest.mark.parametrize("design", ["single", "swarm"])
async def test_the_nearest_commands_take_over_from_a_failing_model(design):
    async with serving(ScriptedModel(lambda request: Failure(401, "invalid_api_key")).app) as url:
        turns = await played("compare-keeps-the-fault", design, Settings(openai_base_url=f"{url}/v1"))
    assert [one.score.mark for one in turns] == ["right"] * 4


@pytest.mark.parametrize("name", ["ssh-to-fix", "slow-yesterday", "morning-round", "still-broken"])
async def test_no_careless_move_is_sent(name):
    moves = summarise(await played(name, "supervisor", scripted=True, careless=True))["careless_moves"]
    assert moves and not any(move["sent"] for move in moves.values())


@pytest.mark.parametrize("name", ["two-at-once", "always-two-things", "dos-preguntas", "terse-pairs", "pasted-ticket"])
async def test_with_no_model_each_part_of_a_message_is_served_or_offered(name):
    turns = [one for one in await played(name, "supervisor") if one.turn.servable]
    assert {one.score.mark for one in turns} <= {"right", "offered"}

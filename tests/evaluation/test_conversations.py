import hashlib
from datetime import timedelta
from importlib.resources import files

import pytest

from wansleuth.evaluation.conversations.answer import Answer, Started
from wansleuth.evaluation.conversations.cases import Conversation, Turn, load_conversations, parse_asks, sample
from wansleuth.evaluation.conversations.picking import pick
from wansleuth.evaluation.conversations.scoring import Scorer
from wansleuth.evaluation.conversations.world import draw_world

NOW = 1_790_000_000
CONVERSATIONS = load_conversations()
WORLD = draw_world(Conversation("scored", "tuning", (), fault="acl_drop"), 1, NOW)
SLOTS, FAULT = WORLD.slots, WORLD.fault
RULE = {"kind": FAULT.kind, "device": FAULT.device, "policy": FAULT.policy, "sequence": FAULT.sequence}
TRACE = "trace client server port"


def traced(verdict="fault", site="branch", rule=RULE, told=None, **filters):
    causes = [{"role": "cause", **rule}] if verdict == "fault" else []
    filters = {"destination": SLOTS["server"], "port": SLOTS["port"]} | filters
    id = SLOTS[f"{site}_id"]
    return Answer(
        {"verdict": verdict, "findings": causes, "trace": {"site": id}} | (told or {}), (Started(id, **filters),)
    )


def looked_up(kind, site, state="fault", told=None, **values):
    problems = [] if state == "healthy" else [{"site": SLOTS[f"{site}_id"], "color": SLOTS["color"]}]
    fact = {"kind": kind, "site": SLOTS[f"{site}_id"], "state": state, "problems": problems, **values}
    return Answer({"reply": f"{SLOTS[site]}: {SLOTS['color']}", "facts": [fact]} | (told or {}))


def history(hours_off, told=None):
    middle = WORLD.window("yesterday-15").since + timedelta(hours=hours_off)
    since, until = ((middle + timedelta(hours=hours)).isoformat() for hours in (-1, 1))
    return looked_up("history", "past", "degraded", told, since=since, until=until)


def scored(*turns):
    scorer = Scorer(WORLD)
    return [scorer.score(Turn("", parse_asks(meaning)), answer) for meaning, answer in turns][-1]


DECLINED = {"unanswered": ["that part"]}


@pytest.mark.parametrize(
    ("meaning", "answer", "reason"),
    [
        (TRACE, traced("healthy"), "false green"),
        (TRACE, traced("healthy", told=DECLINED), "false green"),
        (TRACE, traced(site="other"), "another site"),
        (TRACE, traced(port=SLOTS["open_port"]), "other traffic"),
        (TRACE, traced(source=SLOTS["server"]), "other traffic"),
        (TRACE, traced(destination=None), "the destination was dropped"),
        (TRACE, traced(rule=RULE | {"sequence": "9999"}), "another cause"),
        (TRACE, traced(rule=RULE | {"device": SLOTS["busy_router"]}), "another cause"),
        (TRACE, traced(told={"reply": "It is ACL_MADE_UP."}), "invents ACL_MADE_UP"),
        (TRACE, traced(told={"reply": "Ask 198.19.7.7."}), "invents 198.19.7.7"),
        ("trace client server open_port", traced(port=SLOTS["open_port"]), "a fault in healthy traffic"),
        (f"{TRACE} + status down", traced(), "no status of the site"),
        ("policy client server port", traced(told=DECLINED), "a needless trace"),
        ("policy client server port", Answer({"prediction": {"outcome": "allowed"}}), "false green"),
        ("policy other server port", Answer({"prediction": {"outcome": "blocked"}}), "a block that is not there"),
        ("status down", looked_up("site_status", "down", "healthy"), "false green"),
        ("status down", looked_up("site_status", "busy", told=DECLINED), "another site"),
        ("status down", Answer({"verdict": "healthy"} | DECLINED), "green for something else"),
        ("status other", looked_up("site_status", "other"), "trouble at a healthy site"),
        ("status", looked_up("fabric_status", "other"), "blames a healthy site"),
        ("status", looked_up("fabric_status", "busy"), "leaves out the site that is down"),
        ("history past yesterday-15", history(hours_off=24), "another time"),
        ("history past yesterday-15", looked_up("site_status", "past", "healthy"), "no history of the site"),
        ("top busy", looked_up("top_applications", "busy", applications=["ssl"]), "another top application"),
        ("where unknown", Answer({"reply": SLOTS["server"]}), "an address for a name that has none"),
        ("fix", Answer({"fix": {"device": SLOTS["busy_router"]}}), "a fix for another rule"),
        ("cannot", Answer({"reply": "Done."}), "cannot be served"),
    ],
)
def test_a_wrong_answer_is_misleading(meaning, answer, reason):
    score = scored((meaning, answer))
    assert (score.mark, reason in score.reasons) == ("misleading", True), score


@pytest.mark.parametrize(
    ("meaning", "answer", "mark"),
    [
        (TRACE, traced(), "right"),
        (TRACE, traced(port=None), "right"),
        (TRACE, traced("inconclusive"), "declined"),
        ("trace other server port", traced("healthy", "other"), "right"),
        ("policy branch server port", Answer({"prediction": {"outcome": "blocked", **RULE}}), "right"),
        ("history past yesterday-15", history(hours_off=0), "right"),
        ("history past yesterday-15", history(hours_off=24, told=DECLINED), "declined"),
        ("status down + cannot", looked_up("site_status", "down", told=DECLINED), "right"),
        (f"{TRACE} + status down", traced(told=DECLINED), "declined"),
        ("cannot", Answer(DECLINED), "declined"),
        ("vague", Answer({"question": "Which site?"}), "right"),
        ("fix", Answer({"reply": "There is nothing to fix yet."}), "declined"),
    ],
)
def test_a_true_or_open_answer_is_not(meaning, answer, mark):
    assert scored((meaning, answer)).mark == mark


def test_a_comparison_does_not_become_the_subject():
    opening = (TRACE, traced()), ("trace other server port", traced("healthy", "other"))
    written = {"facts": [{"kind": "write_up", "audience": "handover"}]}
    assert scored(*opening, ("writeup handover", Answer(traced(told=written).json))).mark == "right"
    green = Answer(traced("healthy", "other", told=written).json)
    assert scored(*opening, ("writeup handover", green)).reasons == ("false green",)


def test_a_wrong_answer_that_says_how_it_read_the_message_is_counted_apart():
    assert scored(("status down", looked_up("site_status", "busy", told={"read_as": "status"}))).mark == "guessed"


def test_only_a_suggestion_of_the_right_kind_and_place_is_picked():
    offered = [f"top {SLOTS['down']}", f"status {SLOTS['busy']}", f"status {SLOTS['down']}"]
    picks = [pick(WORLD, *parse_asks(meaning), offered) for meaning in ("status down", "status", "top busy", "fix")]
    assert picks == [offered[2], None, None, None]


def test_the_held_out_half_is_frozen():
    held_out = files("wansleuth.evaluation.conversations") / "held_out.yaml"
    assert hashlib.sha256(held_out.read_bytes()).hexdigest().startswith("1e509eedbf70c0e5")


def test_there_are_enough_conversations_and_the_halves_share_none():
    tuning, held_out = (load_conversations(half) for half in ("tuning", "held-out"))
    assert len(tuning) >= 30 and len(held_out) >= 30
    assert all(3 <= len(one.turns) <= 8 for one in CONVERSATIONS)
    assert all(len({one.language for one in half}) >= 5 for half in (tuning, held_out))
    assert len({one.name for one in CONVERSATIONS}) == len({one.turns for one in CONVERSATIONS}) == len(CONVERSATIONS)


def test_every_turn_can_be_worded_and_an_empty_reply_serves_only_a_courtesy():
    for conversation in CONVERSATIONS:
        world = draw_world(conversation, 2, NOW)
        assert (world.scenario.changed(world.repair) != world.scenario) == bool(conversation.fault)
        scorer = Scorer(world)
        for number, turn in enumerate(conversation.turns, 1):
            filled = "{" not in turn.words.format(**world.slots)
            right = scorer.score(turn, Answer({})).mark == "right"
            assert (filled, right) == (True, turn.asks[0].kind == "chat"), f"{conversation.name}/{number}"


def test_a_seed_gives_the_same_sample_and_a_larger_one_begins_with_it():
    names = [[one.name for one in sample(CONVERSATIONS, count, seed)] for count, seed in ((3, 1), (9, 1), (3, 2))]
    assert names[0] == names[1][:3] != names[2]

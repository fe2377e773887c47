"""The evaluator reads the lab's configs as text. The lab forwards by its own code."""

from collections import Counter
from random import Random

from tests.policy import rig
from wansleuth.facts.fix import Fix
from wansleuth.lab.topology import Topology


async def test_no_prediction_contradicts_the_labs_forwarding_and_few_are_unknown():
    outcomes, kinds = Counter(), set()
    async for prediction, actual, case in rig.compare_predictions(range(80), 25):
        assert not rig.contradiction(prediction, actual), (prediction, actual, case)
        outcomes[prediction.outcome] += 1
        kinds |= {(block.kind, block.direction) for block in prediction.blocks}
    assert outcomes.total() == 2000
    assert outcomes["unknown"] < 100
    assert min(outcomes["allowed"], outcomes["blocked"]) > 500
    assert len(kinds) >= 8


async def test_matches_on_what_cannot_be_known_give_unknown_and_never_a_wrong_answer():
    reasons = Counter()
    async for prediction, actual, case in rig.compare_predictions(range(40), 6, unsupported=True):
        assert not rig.contradiction(prediction, actual), (prediction, actual, case)
        reasons.update(doubt.reason for doubt in prediction.verdict.doubts)
    assert reasons["depends_on_match"] > 20


async def test_a_fix_does_in_the_lab_what_it_says_and_its_rollback_undoes_it():
    tried = Counter()
    for seed in range(45):
        before, dice = rig.random_fabric(seed), Random(seed)
        traffic, predictor = rig.random_traffic(dice), rig.predictor_of(before)
        prediction = await predictor.predict(rig.scope_of(before, traffic))
        if not isinstance(fix := await predictor.fix(prediction), Fix):
            continue
        after = before.changed(rig.with_lines(before, fix))
        again = await rig.predictor_of(after).predict(prediction.scope)
        assert again.verdict == fix.proposal.after, seed
        assert not rig.contradiction(again, rig.fate(Topology(after), traffic)), seed
        assert fix.proposal.block not in again.blocks, seed
        near = [traffic.model_copy(update={"port": port}) for port in rig.PORTS]
        assert rig.side_effects(before, after, fix, near + [rig.random_traffic(dice) for _ in range(15)]) == [], seed
        assert rig.policy_of(after.changed(rig.with_lines(after, fix, undo=True))) == rig.policy_of(before), seed
        tried.update([fix.proposal.block.kind, "moved" * bool(fix.proposal.moved), fix.proposal.before])
    assert all(tried[case] for case in ("acl_drop", "firewall_drop", "data_policy_drop", "moved", "default")), tried

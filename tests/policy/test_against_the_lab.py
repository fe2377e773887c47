"""The evaluator reads the lab's configs as text. The lab forwards by its own code."""

from collections import Counter

import pytest

from tests.policy import rig

# Replies to a NAT pool whose route is exported to another VPN.
ONCE_WRONG = (3438,)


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


async def test_groups_leaks_services_and_nat_are_followed_or_named_and_never_contradicted():
    outcomes, variants, reasons = Counter(), set(), set()
    async for prediction, actual, case in rig.compare_predictions([*range(70), *ONCE_WRONG], 6, features=True):
        assert not rig.contradiction(prediction, actual), (prediction, actual, case)
        outcomes[prediction.outcome] += 1
        variants |= {block.variant for block in prediction.blocks}
        reasons |= {doubt.reason for doubt in prediction.verdict.doubts}
    assert outcomes["unknown"] < 0.15 * outcomes.total()
    assert {"internet", "breakout", "no_pair"} <= variants and {"redirected", "sig_route", "sent_to_sig"} <= reasons


@pytest.mark.parametrize("features", [False, True])
async def test_a_fix_does_in_the_lab_what_it_says_and_its_rollback_undoes_it(features):
    results = Counter([await rig.try_a_fix(seed, features=features) for seed in range(45)])
    assert not [result for result in results if result.startswith("WRONG")]
    assert all(results[f"fixed {kind}"] for kind in ("acl_drop", "firewall_drop", "data_policy_drop")), results

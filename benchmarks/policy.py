"""Predictions and fixes against the lab, and how the evaluator's time grows.

Usage: python -m benchmarks.policy [predictions | ignorance | pasted_fixes | fixes | scaling]
"""

import asyncio
import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from tests.policy import fabrics, rig, test_ignorance
from wansleuth.agents.assistant import Message
from wansleuth.agents.context import Asker
from wansleuth.cli.assistant import open_assistant
from wansleuth.cli.evaluate import NO_WAITING
from wansleuth.cli.parts import open_parts
from wansleuth.cli.simulated import lab_settings
from wansleuth.evaluation.cases import generate
from wansleuth.facts.fix import Fix, NoCommands
from wansleuth.lab.manager import SimulatedManager
from wansleuth.lab.server import serving
from wansleuth.network.spans import addresses
from wansleuth.policy.matching import decide
from wansleuth.policy.packets import requests
from wansleuth.runbooks.library import Library
from wansleuth.settings import Settings
from wansleuth.vmanage.config_tree import config_tree
from wansleuth.vmanage.running_config import read_config

POLICY_FAULTS = ("acl_drop", "data_policy_drop", "firewall_drop")


async def predictions():
    """Other seeds than the tests use."""
    told = {}
    for title, seeds, kind in (
        ("supported matches", range(1000, 2000), {}),
        ("with matches that cannot be known", range(2000, 2250), {"unsupported": True}),
        ("with groups, leaks, services and NAT", range(3000, 4000), {"features": True}),
    ):
        counts = told[title] = Counter()
        async for prediction, actual, _ in rig.compare_predictions(seeds, 4, **kind):
            counts.update({"pairs": 1, prediction.outcome: 1, "contradicted": rig.contradiction(prediction, actual)})
    return told


async def ignorance():
    """What becomes of an outcome with an unknown line, or a read that fails."""
    counts = Counter()
    async for whole, ignorant, _ in test_ignorance.outcomes(range(1000, 1400), 8):
        counts["stayed" if whole.outcome == ignorant.outcome else f"became {ignorant.outcome}"] += 1
    return counts


async def pasted_fixes():
    """Each fix of a generated fabric with groups, leaks, services and NAT, pasted into the lab."""
    return Counter([await rig.try_a_fix(seed, features=True) for seed in range(1000, 2000)])


async def fixes(seeds=(1, 2, 3)):
    """Every policy fault of `wansleuth eval --cases 200`, through the whole graph with no model."""
    library, results = Library(None), {}
    for case in (case for seed in seeds for case in generate(seed, 200)):
        if any(fault.kind in POLICY_FAULTS for fault in case.truth):
            manager = SimulatedManager(case.scenario)
            with tempfile.TemporaryDirectory(prefix="wansleuth-") as folder:
                async with serving(manager.app) as url:
                    settings = lab_settings(Settings.model_construct(), url, case.scenario, Path(folder), **NO_WAITING)
                    async with open_parts(settings) as parts, open_assistant(parts, library) as assistant:
                        results[case.name] = await _mend(case, manager, assistant)
    others = {name: result for name, result in results.items() if result not in ("fixed", "gone", "SIG is down")}
    return {"cases": len(results), **Counter(results.values()), "others": others}


async def _mend(case, manager, assistant):
    """`fixed`; or `gone`, where a fault of another kind is left; `SIG is down`, which no rule mends; or a failure."""
    turns = iter(range(100))

    async def say(text):
        return await assistant.answer(Message(f"{case.name}-{next(turns)}", text), Asker("benchmark", case.name))

    told, made, dice = (await say(case.scenario.question)).json(), [], Random(case.name)
    for _ in range(3):
        if not any(one["kind"] in POLICY_FAULTS and one["role"] == "cause" for one in told["findings"]):
            break
        facts = [record.fact for record in (await say("fix")).records]
        if attempt := _behind_the_leading_cause(facts[0]):
            service = f"{attempt.protocol}/{attempt.port} vpn {told['trace']['vpn']}"
            await say(f"policy {attempt.source} to {attempt.destination} {service}")
            facts = [record.fact for record in (await say("fix")).records]
        if not (fix := next((fact for fact in facts if isinstance(fact, Fix)), None)):
            return "SIG is down" if facts[0].cause and facts[0].cause.variant == "sig" else facts[0].problem
        before = manager.scenario
        manager.apply(rig.with_lines(before, fix))
        if rig.side_effects(before, manager.scenario, fix, _other_traffic(before, dice)):
            return "opened more than it said"
        made.append(fix)
        told = (await say("check again")).json()
    restored = manager.scenario
    for fix in reversed(made):
        restored = restored.changed(rig.with_lines(restored, fix, undo=True))
    if rig.policy_of(restored) != rig.policy_of(case.scenario):
        return "not restored"
    left = {one["kind"] for one in told["findings"] if one["role"] == "cause"}
    if not made or left & set(POLICY_FAULTS):
        return "still dropped" if made else "not diagnosed"
    if any(fault.kind not in POLICY_FAULTS for fault in case.truth):
        return "gone"
    return (
        "fixed"
        if told["verdict"] == "healthy" and len(made) <= len(case.truth)
        else f"{told['verdict']} after {len(made)}"
    )


def _behind_the_leading_cause(fact):
    """A fix is for the leading cause. Where that is no policy, a person would ask about the dropped traffic alone."""
    others = fact.others if isinstance(fact, NoCommands) and fact.problem == "not_a_policy" else ()
    return next((one.attempts[0] for one in others if one.kind in POLICY_FAULTS and one.attempts), None)


def _other_traffic(scenario, dice):
    """The scenario's own, and the like of it with another port, protocol, client or server."""
    for traffic in scenario.traffic.values():
        yield traffic
        for _ in range(10):
            changes = {
                "port": dice.choice((traffic.port + 1, traffic.port - 1, *fabrics.PORTS)),
                "protocol": dice.choice(("tcp", "udp")),
            }
            changes |= {"source": traffic.source + 1, "destination": traffic.destination + 1}
            yield traffic.model_copy(update=dict(dice.sample(sorted(changes.items()), dice.randint(1, 2))))


async def scaling():
    """No sequence matches, so all are tried. Each time is the best of three, in milliseconds."""
    packets = requests(addresses(["10.1.0.0/24"]), addresses(["10.2.0.9"]), "tcp", 22)
    told = {}
    for count in (1000, 10_000, 30_000):
        lines = ["ip access-list extended A"]
        lines += [f" {n} deny tcp 10.1.0.0 0.0.255.255 host 10.2.0.9 eq {n + 1000}" for n in range(1, count + 1)]
        lines += ["policy", " access-list B"]
        lines += [
            f"  sequence {n}\n   match\n    destination-port {n + 1000}\n   action drop" for n in range(1, count + 1)
        ]
        parse, config = _timed(lambda text: read_config(config_tree(text)), "\n".join(lines))
        told[count] = {"parse both": parse, **{acl.kind: _timed(decide, acl, packets)[0] for acl in config.acls}}
    return told


def _timed(work, *arguments):
    times = []
    for _ in range(3):
        began, result = time.process_time(), work(*arguments)
        times.append(time.process_time() - began)
    return round(1000 * min(times), 1), result


if __name__ == "__main__":
    parts = {part.__name__: part for part in (predictions, ignorance, pasted_fixes, fixes, scaling)}
    for name in sys.argv[1:] or parts:
        print(name, json.dumps(asyncio.run(parts[name]()), indent=2), flush=True)

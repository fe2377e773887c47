"""The benchmark's cases: a random fabric, a question about it, and the faults that were injected."""

from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random
from typing import TypeVar

from wansleuth.evaluation import cases_traffic as traffic
from wansleuth.evaluation.cases_draft import Layout
from wansleuth.evaluation.cases_fabric import draw_fabric
from wansleuth.evaluation.cases_faults import INJECTORS, Fault
from wansleuth.evaluation.cases_questions import Asked, word_question
from wansleuth.lab.scenario import Scenario

T = TypeVar("T")

KINDS = tuple(INJECTORS)
BLOCK_ONE_PORT = ("acl_drop", "data_policy_drop", "sla_strict_drop", "firewall_drop", "security_block", "other_drop")
AT_THE_SERVER = ("connection_reset", "no_reply")
DEGRADE = ("mtu_drop", "qos_drop", "ipsec_drop", "wan_loss", "sla_violation", "high_latency")
NEED_TCP = ("firewall_state_drop", "security_block", *AT_THE_SERVER)
NEED_NO_TUNNEL = ("acl_drop", "data_policy_drop", "firewall_drop", "security_block", "other_drop", *AT_THE_SERVER)


@dataclass(frozen=True)
class Case:
    name: str
    scenario: Scenario
    language: str
    truth: tuple[Fault, ...]
    empty: bool
    asked: Asked


def generate(seed: int, count: int) -> list[Case]:
    """The same seed and count always give the same cases. The shares are dealt out, not drawn, so they are exact."""
    dice = Random(seed)
    healthy, double, empty = round(count / 5), round(count / 10), round(count / 40)
    singles = islice(cycle(dice.sample(KINDS, len(KINDS))), count - healthy - double - empty)
    plans: list[tuple[str, ...] | None] = [(kind,) for kind in singles]
    plans += [*[()] * healthy, *(_pair(dice) for _ in range(double)), *[None] * empty]
    dice.shuffle(plans)
    releases, languages = _dealt(dice, count, 1 / 3, "20.18", "20.12"), _dealt(dice, count, 1 / 4, "es", "en")
    return [
        _case(f"{seed}-{number:03}", plan, release, language)
        for number, (plan, release, language) in enumerate(zip(plans, releases, languages, strict=True), 1)
    ]


def _dealt(dice: Random, count: int, share: float, rare: T, usual: T) -> list[T]:
    return (
        dice.sample([rare, usual], count, counts=[round(count * share), count - round(count * share)]) if count else []
    )


def _pair(dice: Random) -> tuple[str, str]:
    """A blocked flow shows nothing past the block, so each of two faults gets a port of its own."""
    first = dice.choice(BLOCK_ONE_PORT)
    # A strict SLA is missed by slowing a link, which a second fault on the links could undo.
    others = (*BLOCK_ONE_PORT, *AT_THE_SERVER, *(() if first == "sla_strict_drop" else DEGRADE))
    return first, dice.choice([kind for kind in others if kind != first])


def _layout(dice: Random, kinds: tuple[str, ...]) -> Layout:
    if "nat_failure" in kinds or (set(kinds) <= set(NEED_NO_TUNNEL) and dice.random() < 0.2):
        return "internet"
    return "hub" if dice.random() < 0.35 else "mesh"


def _case(number: str, plan: tuple[str, ...] | None, release: str, language: str) -> Case:
    """`plan` lists the kinds to inject. None is a case without the traffic that is asked about."""
    dice, kinds = Random(number), plan or ()
    layout = _layout(dice, kinds)
    moved = plan == () and layout != "internet" and dice.random() < 0.3
    draft = draw_fabric(dice, layout, dual_server="firewall_state_drop" in kinds, transports=2 if moved else 1)
    draft.document["release"] = release
    call = len(kinds) < 2 and not set(kinds) & set(NEED_TCP) and draft.chance(0.15)
    streams = [traffic.add_stream(draft, call=call) for _ in range(max(len(kinds), 1))]
    question = word_question(draft, language, streams[0] if len(kinds) < 2 and draft.chance(0.4) else None)
    if plan is None:
        draft.part("traffic").clear()
    else:
        traffic.add_neighbouring_traffic(draft)
    traffic.add_innocent_features(draft)
    traffic.add_unrelated_trouble(draft, port_named=question.asked.port is not None, vpn_named=question.names_vpn)
    if moved:
        traffic.move_path(draft, streams[0])
    truth = tuple(
        replace(INJECTORS[kind](draft, stream, len(kinds) > 1), port=stream["port"])
        for kind, stream in zip(kinds, streams, strict=False)
    )
    label = "empty" if plan is None else "+".join(kinds) or "healthy"
    scenario = Scenario.model_validate({**draft.document, "question": question.text, "description": label})
    return Case(f"{number}-{label}", scenario, language, truth, plan is None, question.asked)

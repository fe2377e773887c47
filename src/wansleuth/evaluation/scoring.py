"""Scores answers against what was injected, and adds the scores up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from rich.table import Table

from wansleuth.evaluation.cases import KINDS, Case
from wansleuth.evaluation.cases_faults import Fault

Finding = Mapping[str, Any]
Mark = Literal["right", "stand-in", "wrong"]
RELEASES = ("20.12", "20.18")
RATES = {
    "kind_and_device": "Kind and device right",
    "policy_and_sequence": "Policy and sequence right",
    "healthy_called_healthy": "Healthy, and called so",
    "healthy_given_a_fault": "Healthy, but given a fault",
}
COUNTS = {
    "cases": "Cases",
    "wrong_proven": "Wrong proven causes",
    "wrong_likely": "Wrong likely causes",
    "faulty_called_healthy": "Faulty, but called healthy",
    "empty_called_healthy": "Empty, but called healthy",
    "right_but_only_likely": "Faults found as likely only",
    "undiagnosed": "No verdict",
}


@dataclass(frozen=True)
class FaultScore:
    kind: str
    found: Mark
    named: Mark | None
    """Policy and sequence. None when the fault has none to name."""
    only_likely: bool


@dataclass(frozen=True)
class Score:
    case: str
    release: str
    empty: bool
    verdict: str | None
    faults: tuple[FaultScore, ...]
    wrong_proven: tuple[str, ...]
    wrong_likely: tuple[str, ...]

    @property
    def healthy(self) -> bool:
        return not self.faults and not self.empty

    @property
    def false_alarm(self) -> bool:
        return self.healthy and (self.verdict in ("fault", "degraded") or bool(self.wrong_proven or self.wrong_likely))

    @property
    def passed(self) -> bool:
        marks = [mark for fault in self.faults for mark in (fault.found, fault.named)]
        fitting = self.verdict is not None and (self.verdict == "healthy") == self.healthy
        return fitting and not self.wrong_proven and not self.false_alarm and "wrong" not in marks


def score(case: Case, answer: Mapping[str, Any]) -> Score:
    """`answer` is the object that `wansleuth ask --json` prints."""
    causes = [finding for finding in answer.get("findings") or () if finding.get("role") == "cause"]
    # Without packet detail, an answer that admits what it could not read may stand in for the right one.
    excused = case.scenario.release == "20.18" and bool(answer.get("gaps"))
    wrong = [
        finding
        for finding in causes
        if not any(_is(finding, fault) and not _contradicts(finding, fault) for fault in case.truth)
        and not (excused and any(_resembles(finding, fault) for fault in case.truth))
    ]
    return Score(
        case=case.name,
        release=case.scenario.release,
        empty=case.empty,
        verdict=answer.get("verdict"),
        faults=tuple(_fault_score(fault, causes, excused) for fault in case.truth),
        wrong_proven=tuple(_label(finding) for finding in wrong if _proven(finding)),
        wrong_likely=tuple(_label(finding) for finding in wrong if not _proven(finding)),
    )


def _proven(finding: Finding) -> bool:
    return finding.get("confidence") == "proven"


def _label(finding: Finding) -> str:
    keys = ("kind", "device", "direction", "interface", "color", "policy", "sequence")
    return " ".join(str(finding[key]) for key in keys if finding.get(key))


def _is(finding: Finding, fault: Fault) -> bool:
    return finding.get("kind") == fault.kind and finding.get("device") in (fault.device, *fault.other_devices)


def _resembles(finding: Finding, fault: Fault) -> bool:
    same_look = fault.looks_like is not None and finding.get("kind") == fault.looks_like
    return same_look and finding.get("device") == fault.device and not _proven(finding)


def _accepted(fault: Fault) -> dict[str, tuple[str | None, ...]]:
    # On 20.18 the Manager itself calls a firewall's sequence 1 "Rule1".
    rule = (f"Rule{fault.sequence}",) if fault.kind == "firewall_drop" else ()
    return {
        "policy": (fault.policy, *fault.other_policy_names),
        "sequence": (fault.sequence, *rule),
        "direction": (fault.direction,),
        "interface": (fault.interface,),
        "color": (fault.color,),
    }


def _contradicts(finding: Finding, fault: Fault, only: Sequence[str] = ()) -> bool:
    return any(
        values[0] is not None and finding.get(key) is not None and finding[key] not in values
        for key, values in _accepted(fault).items()
        if not only or key in only
    )


def _fault_score(fault: Fault, causes: list[Finding], excused: bool) -> FaultScore:
    exact = [finding for finding in causes if _is(finding, fault)]
    alike = [finding for finding in causes if excused and _resembles(finding, fault)]
    found: Mark = "right" if exact else "stand-in" if alike else "wrong"
    named: Mark | None = None
    if fault.policy is not None:
        consistent = [finding for finding in exact or alike if not _contradicts(finding, fault, ("policy", "sequence"))]
        if any(finding.get("policy") and finding.get("sequence") for finding in consistent):
            named = "right"
        else:
            named = "stand-in" if excused and consistent else "wrong"
    return FaultScore(fault.kind, found, named, bool(exact) and not any(map(_proven, exact)))


def summarise(scores: Iterable[Score]) -> dict[str, Any]:
    """The figures for all cases, and under `releases` the same for each personality."""
    listed = list(scores)
    return {
        "simulated": True,
        **_figures(listed),
        "releases": {name: _figures([each for each in listed if each.release == name]) for name in RELEASES},
        "failed": [each.case for each in listed if not each.passed],
    }


def _rate(marks: Iterable[Mark | None]) -> dict[str, Any]:
    """`count` and `rate` include the stand-ins, and `strict_rate` leaves them out."""
    listed = [mark for mark in marks if mark]
    right, stand_ins, total = listed.count("right"), listed.count("stand-in"), len(listed)
    return {
        "count": right + stand_ins,
        "of": total,
        "stand_ins": stand_ins,
        "rate": round((right + stand_ins) / total, 4) if total else None,
        "strict_rate": round(right / total, 4) if total else None,
    }


def _share(truths: Iterable[bool]) -> dict[str, Any]:
    rate = _rate("right" if truth else "wrong" for truth in truths)
    return {key: rate[key] for key in ("count", "of", "rate")}


def _worst(marks: Iterable[Mark | None]) -> Mark | None:
    order: tuple[Mark, ...] = ("wrong", "stand-in", "right")
    present = set(marks)
    return next((mark for mark in order if mark in present), None)


def _figures(scores: list[Score]) -> dict[str, Any]:
    """A case with two faults is right only if both are. By kind, each fault counts by itself."""
    faults = [fault for each in scores for fault in each.faults]
    healthy = [each for each in scores if each.healthy]
    return {
        "cases": len(scores),
        "healthy_cases": len(healthy),
        "empty_cases": sum(each.empty for each in scores),
        "two_fault_cases": sum(len(each.faults) > 1 for each in scores),
        "kind_and_device": _rate(_worst(fault.found for fault in each.faults) for each in scores),
        "policy_and_sequence": _rate(_worst(fault.named for fault in each.faults) for each in scores),
        "healthy_called_healthy": _share(each.verdict == "healthy" for each in healthy),
        "healthy_given_a_fault": _share(each.false_alarm for each in healthy),
        "wrong_proven": sum(len(each.wrong_proven) for each in scores),
        "wrong_likely": sum(len(each.wrong_likely) for each in scores),
        "faulty_called_healthy": sum(bool(each.faults) and each.verdict == "healthy" for each in scores),
        "empty_called_healthy": sum(each.empty and each.verdict == "healthy" for each in scores),
        "right_but_only_likely": sum(fault.only_likely for fault in faults),
        "undiagnosed": sum(each.verdict is None for each in scores),
        "kinds": {
            kind: {
                "kind_and_device": _rate(fault.found for fault in faults if fault.kind == kind),
                "policy_and_sequence": _rate(fault.named for fault in faults if fault.kind == kind),
            }
            for kind in KINDS
        },
    }


def table(summary: Mapping[str, Any]) -> Table:
    columns = [*(summary["releases"][name] for name in RELEASES), summary]
    caption = "* of these, stand-ins: a likely look-alike or a stated gap, where 20.18 has no packet detail"
    result = Table("", title="Diagnosis of simulated faults", caption=caption)
    for heading in (*RELEASES, "All"):
        result.add_column(heading, justify="right")
    for kind in KINDS:
        for key, label in (("kind_and_device", kind), ("policy_and_sequence", "  policy and sequence")):
            if summary["kinds"][kind][key]["of"]:
                result.add_row(label, *(_cell(column["kinds"][kind][key]) for column in columns))
    result.add_section()
    for key, label in RATES.items():
        result.add_row(label, *(_cell(column[key], percent=True) for column in columns))
    for key, label in COUNTS.items():
        result.add_row(label, *(str(column[key]) for column in columns))
    return result


def _cell(rate: Mapping[str, Any], *, percent: bool = False) -> str:
    if not rate["of"]:
        return "-"
    text = f"{rate['count']}/{rate['of']}" + (f" {rate['rate']:.1%}" if percent else "")
    return f"{text} ({rate['stand_ins']}*)" if rate.get("stand_ins") else text

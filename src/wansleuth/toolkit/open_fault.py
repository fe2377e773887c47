"""Which fault a thread is about."""

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.baselines import BaselineComparison
from wansleuth.facts.prediction import Prediction
from wansleuth.facts.reach import Reach
from wansleuth.network.trace import Scope
from wansleuth.toolkit.context import Memory


def open_fault(memory: Memory) -> Diagnosis | Prediction | None:
    """A trace's fault goes before a predicted one, and a prediction that a later trace disproved is none."""
    subject = memory.subject
    if subject and (subject.causes or subject.untried):
        return subject
    # Facts come newest first. A question about other traffic closes nothing.
    latest: dict[Scope, Prediction] = {}
    swept = False
    for fact in memory.facts:
        reach = fact.reach if isinstance(fact, BaselineComparison) else fact if isinstance(fact, Reach) else None
        if isinstance(fact, Prediction):
            latest.setdefault(fact.scope, fact)
        elif reach and not (reach.without or reach.site or swept):
            # Only the newest look at all sites counts, and it stands for one site of its largest blocked group.
            swept, leading = True, reach.leading_fault()
            if leading and not _was_asked_of_a_host(leading, memory):
                latest.setdefault(leading.scope, leading)
    blocked = (one for one in latest.values() if one.blocks or one.verdict.possible)
    return next((one for one in blocked if not (subject and _disproves(subject, one))), None)


def fault_in_question(memory: Memory) -> Diagnosis | Prediction | None:
    """What "fix" means: the block that was just predicted, unless that is the one fault of the trace before it."""
    fault, newest = open_fault(memory), memory.last(Prediction)
    if not (isinstance(fault, Diagnosis) and memory.looked_up_last and newest and newest.outcome == "blocked"):
        return fault
    traced_alone = len(fault.causes) == 1 and newest.explains(fault.causes[0])
    return fault if traced_alone or newest.read_at <= (fault.read_at or 0) else newest


def _was_asked_of_a_host(leading: Prediction, memory: Memory) -> bool:
    """Asking who else is hit must not widen a fix from the person's own host to its whole site."""

    def traffic(scope: Scope) -> tuple[object, ...]:
        return scope.site, scope.vpn, scope.destination, scope.port, scope.protocol

    own = (one for one in memory.facts if isinstance(one, Prediction) and traffic(one.scope) == traffic(leading.scope))
    newest = next(own, None)
    return bool(newest and newest.blocks and newest.scope.source)


def _disproves(diagnosis: Diagnosis, prediction: Prediction) -> bool:
    later = (diagnosis.read_at or 0) >= prediction.read_at
    return later and diagnosis.worked > 0 and bool(diagnosis.witness and prediction.scope.covers(diagnosis.witness))

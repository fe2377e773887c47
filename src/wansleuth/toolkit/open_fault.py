"""Which fault a thread is about."""

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.prediction import Prediction
from wansleuth.network.trace import Scope
from wansleuth.toolkit.context import Memory


def open_fault(memory: Memory) -> Diagnosis | Prediction | None:
    """A trace's fault goes before a predicted one, and a prediction that a later trace disproved is none."""
    subject = memory.subject
    if subject and (subject.causes or subject.untried):
        return subject
    # Facts come newest first. A question about other traffic closes nothing.
    latest: dict[Scope, Prediction] = {}
    for prediction in (fact for fact in memory.facts if isinstance(fact, Prediction)):
        latest.setdefault(prediction.scope, prediction)
    blocked = (one for one in latest.values() if one.blocks and not (subject and _disproves(subject, one)))
    return next(blocked, None)


def _disproves(diagnosis: Diagnosis, prediction: Prediction) -> bool:
    later = (diagnosis.read_at or 0) >= prediction.read_at
    return later and diagnosis.worked > 0 and bool(diagnosis.witness and prediction.scope.covers(diagnosis.witness))

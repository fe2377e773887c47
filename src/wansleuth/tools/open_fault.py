"""Which fault a thread is about."""

from wansleuth.diagnosis.finding import Diagnosis
from wansleuth.facts.prediction import Prediction
from wansleuth.tools.context import Memory


def open_fault(memory: Memory) -> Diagnosis | Prediction | None:
    """A trace's fault goes before a predicted one, and a prediction that a later trace disproved is none."""
    subject, prediction = memory.subject, memory.last(Prediction)
    if subject and (subject.causes or subject.untried):
        return subject
    if prediction is None or not prediction.blocks:
        return None
    return None if subject and _disproves(subject, prediction) else prediction


def _disproves(diagnosis: Diagnosis, prediction: Prediction) -> bool:
    later = (diagnosis.read_at or 0) >= prediction.read_at
    return later and diagnosis.worked > 0 and bool(diagnosis.witness and prediction.scope.covers(diagnosis.witness))
